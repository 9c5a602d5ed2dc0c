import type { Actor } from '#features/access';
import { addWatches, editWatch, type Watchlist } from '#features/watches';
import type { Proposal } from './discovery.js';
import type { DiscoveryStore } from './store.js';

/** Makes a page one of a product's competitors. Null if it is another product's already, and not for a variant of its own. */
export async function watchFor(
  store: DiscoveryStore,
  actor: Actor,
  watchlist: Watchlist,
  page: { url: string; productId: string; isVariant?: boolean },
) {
  const { url, productId, isVariant } = page;
  const [added] = await addWatches(store, actor, watchlist, [{ url, productId, isVariant }]);
  let took: Proposal['took'] = added?.created ? 'new-watch' : undefined;
  const watch = await store.watches.modify(added?.watch.id ?? '', (one, list, now) => {
    if (one.productId) return null;
    took = 'link';
    return editWatch(one, { productId }, list, now);
  });
  return added && watch?.productId === productId ? { watchId: watch.id, took: took ?? null } : null;
}
