import Big from 'big.js';
import { compareAmounts } from '#base/money';
import { DAY_MS } from '#base/schedule';
import { announcing, type ProductNews } from '#features/products';
import type { Watchlist } from '#features/watches';
import { directionOf, groundsOf } from './advise.js';
import { lastingLimitsOf } from './decision/limits.js';
import { asks, relisted } from './files/listed.js';
import type { Rule } from './rules.js';
import type { Advice } from './shapes.js';
import { levelsOf } from './spiral.js';
import { type Approval, type Repriced, type Repricing, UNPRICED } from './state.js';

/** A choice: a weekend, or a day to import a file and another for a daily feed to show it. */
const ARRIVAL_DAYS = 3;
/** A competitor that is this much dearer again has not just met another exchange rate. */
const REBOUND = 1.05;
/** Without a rule, the cost and the minimum advertised price still hold. */
const NO_RULE: Rule = { name: '', follow: 'cheapest' };

export const dueAtOf = ({ at }: Approval) => new Date(at.getTime() + ARRIVAL_DAYS * DAY_MS);

/** A choice: under half or over twice ours, a price may have lost or gained a digit, and needs a person's word. */
export const isFar = (price: string, ours: string) =>
  Big(price).gt(Big(ours).times(2)) || Big(price).times(2).lt(ours);

export const factsOf = ({ id, rule, price, suggestedPrice, currency }: Advice) => ({
  suggestionId: id,
  rule,
  price: suggestedPrice ?? price,
  previousPrice: price,
  currency,
});

export const missed = (advice: Advice, reason: string): ProductNews[] => [
  { type: 'price.missed', details: { ...factsOf(advice), reason } },
];

export function limitsOf(
  product: Repriced,
  rule: Rule | undefined,
  watchlist: Watchlist,
  side: 'floor' | 'ceiling',
) {
  const grounds = groundsOf(product, rule ?? NO_RULE, watchlist, UNPRICED);
  return grounds ? lastingLimitsOf(rule ?? NO_RULE, grounds, side) : [];
}

export interface Occasion {
  watchlist: Watchlist;
  now: Date;
}

interface Approving {
  state: Repricing;
  advice: Advice;
  rule: Rule;
  price: string;
  /** Null if the rule approves itself. */
  person: string | null;
}

/** The product with a price approved. Its own price stays until our shop shows the new one. */
export function approving<One extends Repriced>(
  product: One,
  { state, advice, rule, price, person }: Approving,
  { watchlist, now }: Occasion,
): One {
  const by = person ?? `the rule "${rule.name}"`;
  const approved = {
    ...advice,
    suggestedPrice: price,
    hold: null,
    direction: directionOf(advice.price, price),
    ...(price !== advice.suggestedPrice && { limitedBy: null, because: `Set by ${by}. ${advice.because}` }),
  };
  const floors = limitsOf(product, rule, watchlist, 'floor').map(({ kind, amount }) => [
    kind,
    amount.toFixed(),
  ]);
  const approval = {
    ...{ at: now, by, isByRule: person === null, suggested: advice.suggestedPrice },
    ...{ levels: levelsOf(product), floors: Object.fromEntries(floors) },
  };
  const repricing: Repricing = { ...state, status: 'pending', advice: approved, approval, declined: null };
  const details = { ...factsOf(approved), approvedBy: by };
  return announcing({ ...product, repricing }, [{ type: 'price.approved', details }], now);
}

/** Why an approved price is no longer to be sent, while ours is still the former one. */
function lapseOf(
  product: Repriced,
  advice: Advice,
  approval: Approval,
  rule: Rule | undefined,
  watchlist: Watchlist,
) {
  if (product.archived) return 'The product has been archived.';
  const { suggestedPrice, competitor, price } = advice;
  const floor = limitsOf(product, rule, watchlist, 'floor').find(
    ({ kind, amount }) => amount.gt(suggestedPrice ?? price) && amount.gt(approval.floors[kind] ?? 0),
  );
  // An event goes to people who may not see the margin.
  if (floor) return `By now, ${floor.kind === 'margin' ? "the rule's floor" : floor.name} needs more.`;
  if (!approval.isByRule) return null;
  if (!rule?.autoApprove) return 'No rule approves it any more.';
  const quote = product.standing.quotes.find(({ watchId }) => watchId === competitor?.watchId);
  const isCut = directionOf(price, suggestedPrice) === 'cut';
  const isBack = isCut && Number(quote?.price) > Number(competitor?.comparablePrice) * REBOUND;
  return !quote || isBack ? `The offer of ${competitor?.shop} that it followed is gone.` : null;
}

/** An approval that has ended counts as a step, since our shop may have taken it in some form. */
export const ended = (state: Repricing, { price }: Advice, now: Date): Repricing => ({
  ...state,
  ...{ status: null, advice: null, approval: null },
  steps: [...state.steps, { from: price, until: new Date(now.getTime() + DAY_MS) }],
});

/** Our shop's files as they are once it has taken a new price. */
const listingsAfter = ({ listings }: Repriced, from: string, to: string, now: Date) =>
  listings &&
  Object.fromEntries(
    Object.entries(listings).map(([layout, one]) => [
      layout,
      asks(one, from, now) ? relisted(one, to, now) : one,
    ]),
  );

/** What has become of an approval: it has arrived, is overdue, has lapsed, or still waits. */
export function following(
  product: Repriced,
  state: Repricing,
  rule: Rule | undefined,
  { watchlist, now }: Occasion,
): { state: Repricing; news: ProductNews[]; listings?: Repriced['listings'] } {
  const { advice, approval } = state;
  if (!approval || !advice?.suggestedPrice) return { state, news: [] };
  const { price, priceCurrency } = product;
  const is = (amount: string) =>
    (priceCurrency ?? watchlist.currency) === advice.currency && compareAmounts(price ?? '0', amount) === 0;
  if (price && !is(advice.price)) {
    // Whoever has set another price than the rule's, here or in our shop, has declined that.
    const declined = approval.suggested === null ? null : { price, suggestedPrice: approval.suggested };
    const after = { ...ended(state, advice, now), declined };
    if (is(advice.suggestedPrice))
      return { state: after, news: [], listings: listingsAfter(product, advice.price, price, now) };
    return {
      state: after,
      news: missed(advice, `Our price has become ${[price, priceCurrency].join(' ').trim()} instead.`),
    };
  }
  const lapse = lapseOf(product, advice, approval, rule, watchlist);
  if (lapse) return { state: ended(state, advice, now), news: missed(advice, lapse) };
  if (state.status === 'overdue' || dueAtOf(approval) > now) return { state, news: [] };
  return {
    state: { ...state, status: 'overdue' },
    news: missed(advice, `After ${ARRIVAL_DAYS} days, our shop still does not show it.`),
  };
}
