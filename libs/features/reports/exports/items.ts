import { batchesOf, type Listed, type Paging } from '#base/paging';
import { loadRates } from '#features/comparison';
import type { HistoryRow } from '#features/events';
import {
  comparablePriceOf,
  ourComparablePriceOf,
  type ProductFilter,
  positionOf,
  settingOf,
  withPositions,
} from '#features/products';
import type { Watchlist } from '#features/watches';
import { productIdsOf } from '../over-time/selection.js';
import type { Period } from '../period.js';
import type { ReportStore } from '../store.js';
import type { Entry } from './layouts.js';

const BATCH_SIZE = 500;

export const inBatches = <Item>(list: (paging: Paging) => Promise<Listed<Item>>) =>
  batchesOf(list, BATCH_SIZE);

export const productsOf = (
  store: ReportStore,
  filter: ProductFilter,
  withArchived = filter.archived === undefined,
) => inBatches((paging) => store.products.list({ ...filter, withArchived }, paging));

/** Without a filter, also those of no product. */
async function* watchBatches(store: ReportStore, filter: ProductFilter) {
  const [{ watchlistId }, ids] = [filter, await productIdsOf(store, filter)];
  do {
    const productIds = ids?.splice(0, BATCH_SIZE);
    yield* inBatches((paging) => store.watches.list({ watchlistId, productIds }, paging));
  } while (ids?.length);
}

async function* watchesOf(store: ReportStore, filter: ProductFilter) {
  for await (const watches of watchBatches(store, filter)) {
    const products = await store.products.getMany(watches.flatMap(({ productId }) => productId ?? []));
    const byId = new Map(products.map((product) => [product.id, product]));
    yield watches.map((watch) => ({ watch, product: byId.get(watch.productId ?? '') }));
  }
}

/** Each watch, and then the products that have none. */
export async function* watchItems(
  store: ReportStore,
  watchlist: Watchlist,
  filter: ProductFilter,
): AsyncGenerator<Entry[]> {
  const watched = new Set<string | null>();
  const rates = await loadRates(store.rates, store.now());
  for await (const entries of watchesOf(store, filter)) {
    for (const { watch } of entries) watched.add(watch.productId);
    const scene = { watchlist, now: store.now(), rates };
    yield entries.map(({ watch, product }) => ({
      watch,
      product,
      competitor: product && positionOf(product, [watch], scene).competitors[0],
    }));
  }
  for await (const products of productsOf(store, filter))
    yield products.filter((product) => !watched.has(product.id)).map((product) => ({ product }));
}

export async function* positionItems(store: ReportStore, watchlist: Watchlist, filter: ProductFilter) {
  for await (const products of productsOf(store, filter, false))
    yield (await withPositions(store, products, watchlist)).map((product) => ({
      product,
      position: product.position,
    }));
}

/** Each watch's changes, and then those of our own prices. */
export async function* historyItems(
  store: ReportStore,
  watchlist: Watchlist,
  filter: ProductFilter,
  { start, end }: Period,
) {
  const scene = {
    watchlist,
    now: store.now(),
    rates: await loadRates(store.rates, start, store.now()),
  };
  function itemsOf({ watch, product }: Entry) {
    const setting = product && settingOf(product, watch ? [watch] : [], scene);
    const priceOf = (row: HistoryRow) => {
      if (!setting) return null;
      return watch && !watch.own
        ? comparablePriceOf(row, watch, setting)
        : ourComparablePriceOf(row, setting);
    };
    return (row: HistoryRow) => ({ row, watch, product, comparablePrice: priceOf(row) });
  }
  async function* rowsOf(owners: Map<string, ReturnType<typeof itemsOf>>) {
    for await (const rows of inBatches((paging) => store.history.ofOwners([...owners.keys()], paging)))
      yield rows
        .filter(({ observedAt }) => observedAt >= start && observedAt < end)
        .flatMap((row) => owners.get(row.watchId)?.(row) ?? []);
  }
  for await (const entries of watchesOf(store, filter))
    yield* rowsOf(new Map(entries.map((entry) => [entry.watch.id, itemsOf(entry)])));
  for await (const products of productsOf(store, filter))
    yield* rowsOf(new Map(products.map((product) => [product.id, itemsOf({ product })])));
}
