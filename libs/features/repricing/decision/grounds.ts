import type { Money } from '#base/money';
import type { Terms } from '#features/comparison';
import type { Costing, Quote } from '#features/products';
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
  /** Set in a spiral: by its way, the watches of those who have followed our last move. */
  followers: { cut?: string[]; rise?: string[] };
}

const DOUBTS = {
  flapping: 'keeps alternating between prices',
  unconfirmed: 'has shown a change that a second request has yet to confirm',
};

export const isFollowed = ({ shops }: Rule, { shop }: { shop: string }) => shops?.includes(shop) ?? true;

/** The competitors that a rule follows. */
export function marketOf(rule: Rule, quotes: Quote[]): Pick<Grounds, 'rivals' | 'unseen'> {
  const [rivals, unseen] = [[] as Rival[], [] as Unseen[]];
  for (const { watchId, shop, price, leftOut, doubt } of quotes.filter((one) => isFollowed(rule, one))) {
    if (leftOut) unseen.push({ shop, reason: leftOut, price });
    else if (price) rivals.push({ watchId, shop, price, doubt: doubt && DOUBTS[doubt] });
  }
  return { rivals, unseen };
}
