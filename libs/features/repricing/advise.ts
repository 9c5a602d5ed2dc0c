import { hash } from 'node:crypto';
import { compareAmounts } from '#base/money';
import { costingOf, marginOf, type Position, type Product } from '#features/products';
import type { Watchlist } from '#features/watches';
import { type Decision, decide } from './decision/decide.js';
import { type Grounds, marketOf } from './decision/grounds.js';
import type { Pricing, Rule } from './rules.js';
import { followersOf } from './spiral.js';
import type { Repricing } from './state.js';

const ID_CHARS = 12;

export const productIdOf = (suggestionId: string) => suggestionId.slice(0, -ID_CHARS - 1);

/** What a product itself adds to the grounds. Null unless it has a price in the market's currency. */
export function ownGroundsOf(
  product: Product,
  watchlist: Watchlist,
  market: Pick<Position, 'currency' | 'map'>,
) {
  const [{ price, cost }, { currency, map }] = [product, market];
  if (price === null || currency === null || (watchlist.currency ?? currency) !== currency) return null;
  const costing = costingOf(product, watchlist);
  return {
    ...costing,
    price,
    currency,
    map,
    isCostForeign: cost !== costing.cost,
    terms: watchlist.comparison ?? {},
  };
}

/** Amounts of a rule mean nothing in another currency. */
function decideIn({ currency }: Pick<Pricing, 'currency'>, rule: Rule, grounds: Grounds): Decision {
  if ((currency ?? grounds.currency) === grounds.currency || !(rule.offset ?? rule.maxPrice))
    return decide(rule, grounds);
  const because = () => `The rule's amounts are in ${currency}, so save it again in ${grounds.currency}.`;
  return { price: null, limitedBy: null, hold: 'conflict', rival: null, because };
}

export interface Circumstances {
  pricing: Pick<Pricing, 'currency'>;
  watchlist: Watchlist;
  position: Position;
  state: Repricing;
}

/** A rule's decision on a product as it stands, under an id that names its grounds. Null if it has no price. */
export function advise(product: Product, rule: Rule, { pricing, watchlist, position, state }: Circumstances) {
  const own = ownGroundsOf(product, watchlist, position);
  if (!own) return null;
  const grounds = {
    ...own,
    ...marketOf(rule, position),
    stepsFrom: state.steps.map(({ from }) => from),
    followers: followersOf(state.chase),
  };
  const { price: suggestedPrice, limitedBy, hold, rival, ...decision } = decideIn(pricing, rule, grounds);
  const [{ price, currency, cost, vatPercent, map }, because] = [own, decision.because()];
  const url = position.competitors.find(({ watchId }) => watchId === rival?.watchId)?.url ?? '';
  // The sentence holds the competitors' price and the limit that decided.
  const named = [
    price,
    suggestedPrice,
    currency,
    cost,
    vatPercent,
    map?.amount,
    rule.name,
    rival?.watchId,
    because,
  ];
  return {
    id: `${product.id}-${hash('sha1', named.join('\n')).slice(0, ID_CHARS)}`,
    ...{ price, suggestedPrice, currency, rule: rule.name, limitedBy, hold, because },
    marginPercent: marginOf(suggestedPrice, own),
    direction: directionOf(price, suggestedPrice),
    competitor: rival && { watchId: rival.watchId, shop: rival.shop, url, comparablePrice: rival.price },
  };
}

export function directionOf(price: string, next: string | null) {
  const order = next === null ? 0 : compareAmounts(next, price);
  return order === 0 ? null : order < 0 ? ('cut' as const) : ('rise' as const);
}
