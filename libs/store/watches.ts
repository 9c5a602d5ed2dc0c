import { MongoServerError } from 'mongodb';
import { checkRequest, type HistoryRow, type Watch, type Watchlist } from '#watches';
import { batched, batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import {
  DUPLICATE_KEY,
  fromStored,
  given,
  idsUnder,
  insertNew,
  type Listed,
  listById,
  type Paging,
} from './documents.js';

/** A watch with its watchlist, which was read after it. */
export interface Listing {
  watch: Watch;
  watchlist: Watchlist;
}

/** The watch as it should be, or null to leave it as it is. */
export type Change = (watch: Watch, watchlist: Watchlist) => Watch | null;

export class PageAlreadyWatched extends Error {}

interface Write {
  before: Watch;
  after: Watch;
}

function updateOf({ before, after }: Write) {
  const changed = Object.entries(after).filter(([field, value]) => value !== before[field as keyof Watch]);
  // The scheduler moves these two without raising the version, so what was read of them may be stale.
  const { wakeAt, waitingFor } = after;
  return {
    filter: { _id: before.id, version: before.version },
    update: { $set: { ...Object.fromEntries(changed), wakeAt, waitingFor, version: before.version + 1 } },
  };
}

export function createWatches(
  { watches, history }: Collections,
  getWatchlist: (id: string) => Promise<Watchlist | null>,
) {
  const find = batchedFind(watches);

  async function load(id: string): Promise<Listing | null> {
    const found = await find(id);
    if (!found) return null;
    const watchlist = await getWatchlist(found.watchlistId);
    // A watch that was added while its list was being removed.
    if (!watchlist) await watches.deleteOne({ _id: id });
    return watchlist && { watch: fromStored(found), watchlist };
  }

  /** MongoDB tells only how many of a batch's writes applied, so one miss leaves all in doubt. */
  const writeInBatch = batched(async (writes: readonly Write[]) => {
    const operations = writes.map((write) => ({ updateOne: updateOf(write) }));
    const { matchedCount } = await watches.bulkWrite(operations, { ordered: false });
    return writes.map(() => matchedCount === writes.length);
  });

  async function writeAlone(write: Write): Promise<boolean> {
    const { filter, update } = updateOf(write);
    try {
      return (await watches.updateOne(filter, update)).matchedCount === 1;
    } catch (error) {
      throw error instanceof MongoServerError && error.code === DUPLICATE_KEY
        ? new PageAlreadyWatched()
        : error;
    }
  }

  async function applyChange(first: Listing | null, change: Change, firstWrite: typeof writeAlone) {
    let write = firstWrite;
    for (let listing = first; listing; listing = await load(listing.watch.id)) {
      const before = listing.watch;
      const after = change(before, listing.watchlist);
      if (!after) return before;
      if (await write({ before, after })) return { ...after, version: before.version + 1 };
      write = writeAlone;
    }
    return null;
  }

  return {
    load,

    /** Changes a watch by one version-checked write. Null if it is gone. */
    modify: async (id: string, change: Change): Promise<Watch | null> =>
      applyChange(await load(id), change, writeAlone),

    /** As `modify`, but batched with other writes. `change` may be run again on its own result. */
    modifyLoaded: (listing: Listing, change: Change): Promise<Watch | null> =>
      applyChange(listing, change, writeInBatch),

    /** For each of one list's new watches, itself if it was stored, else the watch that its page has. */
    async add(candidates: Watch[]): Promise<{ watch: Watch; created: boolean }[]> {
      const created = new Set(await insertNew(watches, candidates));
      const refused = candidates.filter((watch) => !created.has(watch));
      const filter = {
        watchlistId: candidates[0]?.watchlistId,
        pageKey: { $in: refused.map(({ pageKey }) => pageKey) },
      };
      const existing = refused.length === 0 ? [] : await watches.find(filter).toArray();
      const byPage = new Map(existing.map((found) => [found.pageKey, fromStored(found)]));
      return candidates.map((watch) => ({
        watch: created.has(watch) ? watch : (byPage.get(watch.pageKey) ?? watch),
        created: created.has(watch),
      }));
    },

    /** Makes all of a list's unpaused watches due now, and returns how many. */
    async requestChecks(watchlistId: string, now: Date): Promise<number> {
      const update = { $set: checkRequest(now), $inc: { version: 1 } };
      return (await watches.updateMany({ watchlistId, paused: false }, update)).matchedCount;
    },

    list: (
      filter: { watchlistId: string; status?: Watch['status'] | undefined },
      paging: Paging,
    ): Promise<Listed<Watch>> => listById(watches, given(filter), paging, 'oldest-first'),

    history: (watchId: string, paging: Paging): Promise<Listed<HistoryRow>> =>
      listById(history, idsUnder(watchId), paging, 'newest-first'),

    /** Removes a watch and its history. False, and nothing is removed, while its outbox holds anything. */
    async remove(id: string): Promise<boolean> {
      const { deletedCount } = await watches.deleteOne({ _id: id, outbox: { $size: 0 } });
      if (deletedCount === 1) await history.deleteMany(idsUnder(id));
      return deletedCount === 1;
    },
  };
}
