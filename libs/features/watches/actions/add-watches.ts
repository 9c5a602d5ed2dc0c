import { faultyFields } from '#base/refusal';
import type { Actor } from '#features/access';
import { newId } from '#features/events';
import { newWatch } from '../edit.js';
import { nameShops } from '../market/edit.js';
import type { WatchEdit, WatchRequest } from '../shapes.js';
import type { WatchStore } from '../store.js';
import type { Watchlist } from '../watchlist.js';

/** Adds watches to a list. A page that the list has already keeps its watch, unchanged. */
export async function addWatches(
  store: Pick<WatchStore, 'watchlists' | 'watches' | 'now'>,
  actor: Actor,
  watchlist: Watchlist,
  requests: WatchRequest[],
) {
  await nameShops(
    store,
    actor,
    watchlist.id,
    requests.map(({ url }) => url),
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

type Link = Pick<WatchEdit, 'productId' | 'own'>;

/** A watch can belong only to a product of its own list, and only such a watch can be our own page. */
export async function refuseBadLinks(
  store: { products: Pick<WatchStore['products'], 'getMany'> },
  watchlistId: string | null,
  links: Link[],
  prefixOf: (index: number) => string = () => '',
): Promise<void> {
  const ids = links.flatMap(({ productId }) => productId ?? []);
  const products = ids.length === 0 ? [] : await store.products.getMany(ids);
  const known = new Set(
    products.filter((product) => product.watchlistId === watchlistId).map(({ id }) => id),
  );
  const errors = links.flatMap(({ productId, own }, index) => {
    if (productId && !known.has(productId))
      return { field: `${prefixOf(index)}productId`, message: 'is no product of this watchlist' };
    return own && !productId ? { field: `${prefixOf(index)}own`, message: 'needs a product' } : [];
  });
  if (errors.length > 0) throw faultyFields('unusable', errors);
}
