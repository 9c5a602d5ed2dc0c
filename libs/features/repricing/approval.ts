import { compareAmounts } from '#base/money';
import { DAY_MS } from '#base/schedule';
import { announcing, costingOf, isUnderCost, marginOf, type ProductNews } from '#features/products';
import type { Watchlist } from '#features/watches';
import { directionOf } from './advise.js';
import type { Advice } from './shapes.js';
import { levelsOf } from './spiral.js';
import type { Approval, Repriced, Repricing } from './state.js';

/** A choice: a weekend, or a day to import a file and another for a daily feed to show it. */
const ARRIVAL_DAYS = 3;

export const dueAtOf = ({ at }: Approval) => new Date(at.getTime() + ARRIVAL_DAYS * DAY_MS);

export const factsOf = ({ id, rule, price, suggestedPrice, currency }: Advice) => ({
  suggestionId: id,
  rule,
  price: suggestedPrice ?? price,
  previousPrice: price,
  currency,
});

/** The floor that no rule is needed to know of, and that a price breaks. */
export function brokenFloorOf(price: string, product: Repriced, watchlist: Watchlist): string | null {
  if (isUnderCost(price, costingOf(product, watchlist))) return 'under the cost';
  const { map, mapCurrency, priceCurrency } = product;
  const isAlike = (mapCurrency ?? watchlist.currency) === (priceCurrency ?? watchlist.currency);
  return map && isAlike && compareAmounts(price, map) < 0 ? 'under the minimum advertised price' : null;
}

export interface Occasion {
  watchlist: Watchlist;
  now: Date;
}

interface Approving {
  state: Repricing;
  advice: Advice;
  price: string;
  by: string;
}

/** The product with a price approved. Its own price stays until our shop shows the new one. */
export function approving<One extends Repriced>(
  product: One,
  { state, advice, price, by }: Approving,
  { watchlist, now }: Occasion,
): One {
  const approved = {
    ...advice,
    suggestedPrice: price,
    hold: null,
    marginPercent: marginOf(price, costingOf(product, watchlist)),
    direction: directionOf(advice.price, price),
    ...(price !== advice.suggestedPrice && { limitedBy: null, because: `Set by ${by}. ${advice.because}` }),
  };
  const isUnderFloor = brokenFloorOf(price, product, watchlist) !== null;
  const approval = {
    at: now,
    by,
    suggested: advice.suggestedPrice,
    levels: levelsOf(product),
    isUnderFloor,
  };
  const repricing: Repricing = { ...state, status: 'pending', advice: approved, approval, declined: null };
  const details = { ...factsOf(approved), approvedBy: by };
  return announcing({ ...product, repricing }, [{ type: 'price.approved', details }], now);
}

/** Why an approved price that has not arrived is no longer to be sent. */
function lapseOf(product: Repriced, advice: Advice, { isUnderFloor }: Approval, watchlist: Watchlist) {
  const { price, priceCurrency, archived } = product;
  if (archived) return 'The product has been archived.';
  if (price === null) return null;
  if ((priceCurrency ?? watchlist.currency) !== advice.currency || compareAmounts(price, advice.price) !== 0)
    return `Our price has become ${[price, priceCurrency].join(' ').trim()} instead.`;
  const floor = !isUnderFloor && brokenFloorOf(advice.suggestedPrice ?? price, product, watchlist);
  return floor ? `It is ${floor} by now.` : null;
}

/** What has become of an approval: it has arrived, is overdue, has lapsed, or still waits. */
export function following(
  product: Repriced,
  state: Repricing,
  { watchlist, now }: Occasion,
): { state: Repricing; news: ProductNews[] } {
  const { advice, approval } = state;
  if (!approval || !advice?.suggestedPrice) return { state, news: [] };
  const ended = { ...state, status: null, advice: null, approval: null };
  const { price, priceCurrency } = product;
  const isInCurrency = (priceCurrency ?? watchlist.currency) === advice.currency;
  if (price && isInCurrency && compareAmounts(price, advice.suggestedPrice) === 0) {
    const steps = [...state.steps, { from: advice.price, until: new Date(now.getTime() + DAY_MS) }];
    // Whoever gave another price than the rule's has declined that.
    const declined = approval.suggested === null ? null : { price, suggestedPrice: approval.suggested };
    return { state: { ...ended, steps, declined }, news: [] };
  }
  const missed = (reason: string): ProductNews[] => [
    { type: 'price.missed', details: { ...factsOf(advice), reason } },
  ];
  const lapse = lapseOf(product, advice, approval, watchlist);
  if (lapse) return { state: ended, news: missed(lapse) };
  if (state.status === 'overdue' || dueAtOf(approval) > now) return { state, news: [] };
  return {
    state: { ...state, status: 'overdue' },
    news: missed(`After ${ARRIVAL_DAYS} days, our shop still does not show it.`),
  };
}
