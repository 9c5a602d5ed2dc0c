import { compareAmounts } from '#base/money';
import { offerFor, otherProductOf } from '#features/comparison';
import { rivalOf, type WatchInBrief, type Watchlist, withoutReview } from '#features/watches';
import { editProduct } from './edit.js';
import { unreadOf } from './left-out.js';
import type { Product } from './product.js';

/** When a watch's price was last seen, if it may no longer hold. */
export function lastSeenOf(watch: WatchInBrief, watchlist: Watchlist, now: Date): Date | null {
  const unread = unreadOf(watch, watchlist, now);
  return unread && unread.code !== 'unknown-currency'
    ? (withoutReview(watch).latest?.observedAt ?? null)
    : null;
}

/** Our own page, with its last sure `offer` for the product; why that does not set our price; and how old our price then is. */
export function ownPageOf(product: Product, watches: WatchInBrief[], watchlist: Watchlist, now: Date) {
  const page = watches.find(({ own }) => own);
  if (!page) return null;
  const { latest } = withoutReview(page);
  const offer = latest && offerFor(latest, rivalOf(page), product);
  const isOtherCurrency = (watchlist.currency ?? offer?.currency) !== offer?.currency;
  const lapse =
    unreadOf(page, watchlist, now)?.reason ??
    (offer && otherProductOf(offer, rivalOf(page), product)?.reason) ??
    (isOtherCurrency ? 'It is in another currency.' : null);
  const isItsPrice = offer && product.price && compareAmounts(offer.price, product.price) === 0;
  return { ...page, offer, lapse, lastSeenAt: isItsPrice ? lastSeenOf(page, watchlist, now) : null };
}

/** The product with the price that its own page shows, if that reading can be trusted, and without one that was marked as wrong. */
export function withOwnPrice(
  product: Product,
  watches: WatchInBrief[],
  watchlist: Watchlist,
  now: Date,
): Product {
  const own = ownPageOf(product, watches, watchlist, now);
  const isDisowned = product.isPagePrice && own?.latest === null && own.spells.length > 0;
  if (isDisowned) return editProduct(product, { price: null }, watchlist, now) ?? product;
  if (!own?.offer || own.lapse) return product;
  const edit = { price: own.offer.price, priceCurrency: own.offer.currency };
  return {
    ...(editProduct(product, edit, watchlist, now) ?? product),
    isPagePrice: true,
    isPageNet: own.offer.taxIncluded === false,
  };
}
