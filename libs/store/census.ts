import type { Db } from 'mongodb';
import { dayOf } from '#features/comparison';
import type { Census, ReportStore } from '#features/reports';
import type { ShopStore } from '#features/shops';
import { LEASE_MS } from '#features/watches';
import { STATUSES } from '#reading/model';
import type { Collections } from './collections.js';
import { countIf, EXPENDABLE, findAll, grouped, listById } from './documents.js';
import { countSuggestions } from './repricing.js';
import { ACTIVE, BY_STATUS, countShops } from './shop-loads.js';
import type { WatchJournal } from './watch-journal.js';
import { DOUBTFUL, LAG_INTERVALS, LAGGING } from './watch-search.js';

/** A watch is overdue this long after its turn; a tick and a shop's slot fit well inside. */
const OVERDUE_MS = 10_000;
/** A watch is stale after this many intervals without a good reading. */
const STALE_INTERVALS = LAG_INTERVALS + 1;
/** All shops are counted anew this often, which heals what went past the journal, such as a restore. */
const RECOUNT_MS = 3_600_000;
const WORST_SHOPS = 20;
const MAX_LISTS = 100;
const OVERLOADED = { $expr: { $gt: ['$demand', '$rate'] } };

/** An upgraded database holds a census without these. */
type Taken = Census & { _id: 'census'; takenAt?: Date; recountedAt?: Date };

export function createCensus(
  db: Db,
  collections: Collections,
  journal: WatchJournal,
): ReportStore['census'] & ShopStore['census'] {
  const { watchlists, watches, deliveries, webhooks, shopLoads, groupDays } = collections;
  const meta = db.collection<Taken>('meta', EXPENDABLE);

  /** Reads only the watches that can be overdue or stale: those that are due, leased, parked or lagging. */
  function countLate(now: Date) {
    const $or = [
      { wakeAt: { $lte: new Date(now.getTime() + 2 * LEASE_MS) } },
      { waitingFor: { $gt: '' } },
      LAGGING,
    ];
    const lastGood = { $ifNull: ['$latest.observedAt', '$createdAt'] };
    // Under cron, the wait for the next turn can be far longer than the shortest gap.
    const longestGapMs = { $max: ['$gapMs', { $subtract: ['$dueAt', '$checkedAt'] }] };
    const allowedMs = { $add: [{ $multiply: [longestGapMs, STALE_INTERVALS] }, OVERDUE_MS] };
    const $group = {
      _id: '$status',
      overdue: countIf({ $lt: ['$dueAt', new Date(now.getTime() - OVERDUE_MS)] }),
      stale: countIf({ $gt: [{ $subtract: [now, lastGood] }, allowedMs] }),
    };
    return grouped<{ _id: string; overdue: number; stale: number }>(watches, [
      { $match: { $or, ...ACTIVE } },
      { $group },
    ]);
  }

  async function countStatuses(now: Date): Promise<Census['statuses']> {
    const late = await countLate(now);
    const statuses: Census['statuses'] = [];
    for (const status of [...STATUSES, 'pending', 'paused']) {
      const filter: object =
        status === 'paused' ? { status: { $gt: '' }, gapMs: null } : { status, ...ACTIVE };
      const { overdue = 0, stale = 0 } = late.find(({ _id }) => _id === status) ?? {};
      statuses.push({
        status,
        watches: await watches.countDocuments(filter, { hint: BY_STATUS }),
        overdue,
        stale,
      });
    }
    return statuses;
  }

  /** The shops whose pages may have changed since the last census; null if all are to be counted. */
  async function changedShops(now: Date, { takenAt, recountedAt }: Partial<Taken>) {
    if (!takenAt || !recountedAt || takenAt > now || now.getTime() - recountedAt.getTime() > RECOUNT_MS)
      return null;
    return journal.shopsSince(takenAt);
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

  async function lastMovers(limit: number) {
    const read = {
      watchlistId: { $in: await watchlists.distinct('_id') },
      latest: { $ne: null },
      review: null,
    };
    const first = (changed: object | 0, order: 1 | -1) =>
      findAll(
        watches,
        { ...read, 'keys.changed': changed },
        {
          projection: { shop: 1, label: 1, latest: 1, lastChange: 1 },
          sort: { 'keys.changed': order, _id: order },
          hint: { watchlistId: 1, 'keys.changed': 1, _id: 1 },
          limit,
        },
      );
    const moved = await first({ $gt: 0 }, -1);
    return moved.length < limit ? [...moved, ...(await first(0, 1))].slice(0, limit) : moved;
  }

  return {
    async take(now, { shopRate, movers }) {
      const last: Partial<Taken> = (await meta.findOne({ _id: 'census' })) ?? {};
      const changed = await changedShops(now, last);
      const [statuses] = await Promise.all([
        countStatuses(now),
        countShops(collections, changed, { now, shopRate }),
      ]);
      const census: Omit<Taken, '_id'> = {
        takenAt: now,
        recountedAt: (changed && last.recountedAt) ?? now,
        statuses,
        pendingDeliveries: await countPending(),
        disabledWebhooks: await webhooks.countDocuments({ disabledAt: { $ne: null } }),
        doubtfulWatches: await watches.countDocuments(DOUBTFUL, {
          hint: { shop: 1, _id: 1, 'review.since': 1 },
        }),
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
    shops: (paging, onlyOverloaded, among) =>
      listById(
        shopLoads,
        { ...(onlyOverloaded && OVERLOADED), ...(among && { _id: { $in: among } }) },
        paging,
        'oldest-first',
      ),
  };
}
