import { reviewProduct } from '#products';
import type { Store } from '#store';
import type { Relay } from '../events/relay.js';

const BATCH_SIZE = 500;

/** Works out the position of each product whose watches or own price have changed, or may have grown stale. */
export async function reviewDueProducts(
  store: Pick<Store, 'products' | 'watches' | 'watchlists' | 'now'>,
  relay: Relay,
  stopping: AbortSignal,
): Promise<void> {
  for (let isMore = true; isMore && !stopping.aborted; ) {
    // Products are read before their watches: a watch that changes in between fails the product's write.
    const products = await store.products.dueForReview(store.now(), BATCH_SIZE);
    const watches = await store.watches.ofProducts(products.map(({ id }) => id));
    await Promise.all(
      products.map(async (product) => {
        const watchlist = await store.watchlists.get(product.watchlistId);
        // It was added while its list was being removed.
        if (!watchlist) return store.watchlists.remove(product.watchlistId);
        const reviewed = reviewProduct(product, watches.get(product.id) ?? [], watchlist, store.now());
        // After a write that is in doubt, the sweep for abandoned outboxes relays what it may have stored.
        if (await store.products.saveReviewed(reviewed)) await relay(reviewed);
      }),
    );
    isMore = products.length === BATCH_SIZE;
  }
}
