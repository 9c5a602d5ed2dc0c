import { newId } from '#features/events';
import type { WatchStore } from '#features/watches';
import { clearRange } from './assortments.js';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { labelAmounts } from './currencies.js';
import { fromStored, idsUnder, insertNew, listById } from './documents.js';
import { ofLists } from './owners.js';
import { forgetReports } from './violations.js';
import { createWatchJournal } from './watch-journal.js';

const DELETE_BATCH_SIZE = 1000;

export function createWatchlists(collections: Collections, now: () => Date): WatchStore['watchlists'] {
  const { watchlists, watches, products, webhooks, deliveries, events, history } = collections;
  const find = batchedFind(watchlists);
  const journal = createWatchJournal(collections, now);

  async function removeWithHistory(owners: typeof watches | typeof products, watchlistId: string) {
    for (;;) {
      const batch = await (owners as typeof watches)
        .find({ watchlistId }, { projection: { shop: 1 }, limit: DELETE_BATCH_SIZE })
        .toArray();
      if (batch.length === 0) return;
      const ids = batch.map(({ _id }) => _id);
      const remove = () => owners.deleteMany({ _id: { $in: ids } });
      await history.deleteMany({ $or: ids.map(idsUnder) });
      if (owners === products) await forgetReports(collections, ids).then(remove);
      else
        await journal.addingOrRemoving(
          batch.map(({ _id, shop }) => ({ id: _id, shop, watchlistId })),
          remove,
        );
    }
  }

  async function addTo(filter: object, field: string, values: string[]): Promise<void> {
    if (values.length === 0) return;
    await watchlists.updateOne(
      { ...filter, [field]: { $not: { $all: values } } },
      { $addToSet: { [field]: { $each: values } }, $inc: { revision: 1 } },
    );
  }

  return {
    insert: (watchlist) => insertNew(watchlists, [watchlist]),

    async get(id) {
      const found = await find(id);
      return found && fromStored(found);
    },

    list: (paging, ids = null) => listById(watchlists, ofLists(ids, '_id'), paging, 'oldest-first'),

    async update({ id, revision }, fields) {
      const replan = fields.gapMs === undefined && fields.paused === undefined ? undefined : newId();
      const updated = await watchlists.findOneAndUpdate(
        { _id: id, revision },
        { $set: { ...fields, replan }, $inc: { revision: 1 } },
        { returnDocument: 'after' },
      );
      return updated && fromStored(updated);
    },

    labelAmounts: (id, change) => labelAmounts(collections, id, change),

    optIn: (id, types) => addTo({ _id: id }, 'events', types),
    nameShops: (id, shops) => addTo({ _id: id, market: { $type: 'object' } }, 'market.shops', shops),

    /** An index on the sort key answers this with one step for each shop. */
    watchedShops: (watchlistId) => watches.distinct('keys.shop', { watchlistId }),

    async requestReplan(id) {
      await watchlists.updateOne({ _id: id }, { $set: { replan: newId() } });
    },

    async nextToReplan() {
      const found = await watchlists.findOne({ replan: { $gt: '' } });
      if (!found) return null;
      const { _id, replan } = found;
      return { id: _id, done: () => watchlists.updateOne({ _id, replan }, { $unset: { replan: true } }) };
    },

    /** The list itself goes last, so that an interrupted removal can be repeated. */
    async remove(watchlistId) {
      await removeWithHistory(watches, watchlistId);
      await removeWithHistory(products, watchlistId);
      for (const id of await collections.assortments.distinct('_id', { watchlistId }))
        await clearRange(collections, id);
      for (const id of await collections.feeds.distinct('_id', { watchlistId }))
        await collections.feedRuns.deleteMany(idsUnder(id));
      for (const name of ['digests', 'discoveries', 'proposals', 'feeds', 'assortments'] as const)
        await collections[name].deleteMany({ watchlistId });
      await deliveries.deleteMany({ webhookId: { $in: await webhooks.distinct('_id', { watchlistId }) } });
      await webhooks.deleteMany({ watchlistId });
      await events.deleteMany({ watchlistId });
      for (const name of ['markets', 'groupDays', 'moveDays'] as const)
        await collections[name].deleteMany(idsUnder(watchlistId));
      for (const name of ['pricings', 'records'] as const)
        await collections[name].deleteOne({ _id: watchlistId });
      await watchlists.deleteOne({ _id: watchlistId });
    },
  };
}
