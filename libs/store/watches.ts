import { takenField } from '#base/refusal';
import { futureFrom } from '#base/schedule';
import {
  BRIEF_FIELDS,
  checkRequest,
  tellProducts,
  type Watch,
  type WatchChange,
  type WatchInBrief,
  type Watchlist,
  type WatchOnList,
  type WatchStore,
} from '#features/watches';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { changedFields, createCommit, type Write } from './commit.js';
import { findAll, fromStored, idsUnder, insertNew, listById } from './documents.js';
import { OF_PRICES } from './history.js';
import type { Relay } from './outbox.js';
import type { RequestReviews } from './products.js';
import type { Keyed } from './search.js';
import { createWatchJournal } from './watch-journal.js';
import { createWatchSearch, keysOf } from './watch-search.js';
import { createWatchTexts } from './watch-texts.js';

const IN_BRIEF = Object.fromEntries([...BRIEF_FIELDS, 'basis.since'].map((field) => [field, 1]));

function updateOf({ before, after }: Write<Watch>) {
  // The scheduler moves these two without raising the version, so what was read of them may be stale.
  const { wakeAt, waitingFor } = after;
  return {
    filter: { _id: before.id, version: before.version },
    update: {
      $set: {
        ...changedFields(before, after),
        keys: keysOf(after),
        wakeAt,
        waitingFor,
        version: before.version + 1,
      },
    },
  };
}

export function createWatches(
  collections: Collections,
  getWatchlist: (id: string) => Promise<Watchlist | null>,
  requestReviews: RequestReviews,
  relay: Relay,
  now: () => Date,
): WatchStore['watches'] {
  const { watches, history } = collections;
  const ofPages = (watchlistId: string, pageKeys: string[]) =>
    findAll(watches, { watchlistId, pageKey: { $in: pageKeys } });
  const find = batchedFind(watches);
  const journal = createWatchJournal(collections, now);

  async function load(id: string): Promise<WatchOnList | null> {
    const found = await find(id);
    if (!found) return null;
    const watchlist = await getWatchlist(found.watchlistId);
    // A watch that was added while its list was being removed.
    if (!watchlist) await journal.addingOrRemoving([fromStored(found)], () => watches.deleteOne({ _id: id }));
    return watchlist && { watch: fromStored(found), watchlist };
  }

  const { commit } = createCommit({
    collection: watches,
    operationOf: (write: Write<Watch>) => ({ updateOne: updateOf(write) }),
    clash: () => takenField('url', 'another watch of this watchlist has that page'),
    relay,
    around: journal.changing,
  });
  function writeOf({ watch: before, watchlist }: WatchOnList, change: WatchChange) {
    const changed = change(before, watchlist, now());
    return { before, after: changed && tellProducts(before, changed, watchlist, now()) };
  }
  const planOf = (id: string, change: WatchChange) => () =>
    load(id).then((one) => one && writeOf(one, change));

  return {
    ...createWatchSearch(collections, createWatchTexts(collections, journal, now)),
    load,
    ofPages,

    async countWitnesses({ shop, pageKey, form }, limit) {
      const filter = {
        shop,
        'footing.form': form,
        'footing.isDeclared': true,
        review: null,
        pageKey: { $ne: pageKey },
      };
      // Several lists may watch one page.
      const some = await findAll(watches, filter, { projection: { pageKey: 1 }, limit: 10 * limit });
      return Math.min(limit, new Set(some.map((one) => one.pageKey)).size);
    },

    async ofProducts(ids) {
      const byProduct = new Map<string | null, WatchInBrief[]>(ids.map((id) => [id, []]));
      const found =
        ids.length === 0 ? [] : await findAll(watches, { productId: { $in: ids } }, { projection: IN_BRIEF });
      for (const watch of found.sort((a, b) => (a.id < b.id ? -1 : 1)))
        byProduct.get(watch.productId)?.push(watch);
      return byProduct;
    },

    modify: (id, change) => commit(planOf(id, change)),
    modifyLoaded: async (loaded, change) => commit(planOf(loaded.watch.id, change), writeOf(loaded, change)),

    async add(candidates) {
      const added = await journal.addingOrRemoving(candidates, () =>
        insertNew<Watch, Keyed>(watches, candidates, (watch) => ({ keys: keysOf(watch) })),
      );
      await Promise.all(added.map(relay));
      return added;
    },

    async requestChecks(watchlistId, now) {
      const update = { $set: checkRequest(now), $inc: { version: 1 } };
      return (await watches.updateMany({ watchlistId, paused: false }, update)).matchedCount;
    },

    history: (watch, paging) =>
      relay(watch).then(() =>
        listById(history, { ...idsUnder(watch.id), ...OF_PRICES }, paging, 'newest-first'),
      ),

    async remove(ids) {
      const which = { _id: { $in: ids } };
      const productIds = new Set<string | null>();
      for (let left = await findAll(watches, which); left.length > 0; left = await findAll(watches, which)) {
        for (const { productId } of left) productIds.add(productId);
        await Promise.all(left.map(relay));
        await journal.addingOrRemoving(left, () => watches.deleteMany({ ...which, outbox: { $size: 0 } }));
      }
      if (ids.length > 0)
        await history.bulkWrite(ids.map((id) => ({ deleteMany: { filter: idsUnder(id) } })));
      // If this is lost, a product is reviewed all the same when the watch's reading would have grown stale.
      await requestReviews({ ids: [...productIds].filter((id) => id !== null) });
    },
  };
}

/** Checks those again whose times a clock has left in the future. */
export async function recheckFuture({ watches }: Collections, now: Date) {
  const $or = ['checkedAt', 'checkRequestedAt', 'createdAt'].map((time) => ({
    [time]: { $gt: futureFrom(now) },
  }));
  await watches.updateMany({ $or, dueAt: { $ne: null } }, { $set: checkRequest(now), $inc: { version: 1 } });
}
