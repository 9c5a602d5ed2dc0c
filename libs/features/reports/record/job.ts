import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { batchesOf, eachOf } from '#base/paging';
import { DAY_MS, type RunOnce } from '#base/schedule';
import { dayOf, loadRates } from '#features/comparison';
import { loadTimelines, momentsOf, type Product, type Timeline } from '#features/products';
import type { Watchlist } from '#features/watches';
import { daysOf, type Period, periodOf } from '../period.js';
import type { ReportStore } from '../store.js';
import { changesIn, createMoves } from './moves.js';
import { createStandings } from './standings.js';

/** How far back the record is worked out from the history. */
const REBUILT_DAYS = 730;
const PRODUCTS_AT_ONCE = 100;
const MIN_PAUSE_MS = 4000;
const MAX_PAUSE_MS = 600_000;
/** Both jobs read every product, so the more there are, the longer they rest: ten minutes for 100,000. */
const PAUSE_MS_PER_PRODUCT = 6;

const pauseAfter = (products: number) =>
  Math.min(Math.max(MIN_PAUSE_MS, products * PAUSE_MS_PER_PRODUCT), MAX_PAUSE_MS);

/**
 * Two jobs that keep the daily record. `record` notes today's positions, moves and cuts. `rebuild` works the days
 * out that it has missed, or whose history has changed, and leaves the positions that were noted on their day.
 */
export function createRecordJobs(
  store: ReportStore,
  stopping: AbortSignal,
): Record<'record' | 'rebuild', RunOnce> {
  /** Keeps the products' cuts, and returns their moves. Null if it was stopped. */
  async function walk(
    watchlist: Watchlist,
    batches: AsyncIterable<Product[]>,
    period: Period,
    also?: (timeline: Timeline) => void,
  ) {
    const moves = createMoves(period.start);
    const rates = await loadRates(store.rates, moves.since, store.now());
    const load = (products: Product[]) =>
      loadTimelines(store, products, { watchlist, rates }, moves.since, store.now());
    // MongoDB reads the next while one is summed.
    for await (const timelines of Readable.from(batches, { highWaterMark: 1 }).map(load, {
      concurrency: 2,
    }) as AsyncIterable<Timeline[]>) {
      if (stopping.aborted) return null;
      for (const timeline of timelines) {
        await setImmediate();
        moves.add(timeline);
        also?.(timeline);
      }
      const cuts = timelines.flatMap(({ product, own }) =>
        changesIn(own)
          .filter(({ row, percent }) => percent < 0 && row.observedAt >= period.start)
          .map(({ row }) => ({ productId: product.id, rowId: row.id, at: row.observedAt })),
      );
      await store.cuts.put(watchlist.id, cuts);
    }
    return moves.days();
  }

  async function* withIds(ids: string[]) {
    for (let at = 0; at < ids.length; at += PRODUCTS_AT_ONCE)
      yield await store.products.getMany(ids.slice(at, at + PRODUCTS_AT_ONCE));
  }

  /** Returns how many products it has summed. */
  async function record(watchlist: Watchlist): Promise<number> {
    const [{ id }, now] = [watchlist, store.now()];
    const [today, yesterday, last] = [dayOf(now), dayOf(now, 1), await store.records.lastDay(id)];
    if (!last || last < yesterday) await store.records.requestRebuild(id, new Date(last ?? 0));
    const products = await store.records.noteStandings(id, today);
    const period = periodOf({ from: last === yesterday ? last : today }, now);
    const moves = await walk(watchlist, withIds(await store.records.movedSince(id, period.start)), period);
    if (!moves) return 0;
    await store.records.replaceMoves(id, period, moves);
    await store.records.setLastDay(id, today);
    return products;
  }

  /** Returns how many products it has read; null if it was stopped. */
  async function rebuild(watchlist: Watchlist, since: Date): Promise<number | null> {
    const [watchlistId, now] = [watchlist.id, store.now()];
    const [to, first] = [dayOf(now, 1), dayOf(now, REBUILT_DAYS)];
    const from = [first, dayOf(since), to].sort()[1];
    const period = periodOf({ from, to }, now);
    const days = daysOf(period);
    const [standings, endsMs] = [createStandings(days), days.map((day) => Date.parse(day) + DAY_MS - 1)];
    const products = batchesOf(
      (paging) => store.products.list({ watchlistId, withArchived: true }, paging),
      PRODUCTS_AT_ONCE,
    );
    const moves = await walk(watchlist, products, period, (one) =>
      standings.add(one, momentsOf(one, endsMs)),
    );
    if (!moves) return null;
    await store.records.replaceRebuilt(watchlistId, period, standings.groups());
    await store.records.replaceMoves(
      watchlistId,
      period,
      moves.filter(({ day }) => day <= to),
    );
    return standings.count();
  }

  return {
    async record() {
      let products = 0;
      for await (const watchlist of eachOf(store.watchlists.list))
        if (!stopping.aborted) products += await record(watchlist);
      return pauseAfter(products);
    },
    async rebuild() {
      let products = 0;
      for (const { watchlistId, since, done } of await store.records.toRebuild()) {
        const watchlist = await store.watchlists.get(watchlistId);
        const read = watchlist && (await rebuild(watchlist, since));
        if (read !== null) await done();
        products += read ?? 0;
        // What was written while its list was being removed.
        if (!(await store.watchlists.get(watchlistId))) await store.watchlists.remove(watchlistId);
      }
      return pauseAfter(products);
    },
  };
}
