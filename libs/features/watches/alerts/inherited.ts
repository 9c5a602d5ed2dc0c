import type { Alert } from './shape.js';

const hasAmounts = ({ below, dropAmount }: Alert) => below !== undefined || dropAmount !== undefined;
const withoutAmounts = ({ below, dropAmount, currency, ...rest }: Alert): Alert => rest;

/** The alert that holds for a watch. Of amounts in two currencies, those count that a price can be held against. */
export function alertInForce(
  { alert: own, inheritAlert }: { alert: Alert | null; inheritAlert: boolean },
  { alert: listed, currency: usual }: { alert: Alert | null; currency: string | null },
  priceCurrency: string | null | undefined,
): Alert {
  if (!own || !listed || !inheritAlert) return own ?? listed ?? {};
  const currencyOf = ({ currency }: Alert) => currency ?? usual ?? priceCurrency;
  if (currencyOf(own) === currencyOf(listed)) return { ...listed, ...own };
  const takesListed = hasAmounts(listed) && (!hasAmounts(own) || currencyOf(listed) === priceCurrency);
  return takesListed ? { ...listed, ...withoutAmounts(own) } : { ...withoutAmounts(listed), ...own };
}
