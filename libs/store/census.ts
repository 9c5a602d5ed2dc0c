import type { Db } from 'mongodb';
import { dayOf } from '#features/comparison';
import type { Census, ReportStore } from '#features/reports';
import type { ShopStore } from '#features/shops';
import type { Collections } from './collections.js';
import { countIf, EXPENDABLE, findAll, listById } from './documents.js';
import { countSuggestions } from './repricing.js';
import { DOUBTFUL } from './watch-search.js';

/** A watch is overdue this long after its turn; a tick and a shop's slot fit well inside. */
const OVERDUE_MS = 10_000;
/** A watch is stale after this many intervals without a good reading. */
const STALE_INTERVALS = 3;
const WORST_SHOPS = 20;
const MAX_LISTS = 100;
const SECONDS_A_DAY = 86_400;
const OVERLOADED = { $expr: { $gt: ['$demand', '$rate'] } };

const isActive = { $ne: ['$gapMs', null] };

export function createCensus(db: Db, collections: Collections): ReportStore['census'] & ShopStore['census'] {
  const { watchlists, watches, deliveries, webhooks, shops, shopLoads, groupDays } = collections;
  const meta = db.collection<Census & { _id: 'census' }>('meta', EXPENDABLE);

  function countStatuses(now: Date) {
    const lastGood = { $ifNull: ['$latest.observedAt', '$createdAt'] };
    const allowedMs = { $add: [{ $multiply: ['$longestGapMs', STALE_INTERVALS] }, OVERDUE_MS] };
    return watches
      .aggregate<Census['statuses'][number]>([
        // Under cron, the wait for the next turn can be far longer than the shortest gap.
        { $set: { longestGapMs: { $max: ['$gapMs', { $subtract: ['$dueAt', '$checkedAt'] }] } } },
        {
          $group: {
            _id: { $cond: [isActive, '$status', 'paused'] },
            watches: { $sum: 1 },
            overdue: countIf(isActive, { $lt: ['$dueAt', new Date(now.getTime() - OVERDUE_MS)] }),
            stale: countIf(isActive, { $gt: [{ $subtract: [now, lastGood] }, allowedMs] }),
          },
        },
        { $project: { _id: 0, status: '$_id', watches: 1, overdue: 1, stale: 1 } },
      ])
      .toArray();
  }

  async function countShops(now: Date, shopRate: number): Promise<void> {
    const byPage = {
      _id: '$pageKey',
      shop: { $first: '$shop' },
      gapMs: { $min: '$gapMs' },
      watches: { $sum: 1 },
      failing: countIf(isActive, { $gt: ['$failures', 0] }),
    };
    const byShop = {
      _id: '$shop',
      watches: { $sum: '$watches' },
      failing: { $sum: '$failing' },
      pages: countIf(isActive),
      demand: { $sum: { $divide: [1000, '$gapMs'] } },
    };
    const budget = { $divide: [{ $first: '$own.profile.dailyBudget' }, SECONDS_A_DAY] };
    const rate = { $min: [{ $ifNull: [{ $first: '$own.profile.rate' }, shopRate] }, budget] };
    const save = [
      { $lookup: { from: shops.collectionName, localField: '_id', foreignField: '_id', as: 'own' } },
      {
        $set: {
          countedAt: now,
          rate,
          broken: { $in: [true, '$own.broken'] },
          profileVersion: { $sum: '$own.version' },
          own: '$$REMOVE',
        },
      },
      { $merge: { into: shopLoads.collectionName } },
    ];
    await watches.aggregate([{ $group: byPage }, { $group: byShop }, ...save], EXPENDABLE).toArray();
    await shopLoads.deleteMany({ countedAt: { $lt: now } });
  }

  async function countPending(): Promise<number> {
    const paused = await webhooks.distinct('_id', { paused: true });
    return deliveries.countDocuments({ status: 'pending', webhookId: { $nin: paused } });
  }

  async function countLists(now: Date): Promise<Census['lists']> {
    const lists = await findAll(
      watchlists,
      {},
      { projection: { name: 1 }, sort: { _id: 1 }, limit: MAX_LISTS },
    );
    return Promise.all(
      lists.map(async ({ id, name }) => {
        const filter = { watchlistId: id, by: 'all', day: { $gte: dayOf(now, 1) } } as const;
        const {
          products = 0,
          indexSum = 0,
          cheapest = 0,
        } = (await groupDays.findOne(filter, { sort: { day: -1 } })) ?? {};
        return {
          id,
          name,
          products,
          indexSum,
          cheapest,
          suggestions: await countSuggestions(collections.products, id),
        };
      }),
    );
  }

  const worstShops = (field: 'failing' | 'demand', filter: object) =>
    findAll(shopLoads, filter, { sort: { [field]: -1 }, limit: WORST_SHOPS });

  const lastMovers = (limit: number) =>
    findAll(
      watches,
      { latest: { $ne: null }, review: null },
      {
        projection: { shop: 1, label: 1, latest: 1, lastChange: 1 },
        sort: { 'lastChange.at': -1, _id: 1 },
        limit,
      },
    );

  return {
    async take(now, { shopRate, movers }) {
      await countShops(now, shopRate);
      const census: Census = {
        statuses: await countStatuses(now),
        pendingDeliveries: await countPending(),
        disabledWebhooks: await webhooks.countDocuments({ disabledAt: { $ne: null } }),
        doubtfulWatches: await watches.countDocuments(DOUBTFUL),
        overloadedShops: await shopLoads.countDocuments(OVERLOADED),
        mostFailing: await worstShops('failing', { failing: { $gt: 0 } }),
        mostOverloaded: await worstShops('demand', OVERLOADED),
        lists: await countLists(now),
        movers: movers === 0 ? [] : await lastMovers(movers),
      };
      await meta.replaceOne({ _id: 'census' }, census, { upsert: true });
      return census.statuses.reduce((sum, status) => sum + status.watches, 0);
    },

    last: () => meta.findOne({ _id: 'census' }),
    shops: (paging, onlyOverloaded) =>
      listById(shopLoads, onlyOverloaded ? OVERLOADED : {}, paging, 'oldest-first'),
  };
}
