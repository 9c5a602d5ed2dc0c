import Big from 'big.js';
import { roundedQuotient } from '#base/money';
import { seesCosts, type Viewer } from '#features/access';
import { costingOf, lowestBefore, marginOf, PRIOR_MS, seenBy, type TimelineStore } from '#features/products';
import type { Watchlist } from '#features/watches';
import { tellsOfCost } from './decision/limits.js';
import type { Rule } from './rules.js';
import type { Repriced } from './state.js';

export const reasonFor = (viewer: Viewer, because: string) =>
  seesCosts(viewer) || !tellsOfCost(because)
    ? because
    : 'The reason names a cost or a margin, which only editors see.';

export const rulesFor = (viewer: Viewer, rules: Rule[]): Rule[] =>
  seesCosts(viewer)
    ? rules
    : rules.map(({ minMarginPercent, maxMarginPercent, allowBelowCost, ...rule }) => rule);

/** The suggestions of those products that have one, as the viewer sees them. */
export async function suggestionsOf(
  store: TimelineStore,
  viewer: Viewer,
  products: Repriced[],
  watchlist: Watchlist,
) {
  const now = store.now();
  const ids = products.map(({ id }) => id);
  const rows = await store.history.during(ids, new Date(now.getTime() - PRIOR_MS), now);
  return products.flatMap((product) => {
    const { id: productId, sku, name, repricing } = product;
    if (!repricing?.advice || !repricing.status) return [];
    const { advice, status, approval } = repricing;
    const { price, suggestedPrice, currency } = advice;
    const costing = costingOf(product, watchlist);
    const change = suggestedPrice && Big(suggestedPrice).minus(price).times(100);
    return seenBy(viewer, {
      ...advice,
      because: reasonFor(viewer, advice.because),
      ...{ productId, sku, name, status },
      changePercent: change ? Number(roundedQuotient(change, Big(price), 2)) : null,
      marginPercent: marginOf(suggestedPrice, costing),
      currentMarginPercent: marginOf(price, costing),
      lowestPrice30Days: lowestBefore(rows.get(productId) ?? [], now, currency).lowestPrice,
      approvedAt: approval?.at ?? null,
      approvedBy: approval?.by ?? null,
    });
  });
}

export type Suggestion = Awaited<ReturnType<typeof suggestionsOf>>[number];
