import type { RunOnce } from '#base/schedule';
import { loadRates, type Rates } from '#features/comparison';
import { isJudgedByOtherCodes, requestCheck, type Watch } from '#features/watches';
import type { Product } from './product.js';
import { reviewProduct } from './review.js';
import type { ProductStore } from './store.js';

const BATCH_SIZE = 500;

/** Works out the position of each product whose watches, own price or rates have changed, or may have grown stale. */
export function createReviews(store: ProductStore, stopping: AbortSignal): RunOnce {
  async function review(product: Product, watches: Watch[], rates: Rates) {
    const watchlist = await store.watchlists.get(product.watchlistId);
    // It was added while its list was being removed.
    if (!watchlist) return store.watchlists.remove(product.watchlistId);
    for (const watch of watches.filter((one) => isJudgedByOtherCodes(one, product)))
      await store.watches.modifyLoaded({ watch, watchlist }, requestCheck);
    await store.products.saveReviewed(
      product,
      reviewProduct(product, watches, { watchlist, rates, now: store.now() }),
    );
  }

  return async function reviewAll() {
    for (let isMore = true; isMore && !stopping.aborted; ) {
      const rates = await loadRates(store.rates, store.now());
      // Products are read before their watches: a watch that changes in between fails the product's write.
      const due = await store.products.dueForReview(store.now(), BATCH_SIZE);
      // New rates wait for what has changed, which may be an undercut.
      const others = await store.products.withOtherRates(rates.key, BATCH_SIZE - due.length);
      const products = [...new Map([...others, ...due].map((one) => [one.id, one])).values()];
      const watches = await store.watches.ofProducts(products.map(({ id }) => id));
      await Promise.all(products.map((product) => review(product, watches.get(product.id) ?? [], rates)));
      isMore = due.length + others.length === BATCH_SIZE;
    }
  };
}
