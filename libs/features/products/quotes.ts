import { compareAmounts, type Money } from '#base/money';
import type { Competitor } from './competitor.js';

/** What a rule needs of a competitor that may be selling the product. It is stored, so that new rules read no watch. */
export interface Quote {
  watchId: string;
  shop: string;
  /** Its comparable price. While it is left out, the least that it is known to have asked in our currency. */
  price: string | null;
  /** Before any conversion, if that is another amount. */
  asked?: Money;
  /** Why it does not count for now. */
  leftOut?: string;
  /** Why a price that counts may not hold. */
  doubt?: 'flapping' | 'unconfirmed';
}

/** These are known to sell no such product now, or are not to count. */
const AWAY = ['gone', 'excluded', 'out-of-stock', 'not-new', 'ours', 'other-product'];

export function quoteOf(competitor: Competitor, currency: string | null): Quote | null {
  const { watchId, shop, comparablePrice, leftOut, asked, price: shown } = competitor;
  const quote: Quote = { watchId, shop, price: comparablePrice };
  if (!leftOut) {
    if (asked && (asked.currency !== currency || asked.amount !== comparablePrice)) quote.asked = asked;
    if (competitor.flapping) quote.doubt = 'flapping';
    else if (competitor.isChanging || competitor.isUnconfirmed) quote.doubt = 'unconfirmed';
    return quote;
  }
  // A page that has never given a price is no sign of a cheaper offer, once it has been tried.
  if (AWAY.includes(leftOut.code) || (!shown && leftOut.code !== 'pending')) return null;
  const known = asked?.currency === currency ? [asked.amount] : [];
  if (known[0] && shown && leftOut.code === 'doubtful') known.push(shown);
  return { ...quote, price: known.sort(compareAmounts)[0] ?? null, leftOut: leftOut.reason };
}
