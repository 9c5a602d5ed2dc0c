import type { Entry } from '#sheets';
import type { Listed, Paging, Store } from '#store';
import type { Watchlist } from '#watches';
import { withPositions } from '../products/with-positions.js';

const BATCH_SIZE = 500;

async function* pagesOf<T>(list: (paging: Paging) => Promise<Listed<T>>): AsyncGenerator<T[]> {
  let cursor: string | undefined;
  do {
    const { items, next } = await list({ limit: BATCH_SIZE, cursor });
    if (items.length > 0) yield items;
    cursor = next ?? undefined;
  } while (cursor);
}

const productsOf = (store: Store, watchlistId: string) =>
  pagesOf((paging) => store.products.list({ watchlistId }, paging));

async function* watchesOf(store: Store, watchlistId: string) {
  for await (const watches of pagesOf((paging) => store.watches.list({ watchlistId }, paging))) {
    const products = await store.products.getMany(watches.flatMap(({ productId }) => productId ?? []));
    const byId = new Map(products.map((product) => [product.id, product]));
    yield watches.map((watch) => ({ watch, product: byId.get(watch.productId ?? '') }));
  }
}

/** Each watch, and then the products that have none. */
export async function* watchItems(store: Store, { id }: Watchlist): AsyncGenerator<Entry[]> {
  const watched = new Set<string | null>();
  for await (const entries of watchesOf(store, id)) {
    for (const { watch } of entries) watched.add(watch.productId);
    yield entries;
  }
  for await (const products of productsOf(store, id))
    yield products.filter((product) => !watched.has(product.id)).map((product) => ({ product }));
}

export async function* positionItems(store: Store, watchlist: Watchlist) {
  for await (const products of productsOf(store, watchlist.id))
    yield (await withPositions(store, products, watchlist)).map((product) => ({
      product,
      position: product.position,
    }));
}

/** Each watch's changes, and then those of our own prices. */
export async function* historyItems(store: Store, { id }: Watchlist) {
  async function* rowsOf(owners: Map<string, Entry>) {
    for await (const rows of pagesOf((paging) => store.history.ofOwners([...owners.keys()], paging)))
      yield rows.map((row) => ({ row, ...owners.get(row.watchId) }));
  }
  for await (const entries of watchesOf(store, id))
    yield* rowsOf(new Map(entries.map((entry) => [entry.watch.id, entry])));
  for await (const products of productsOf(store, id))
    yield* rowsOf(new Map(products.map((product) => [product.id, { product }])));
}
