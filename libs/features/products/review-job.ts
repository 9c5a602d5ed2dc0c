import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { RunOnce } from '#base/schedule';
import { loadRates, type Rates } from '#features/comparison';
import { isJudgedByOtherCodes, requestCheck } from '#features/watches';
import type { Product } from './product.js';
import { reviewProduct, type Sequel } from './review.js';
import type { ProductStore } from './store.js';

/** Some slices run at once, so that MongoDB reads and writes while another is worked out. */
const SLICE_SIZE = 50;
const SLICES_AT_ONCE = 7;

/**
 * Two jobs that work out positions: `reviews` of the products that have changed or may have grown stale, and
 * `reranking` of those whose rates have. They run apart, so that a new day's rates hold up no undercut.
 */
export function createReviews(
  store: ProductStore,
  stopping: AbortSignal,
  sequelOf: (watchlistId: string) => Promise<Sequel>,
): Record<'reviews' | 'reranking', RunOnce> {
  // One product in each turn of the event loop, so that checks in this process do not wait for many.
  const inTurn = pLimit(1);

  async function review(products: Product[], rates: Rates) {
    // Products are read before their list and their watches: one that changes in between fails the product's write.
    const listIds = [...new Set(products.map(({ watchlistId }) => watchlistId))];
    const [lists, sequels, byProduct] = await Promise.all([
      Promise.all(listIds.map(store.watchlists.get)),
      Promise.all(listIds.map(sequelOf)),
      store.watches.ofProducts(products.map(({ id }) => id)),
    ]);
    await Promise.all(
      products.map(async (product) => {
        const at = listIds.indexOf(product.watchlistId);
        const watchlist = lists[at];
        // It was added while its list was being removed.
        if (!watchlist) return store.watchlists.remove(product.watchlistId);
        const watches = byProduct.get(product.id) ?? [];
        for (const { id } of watches.filter((watch) => isJudgedByOtherCodes(watch, product)))
          await store.watches.modify(id, requestCheck);
        const reviewed = await inTurn(async () => {
          await setImmediate();
          return reviewProduct(product, watches, { watchlist, rates, now: store.now() }, sequels[at]);
        });
        await store.products.saveReviewed(product, reviewed);
      }),
    );
  }

  async function reviewAll(slices: AsyncGenerator<Product[]>, loaded?: Promise<Rates>) {
    let rates = loaded;
    async function drain() {
      for await (const slice of slices) {
        if (stopping.aborted) return;
        rates ??= loadRates(store.rates, store.now());
        await review(slice, await rates);
      }
    }
    await Promise.all(Array.from({ length: SLICES_AT_ONCE }, drain));
  }

  return {
    reviews: () => reviewAll(store.products.dueForReview(store.now(), SLICE_SIZE)),
    async reranking() {
      if (!(await store.rates.areNeeded())) return;
      const rates = loadRates(store.rates, store.now());
      await reviewAll(store.products.withOtherRates((await rates).key, SLICE_SIZE), rates);
    },
  };
}
