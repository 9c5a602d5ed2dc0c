import { compareAmounts } from '#base/money';
import type { Listing } from '#features/products';

type Prices = Pick<Listing, 'regular' | 'sale'>;

export const isOnSale = ({ sale }: Prices, now: Date) =>
  !!sale && sale.fromMs <= now.getTime() && now.getTime() < sale.untilMs;

/** Whether a listing comes to this price now. */
export function asks(listing: Prices, price: string | null, now: Date): boolean {
  const asked = isOnSale(listing, now) ? listing.sale?.price : listing.regular;
  return asked !== undefined && compareAmounts(asked, price ?? '0') === 0;
}

/** The listing with which the shop asks a new price. A running sale stays one if it can, and any other is left as it is. */
export function relisted<One extends Prices>(
  listing: One,
  price: string,
  now: Date,
): One & { regular: string } {
  const { regular, sale } = listing;
  if (!sale || !isOnSale(listing, now)) return { ...listing, regular: price };
  return regular && compareAmounts(price, regular) < 0
    ? { ...listing, regular, sale: { ...sale, price } }
    : { ...listing, regular: price, sale: undefined };
}
