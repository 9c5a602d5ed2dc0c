import { compareAmounts } from '#base/money';
import { type Watch, type Watchlist, withoutReview } from '#features/watches';
import { unreadOf } from './position.js';
import type { Product } from './product.js';

/** When a watch's price was last seen, if it may no longer hold. */
export function lastSeenOf(watch: Watch, watchlist: Watchlist, now: Date): Date | null {
  const unread = unreadOf(watch, watchlist, now);
  return unread && unread.code !== 'unknown-currency'
    ? (withoutReview(watch).latest?.observedAt ?? null)
    : null;
}

/** Whether our own page still sets our price, and if not, how old that price is. */
export function ownPageOf({ price }: Product, watches: Watch[], watchlist: Watchlist, now: Date) {
  const page = watches.find(({ own }) => own);
  if (!page) return null;
  const { latest } = withoutReview(page);
  const isOtherCurrency = (watchlist.currency ?? latest?.currency) !== latest?.currency;
  const lapse =
    unreadOf(page, watchlist, now)?.reason ?? (isOtherCurrency ? 'It is in another currency.' : null);
  const isItsPrice = latest && price && compareAmounts(latest.price, price) === 0;
  return { ...page, lapse, lastSeenAt: isItsPrice ? lastSeenOf(page, watchlist, now) : null };
}
