import { hash } from 'node:crypto';
import { compareAmounts } from '#base/money';
import { costingOf } from '#features/products';
import type { Watchlist } from '#features/watches';
import { type Decision, decide } from './decision/decide.js';
import { type Grounds, marketOf } from './decision/grounds.js';
import type { Pricing, Rule } from './rules.js';
import { followersOf } from './spiral.js';
import type { Repriced, Repricing } from './state.js';

const ID_CHARS = 12;

export const productIdOf = (suggestionId: string) => suggestionId.slice(0, -ID_CHARS - 1);

/** Null unless the product has a price in the market's currency. */
export function groundsOf(
  product: Repriced,
  rule: Rule,
  watchlist: Watchlist,
  state: Repricing,
): Grounds | null {
  const { price, priceCurrency, map, mapCurrency } = product;
  const currency = priceCurrency ?? watchlist.currency;
  if (price === null || currency === null || (watchlist.currency ?? currency) !== currency) return null;
  const { cost, vatPercent } = costingOf(product, watchlist);
  const { rivals, unseen } = marketOf(rule, product.standing.quotes);
  return {
    price,
    currency,
    cost,
    vatPercent,
    isCostForeign: cost !== product.cost,
    map: map === null ? null : { amount: map, currency: mapCurrency ?? watchlist.currency },
    terms: watchlist.comparison ?? {},
    rivals,
    unseen,
    stepsFrom: state.steps.map(({ from }) => from),
    followers: followersOf(state.chase),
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
  pricing: Pick<Pricing, 'currency' | 'salt'>;
  watchlist: Watchlist;
  state: Repricing;
}

/** A rule's decision on a product as it stands, under an id that names its grounds. Null if it has no price. */
export function advise(product: Repriced, rule: Rule, { pricing, watchlist, state }: Circumstances) {
  const grounds = groundsOf(product, rule, watchlist, state);
  if (!grounds) return null;
  const decision = decideIn(pricing, rule, grounds);
  const { price: suggestedPrice, limitedBy, hold, rival } = decision;
  const [{ price, currency, cost, vatPercent, map }, because] = [grounds, decision.because()];
  // The sentence holds the competitors' price and the limit that decided.
  const named = [
    pricing.salt,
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
    price,
    suggestedPrice,
    currency,
    direction: directionOf(price, suggestedPrice),
    rule: rule.name,
    limitedBy,
    hold,
    because,
    competitor: rival && { watchId: rival.watchId, shop: rival.shop, comparablePrice: rival.price },
  };
}

export function directionOf(price: string, next: string | null) {
  const order = next === null ? 0 : compareAmounts(next, price);
  return order === 0 ? null : order < 0 ? ('cut' as const) : ('rise' as const);
}
