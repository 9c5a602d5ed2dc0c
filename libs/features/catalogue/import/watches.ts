import { quoted } from '#base/tables';
import { addEach, nameShops, pastLowsOf, type Watch, type Watchlist, watchesFor } from '#features/watches';
import { rowOf, type WatchWish } from '../sheet/wishes.js';
import { valuesOfWatch, watchEditOf } from '../values.js';
import { type Link, wishedWatch } from './edits.js';
import { importPast } from './past.js';
import { passOverDeleted, type Run, unlessTaken } from './run.js';
import { wishing } from './wishing.js';

const OWNERS_AT_ONCE = 200;

/** Brings a list's watches in line with a file. */
export function createWatchImport(run: Run) {
  const { store, actor, tally, productIds, dryRun } = run;
  /** By product, the watch of the own page that the file gives it. */
  const ownPages = new Map<string, { watchId: string; row: number; sku: string }>();
  const skuOf = async (id: unknown) =>
    id ? ((await store.products.getMany([`${id}`]))[0]?.sku ?? null) : null;

  async function rejectTaken({ row, url }: WatchWish, { productId }: Pick<Watch, 'productId'>) {
    const sku = await skuOf(productId);
    tally.reject(
      row,
      `The page ${quoted(url)} is watched already${sku ? ` for SKU ${quoted(sku)}, and stays with it` : ''}.`,
    );
  }

  async function update(watch: Watch, wish: WatchWish, link: Link, watchlist: Watchlist): Promise<void> {
    const { row, sku = null } = wish;
    const wishFor = (one: Watch) => wishedWatch(one, wish, link, watchlist, store.now());
    const { isNeeded, change, outcome } = wishing(watch, wishFor, valuesOfWatch);
    if (isNeeded && !dryRun) {
      if (link.url) await nameShops(store, actor, watchlist.id, [link.url]);
      const write = link.url
        ? store.watches.modify(watch.id, change)
        : store.watches.modifyLoaded({ watch, watchlist }, change);
      if (!(await unlessTaken(write))) return rejectTaken(wish, { productId: null });
    }
    const { before, after, contested, isRelabelled, changes } = outcome();
    for (const reason of contested) tally.reject(row, reason);
    if (isRelabelled)
      tally.note(
        'An alert is unchanged, since its other amount is in another currency. Give both below and dropAmount',
        row,
      );
    tally.counts.watches[after === before ? 'unchanged' : 'updated'] += 1;
    if (after.own && after.productId && sku && (link.own || link.productId))
      ownPages.set(after.productId, { watchId: watch.id, row, sku });
    for (const change of changes) {
      const moved = change.field === 'productId' && {
        field: 'sku',
        from: await skuOf(change.from),
        to: change.to && sku,
      };
      tally.edit({ row: rowOf(wish, change.field), sku, url: watch.url, ...change, ...moved });
    }
  }

  /** The rows of an export, each of which names its watch. */
  async function edit(wishes: WatchWish[], watchlist: Watchlist): Promise<void> {
    const ids = wishes.flatMap(({ id }) => id ?? []);
    const { items } = await store.watches.list({ watchlistId: watchlist.id, ids }, { limit: ids.length });
    const byId = new Map(items.map((watch) => [watch.id, watch]));
    async function editOne(wish: WatchWish) {
      const [watch, { was = {}, url, own, sku }] = [byId.get(wish.id ?? ''), wish];
      if (!watch) return passOverDeleted(run, wish, 'watch');
      const link: Link = {};
      if ('productId' in was) link.productId = sku ? productIds.get(sku) : null;
      if ('own' in was) link.own = own && (link.productId ?? watch.productId) !== null;
      if ('url' in was && url !== watch.url) {
        const [placed] = await watchesFor(store, watchlist, [
          { url, productId: link.productId ?? watch.productId },
        ]);
        if (placed && !placed.isNew && placed.watch.id !== watch.id) return rejectTaken(wish, placed.watch);
        Object.assign(link, { url, sibling: placed?.watch.sibling });
      }
      await update(watch, wish, link, watchlist);
    }
    await Promise.all(wishes.map(editOne));
  }

  async function keepPast(found: { wish: WatchWish; watch: Watch }[], watchlist: Watchlist): Promise<void> {
    const changed = await importPast(
      run,
      found.map(({ wish, watch }) => ({ ...wish, ownerId: watch.id })),
      watchlist.id,
    );
    await Promise.all(
      [...changed].map(([id, rows]) =>
        store.watches.modify(id, (one, _, now) => ({ ...one, pastLows: pastLowsOf(rows, now) })),
      ),
    );
  }

  /** Rows that name pages. A page that is another product's stays so. */
  async function add(wishes: WatchWish[], watchlist: Watchlist): Promise<void> {
    const requests = wishes.map(({ url, sku, own, isVariant, values, defaults }) => {
      const productId = sku ? productIds.get(sku) : undefined;
      return {
        url,
        isVariant,
        ...watchEditOf({ ...defaults, ...values }, null),
        ...(productId && { productId, own }),
      };
    });
    const placed = await watchesFor(store, watchlist, requests);
    const outcomes = dryRun
      ? placed.map(({ watch, isNew }) => ({ watch, created: isNew }))
      : await addEach(store, actor, watchlist, requests, placed);

    const found: { wish: WatchWish; watch: Watch }[] = [];
    const made = new Set<Watch>();
    const updates = outcomes.map(({ watch, created }, at) => {
      const [wish, { productId, own } = {}] = [wishes[at] as WatchWish, requests[at]];
      if (productId && watch.productId && watch.productId !== productId) return rejectTaken(wish, watch);
      if (wish.past) found.push({ wish, watch });
      // Past prices say nothing of whose page it is today.
      const link = productId && !(wish.past && watch.productId) ? { productId, own } : {};
      if (!created || made.has(watch)) return update(watch, wish, link, watchlist);
      const { row, sku } = wish;
      made.add(watch);
      if (own && productId && sku && !wish.past) ownPages.set(productId, { watchId: watch.id, row, sku });
      return tally.add(wish);
    });
    await Promise.all(updates);
    await keepPast(found, watchlist);
  }

  /** A product takes its price from one page, so an own page that the file replaces leaves the product. */
  async function releaseFormerOwnPages(watchlist: Watchlist): Promise<void> {
    const ids = [...ownPages.keys()];
    while (ids.length > 0) {
      const watches = [...(await store.watches.ofProducts(ids.splice(0, OWNERS_AT_ONCE))).values()].flat();
      await Promise.all(
        watches.map(async ({ id, own, productId, url }) => {
          const { watchId, row = 0, sku } = ownPages.get(productId ?? '') ?? {};
          const former = own && id !== watchId && (await store.watches.load(id));
          if (former)
            await update(former.watch, { row, url, sku, values: {} }, { productId: null }, watchlist);
        }),
      );
    }
  }

  return { edit, add, releaseFormerOwnPages };
}
