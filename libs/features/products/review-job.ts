import type { RunOnce } from '#base/schedule';
import { reviewProduct } from './review.js';
import type { ProductStore } from './store.js';

const BATCH_SIZE = 500;

/** Works out the position of each product whose watches or own price have changed, or may have grown stale. */
export const createReviews =
  (store: ProductStore, stopping: AbortSignal): RunOnce =>
  async () => {
    for (let isMore = true; isMore && !stopping.aborted; ) {
      // Products are read before their watches: a watch that changes in between fails the product's write.
      const products = await store.products.dueForReview(store.now(), BATCH_SIZE);
      const watches = await store.watches.ofProducts(products.map(({ id }) => id));
      await Promise.all(
        products.map(async (product) => {
          const watchlist = await store.watchlists.get(product.watchlistId);
          // It was added while its list was being removed.
          if (!watchlist) return store.watchlists.remove(product.watchlistId);
          await store.products.saveReviewed(
            product,
            reviewProduct(product, watches.get(product.id) ?? [], watchlist, store.now()),
          );
        }),
      );
      isMore = products.length === BATCH_SIZE;
    }
  };
