import type { Actor } from '#features/access';
import { addWatches, editWatch, type Watchlist } from '#features/watches';
import type { DiscoveryStore } from './store.js';

/** Makes a page one of a product's competitors. Null if it is another product's already. */
export async function watchFor(
  store: DiscoveryStore,
  actor: Actor,
  watchlist: Watchlist,
  page: { url: string; productId: string },
) {
  const { url, productId } = page;
  const [added] = await addWatches(store, actor, watchlist, [{ url, productId }]);
  const watch = await store.watches.modify(added?.watch.id ?? '', (one, list, now) =>
    one.productId ? null : editWatch(one, { productId }, list, now),
  );
  return added && watch?.productId === productId ? { watchId: watch.id, madeWatch: added.created } : null;
}
