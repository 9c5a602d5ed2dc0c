import { newId, type Store } from '#store';
import { newWatch, type WatchEdit, type Watchlist } from '#watches';
import type { Role } from '../../../../apps/api/access.js';
import { nameShops } from '../market/edit.js';

/** Adds watches to a list. A page that the list has already keeps its watch, unchanged. */
export async function addWatches(
  store: Store,
  watchlist: Watchlist,
  requests: (WatchEdit & { url: string })[],
  role: Role,
) {
  await nameShops(
    store,
    watchlist.id,
    requests.map(({ url }) => url),
    role,
  );
  const now = store.now();
  const added = await store.watches.add(
    requests.map((request) => newWatch(newId(), request, watchlist, now)),
  );

  // A resume that came meanwhile may have been passed on before these watches were there.
  const current = watchlist.paused ? await store.watchlists.get(watchlist.id) : null;
  if (current && !current.paused) await store.watchlists.requestReplan(watchlist.id);

  const seen = new Set<string>();
  return added.filter(({ watch }) => !seen.has(watch.id) && seen.add(watch.id));
}
