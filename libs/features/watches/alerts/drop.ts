import Big from 'big.js';
import { type Money, normalizeAmount } from '#base/money';
import type { Drop, DropReason, Past } from './baseline.js';
import { lowestIn } from './lows.js';
import type { Alert } from './shape.js';

interface Situation {
  price: Big;
  baseline: Past | undefined;
  /** The alert, less any amounts that are in another currency than the price. */
  alert: Alert;
  observedAt: Date;
}

interface Condition {
  reason: DropReason;
  /** The amount that the condition was measured from if it holds, else null. */
  reference(situation: Situation): string | null;
}

const conditions: Condition[] = [
  {
    reason: 'below',
    reference: ({ price, alert: { below } }) => (below !== undefined && price.lt(below) ? below : null),
  },
  {
    reason: 'dropPercent',
    reference: ({ price, baseline, alert: { dropPercent } }) =>
      baseline &&
      dropPercent !== undefined &&
      Big(baseline.high).minus(price).times(100).gte(Big(baseline.high).times(dropPercent))
        ? baseline.high
        : null,
  },
  {
    reason: 'dropAmount',
    reference: ({ price, baseline, alert: { dropAmount } }) =>
      baseline && dropAmount !== undefined && Big(baseline.high).minus(price).gte(dropAmount)
        ? baseline.high
        : null,
  },
  {
    reason: 'lowestInDays',
    reference({ price, baseline, alert: { lowestInDays }, observedAt }) {
      const lowest = baseline && lowestInDays !== undefined && lowestIn(baseline, lowestInDays, observedAt);
      return lowest && price.lt(lowest) ? lowest : null;
    },
  },
];

const anyFall: Condition = { reason: 'lower', reference: ({ baseline }) => baseline?.previous ?? null };

/** Whether `price` is a drop to announce. `baseline` is the one of the price's own currency. */
export function judgeDrop(
  price: Money,
  baseline: Past | undefined,
  alert: Alert,
  observedAt: Date,
): Drop | null {
  // Also after an edit of the alert, a price that stayed or rose is no drop.
  if (baseline && Big(price.amount).gte(baseline.previous)) return null;

  const amountsApply = (alert.currency ?? null) === price.currency;
  const situation = {
    price: Big(price.amount),
    baseline,
    alert: amountsApply ? alert : { ...alert, below: undefined, dropAmount: undefined },
    observedAt,
  };
  const hasConditions = conditions.some(({ reason }) => alert[reason as keyof Alert] !== undefined);
  const met = (hasConditions ? conditions : [anyFall]).flatMap(({ reason, reference }) => {
    const amount = reference(situation);
    return amount === null ? [] : [{ reason, amount }];
  });

  const [first] = met;
  if (!first) return null;
  return {
    reasons: met.map(({ reason }) => reason),
    previousPrice: baseline?.previous ?? null,
    referencePrice: normalizeAmount(first.amount, price.currency),
  };
}
