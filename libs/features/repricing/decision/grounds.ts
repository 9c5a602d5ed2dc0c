import type { Money } from '#base/money';
import type { Terms } from '#features/comparison';
import type { Competitor, Costing, Position } from '#features/products';
import type { Rule } from '../rules.js';

export interface Rival {
  watchId: string;
  shop: string;
  /** Its comparable price. */
  price: string;
  /** Why that may not hold. */
  doubt?: string | undefined;
}

/** A competitor that does not count for now, though it may well sell the product. */
export interface Unseen {
  shop: string;
  reason: string;
  /** The least that it is known to have asked, if that is in our currency. */
  price: string | null;
}

/** All that a decision rests on, beside its rule. */
export interface Grounds extends Costing {
  price: string;
  currency: string;
  /** The product has a cost, but in another currency. */
  isCostForeign: boolean;
  map: Money | null;
  terms: Terms;
  rivals: Rival[];
  unseen: Unseen[];
  /** Our prices before each of the approved changes of the last 24 hours. */
  stepsFrom: string[];
  /** The watches of those who have followed each of our last cuts. */
  followers: string[];
}

/** These are known to sell no such product now, or are not to count. */
const AWAY = ['gone', 'excluded', 'out-of-stock', 'not-new', 'ours', 'other-product'];

function doubtOf({ isChanging, isUnconfirmed, flapping }: Competitor): string | undefined {
  if (flapping) return 'keeps alternating between prices';
  return isChanging || isUnconfirmed
    ? 'has shown a change that a second request has yet to confirm'
    : undefined;
}

export const isFollowed = ({ shops }: Rule, { shop }: { shop: string }) => shops?.includes(shop) ?? true;

/** The competitors of a position that a rule follows. */
export function marketOf(
  rule: Rule,
  { competitors, currency }: Position,
): Pick<Grounds, 'rivals' | 'unseen'> {
  const [rivals, unseen] = [[] as Rival[], [] as Unseen[]];
  for (const one of competitors.filter((competitor) => isFollowed(rule, competitor))) {
    const { watchId, shop, comparablePrice, leftOut, asked } = one;
    if (comparablePrice) rivals.push({ watchId, shop, price: comparablePrice, doubt: doubtOf(one) });
    // A page that has never given a price is no sign of a cheaper offer, once it has been tried.
    else if (leftOut && !AWAY.includes(leftOut.code) && (one.price || leftOut.code === 'pending')) {
      const known = asked?.currency === currency ? [asked.amount] : [];
      if (known[0] && leftOut.code === 'doubtful' && one.price) known.push(one.price);
      unseen.push({ shop, reason: leftOut.reason, price: known.sort((a, b) => +a - +b)[0] ?? null });
    }
  }
  return { rivals, unseen };
}
