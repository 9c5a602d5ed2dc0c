import type { Actor } from '#features/access';
import { newId } from '#features/events';
import { editProduct, newProduct, type Product, type ProductStore } from '#features/products';
import {
  addEach,
  editWatch,
  type Wanted,
  type Watch,
  type WatchEdit,
  type Watchlist,
  watchesFor,
  watchlistOf,
} from '#features/watches';
import { inheriting, productEditFor, relabelsTarget, watchEditFor, watchRequestFor } from './changes.js';
import type { Wishes } from './sheet/reader.js';
import type { ProductWish, WatchWish } from './sheet/wishes.js';

const OWNERS_AT_ONCE = 200;
const MAX_NOTES = 20;

export interface ImportProgress {
  done: number;
  total: number;
}

interface Run {
  watchlistId: string;
  dryRun: boolean;
  onProgress?(progress: ImportProgress): void;
}

const noCounts = () => ({ created: 0, updated: 0, unchanged: 0 });

/** Brings a watchlist in line with a file. Each write stands alone, so an interrupted import can be run again. */
export async function importWishes(
  store: ProductStore,
  actor: Actor,
  wishes: Wishes,
  { watchlistId, dryRun, onProgress }: Run,
) {
  const counts = { watches: noCounts(), products: noCounts() };
  const productIds = new Map<string, string>();
  const withOwnPage: string[] = [];
  const clashing: string[] = [];
  const named = new Set<string>();

  async function updateProduct(product: Product, wish: ProductWish, watchlist: Watchlist) {
    const change = (one: Product) => editProduct(one, productEditFor(one, wish), watchlist, store.now());
    const differs = change(product) !== null;
    counts.products[differs ? 'updated' : 'unchanged'] += 1;
    if (differs && !dryRun) await store.products.modifyLoaded(product, change);
  }

  async function importProducts(batch: ProductWish[], watchlist: Watchlist): Promise<void> {
    const left = new Map(batch.map((wish) => [wish.sku, wish]));
    const existing = await store.products.withSkus(watchlistId, [...left.keys()]);
    const take = ({ id, sku }: Product) => {
      const wish = left.get(sku) as ProductWish;
      left.delete(sku);
      productIds.set(sku, id);
      return wish;
    };
    await Promise.all(existing.map((product) => updateProduct(product, take(product), watchlist)));

    const now = store.now();
    const fresh = [...left.values()].map((wish) => {
      const blank = newProduct(newId(), wish.sku, watchlistId, now);
      return editProduct(blank, wish, watchlist, now) ?? blank;
    });
    const created = dryRun ? fresh : await store.products.insert(fresh);
    counts.products.created += created.length;
    created.forEach(take);
    // Someone else has made these meanwhile.
    if (left.size > 0) await importProducts([...left.values()], watchlist);
  }

  async function updateWatch(watch: Watch, asked: WatchEdit, watchlist: Watchlist) {
    const clashes = relabelsTarget(watch, asked, watchlist.currency);
    if (clashes) clashing.push(watch.url);
    const request = clashes ? { ...asked, alert: null } : asked;
    const differs = watchEditFor(watch, request) !== null;
    counts.watches[differs ? 'updated' : 'unchanged'] += 1;
    if (!differs || dryRun) return;
    await store.watches.modifyLoaded({ watch, watchlist }, (one, list) => {
      const edit = watchEditFor(one, request);
      return edit && editWatch(one, edit, list, store.now());
    });
  }

  async function importWatches(batch: WatchWish[], watchlist: Watchlist) {
    const requests = batch.map((wish) => watchRequestFor(wish, productIds));
    const update = ({ watch }: { watch: Watch }, { isVariant, ...request }: Wanted) => {
      if (request.productId) named.add(watch.id);
      return updateWatch(watch, request, watchlist);
    };
    const placed = await watchesFor(store, watchlist, requests);
    // These first: a watch that one takes is no longer free for the page's other variants.
    await Promise.all(
      requests.map((request, at) => placed[at]?.isNew === false && update(placed[at], request)),
    );

    const fresh = requests.filter((_, at) => placed[at]?.isNew);
    const added = dryRun ? [] : await addEach(store, actor, watchlist, fresh.map(inheriting));
    counts.watches.created += fresh.length - added.filter(({ created }) => !created).length;
    for (const [at, one] of added.entries()) {
      if (one.created) named.add(one.watch.id);
      // Someone else has added it meanwhile.
      else if (fresh[at]) await update(one, fresh[at]);
    }
    for (const request of requests)
      if (request.own && 'productId' in request) withOwnPage.push(request.productId);
  }

  /** A product takes its price from one page, so an own page that the file replaces leaves the product. */
  async function releaseFormerOwnPages(ids: string[], watchlist: Watchlist) {
    const watches = [...(await store.watches.ofProducts(ids)).values()].flat();
    const former = watches.filter(({ own, id }) => own && !named.has(id));
    const loaded = await Promise.all(former.map(({ id }) => store.watches.load(id)));
    await Promise.all(loaded.map((one) => one && updateWatch(one.watch, { productId: null }, watchlist)));
  }

  // Read for each batch: the list can be paused or deleted while a long import runs.
  const current = () => watchlistOf(store, watchlistId);
  let done = 0;
  async function runAll<T>(batches: Iterable<T[]>, run: (batch: T[], watchlist: Watchlist) => Promise<void>) {
    for (const batch of batches) {
      await run(batch, await current());
      done += batch.length;
      onProgress?.({ done, total: wishes.total });
    }
  }

  onProgress?.({ done, total: wishes.total });
  await runAll(wishes.products, importProducts);
  await runAll(wishes.watches, importWatches);
  while (withOwnPage.length > 0)
    await releaseFormerOwnPages(withOwnPage.splice(0, OWNERS_AT_ONCE), await current());
  const notes = clashing
    .slice(0, MAX_NOTES)
    .map(
      (url) =>
        `The alert of ${url} is unchanged: its other amount is in another currency. Give both below and dropAmount.`,
    );
  if (clashing.length > MAX_NOTES) notes.push(`So are ${clashing.length - MAX_NOTES} more.`);
  return { ...counts.watches, products: counts.products, notes };
}
