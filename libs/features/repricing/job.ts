import { setImmediate } from 'node:timers/promises';
import type { RunOnce } from '#base/schedule';
import { repricingBy } from './review.js';
import type { RepricingStore } from './store.js';

/** Some slices run at once, so that MongoDB reads and writes while another is worked out. */
const SLICE_SIZE = 250;
const SLICES_AT_ONCE = 6;

/** `sequelOf` is what a watchlist's rules add to each review. The job applies new rules to all products, by their stored standing. */
export function createRepricing(store: RepricingStore, stopping: AbortSignal) {
  const sequelOf = async (watchlistId: string) => repricingBy(await store.pricings.of(watchlistId));

  const applyRules: RunOnce = async () => {
    for (const { id, revision } of await store.pricings.unapplied()) {
      await store.suggestions.requestAll(id);
      await store.pricings.modify(id, (pricing) => ({
        ...pricing,
        isApplied: pricing.revision === revision,
      }));
    }
    const slices = store.suggestions.awaitingRules(store.now(), SLICE_SIZE);
    async function drain() {
      for await (const slice of slices) {
        if (stopping.aborted) return;
        // Products are read before their rules: rules that change in between fail the products' writes.
        for (const id of new Set(slice.map(({ watchlistId }) => watchlistId))) {
          const [watchlist, reprice] = await Promise.all([store.watchlists.get(id), sequelOf(id)]);
          await setImmediate();
          if (!watchlist) continue;
          const occasion = { watchlist, now: store.now() };
          // One that has fallen due meanwhile is left to its review.
          const products = slice.filter(
            (one) => one.watchlistId === id && (one.reviewAt ?? Infinity) > occasion.now,
          );
          await Promise.all(products.map((one) => store.suggestions.save(one, reprice(one, occasion))));
        }
      }
    }
    await Promise.all(Array.from({ length: SLICES_AT_ONCE }, drain));
  };
  return { sequelOf, applyRules };
}
