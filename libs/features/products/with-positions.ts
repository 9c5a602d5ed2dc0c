import type { Watchlist } from '#features/watches';
import { ownPageOf } from './lapse.js';
import { positionOf } from './position.js';
import type { Product } from './product.js';
import type { ProductStore } from './store.js';

/** One list's products with their positions, worked out from their watches as they are now. */
export async function withPositions(
  store: Pick<ProductStore, 'watches' | 'now'>,
  products: Product[],
  watchlist: Watchlist,
) {
  const watchesByProduct = await store.watches.ofProducts(products.map(({ id }) => id));
  const now = store.now();
  return products.map((product) => {
    const watches = watchesByProduct.get(product.id) ?? [];
    const ownPage = ownPageOf(product, watches, watchlist, now);
    return {
      ...product,
      snoozed: product.snooze !== null,
      ownPage,
      position: positionOf(product, watches, watchlist, now),
    };
  });
}
