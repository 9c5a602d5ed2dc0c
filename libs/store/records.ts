import { hash, randomUUID } from 'node:crypto';
import type { Collection } from 'mongodb';
import { fold } from '#base/text';
import { sortableTime } from '#features/events';
import {
  type GroupDay,
  MAX_GROUPS_A_DAY,
  MOVE_SUMS,
  type MoveDay,
  type Period,
  type ReportStore,
} from '#features/reports';
import type { Collections } from './collections.js';
import { countIf, idsUnder, insertNew, listById } from './documents.js';
import { filterOf } from './product-search.js';

const nameOf = (key: string | null) => (key === null ? 'none' : hash('sha1', fold(key)).slice(0, 16));
const groupId = (watchlistId: string, { by, key, day }: Pick<GroupDay, 'by' | 'key' | 'day'>) =>
  `${watchlistId}_${by}_${nameOf(key)}_${day}`;
const during = ({ from, to }: Period) => ({ $gte: from, $lte: to });

async function putAll<T extends { _id: string }>(collection: Collection<T>, documents: T[]) {
  const writes = documents.map((one) => ({
    replaceOne: { filter: { _id: one._id }, replacement: one, upsert: true },
  }));
  if (writes.length > 0) await collection.bulkWrite(writes as never, { ordered: false });
}

/** Makes these the only documents that match, without a moment in which one of them is missing. */
async function replaceAll<T extends { _id: string }>(
  collection: Collection<T>,
  filter: object,
  documents: T[],
) {
  await putAll(collection, documents);
  await collection.deleteMany({
    $and: [filter, { _id: { $nin: documents.map(({ _id }) => _id) } }],
  } as never);
}

const largest = (key: unknown, index: string, isCheapest: object) => [
  { $group: { _id: key, products: { $sum: 1 }, indexSum: { $sum: index }, cheapest: countIf(isCheapest) } },
  { $sort: { products: -1, _id: 1 } },
  { $limit: MAX_GROUPS_A_DAY },
];
const ofWhole = (key: string | null) => largest(key, '$standing.index', { $not: '$standing.isUndercut' });
const GROUPS = {
  all: ofWhole(null),
  brand: ofWhole('$brand'),
  category: ofWhole('$category'),
  competitor: [
    { $unwind: '$standing.against' },
    ...largest('$standing.against.shop', '$standing.against.index', {
      $lte: ['$standing.against.index', 100],
    }),
  ],
};

export const requestRebuild = async ({ records }: Collections, _id: string, since: Date) =>
  void (await records.updateOne(
    { _id },
    { $min: { rebuildSince: since }, $inc: { requests: 1 } },
    { upsert: true },
  ));

export function createRecords(collections: Collections): ReportStore['records'] {
  const { records, groupDays, moveDays, products, watches } = collections;
  const daysOf: ReportStore['records']['daysOf'] = (watchlistId, by, key, { from, to }) => {
    const [$gte, $lte] = [from, to].map((day) => groupId(watchlistId, { by, key, day }));
    return groupDays.find({ _id: { $gte, $lte } }, { sort: { _id: 1 }, batchSize: 10_000 }).toArray();
  };

  return {
    lastDay: async (_id) => (await records.findOne({ _id }))?.lastDay ?? null,
    setLastDay: async (_id, lastDay) =>
      void (await records.updateOne({ _id }, { $set: { lastDay } }, { upsert: true })),
    requestRebuild: (watchlistId, since) => requestRebuild(collections, watchlistId, since),
    toRebuild: () =>
      records
        .find({ rebuildSince: { $exists: true } })
        .map(({ _id, rebuildSince = new Date(0), requests }) => ({
          watchlistId: _id,
          since: rebuildSince,
          done: () => records.updateOne({ _id, requests }, { $unset: { rebuildSince: true } }),
        }))
        .toArray(),

    async noteStandings(watchlistId, day) {
      type Summed = Record<GroupDay['by'], (GroupDay & { _id: string | null })[]>;
      const summed = await products
        .aggregate<Summed>([
          { $match: { ...filterOf({ watchlistId }), 'standing.index': { $gt: 0 } } },
          { $project: { brand: 1, category: 1, standing: { index: 1, isUndercut: 1, against: 1 } } },
          { $facet: GROUPS },
        ])
        .next();
      // A name in another case is the same group, under its commonest spelling.
      const documents = new Map<string, GroupDay & { _id: string; watchlistId: string }>();
      for (const [by, groups] of Object.entries(summed ?? {}))
        for (const { _id: key, products, indexSum, cheapest } of groups) {
          const group = { by: by as GroupDay['by'], key, day };
          const _id = groupId(watchlistId, group);
          const sums = documents.get(_id) ?? {
            ...group,
            _id,
            watchlistId,
            products: 0,
            indexSum: 0,
            cheapest: 0,
          };
          sums.products += products;
          sums.indexSum += indexSum;
          sums.cheapest += cheapest;
          documents.set(_id, sums);
        }
      await replaceAll(groupDays, { watchlistId, by: { $in: Object.keys(GROUPS) }, day }, [
        ...documents.values(),
      ]);
      return summed?.all[0]?.products ?? 0;
    },

    async replaceRebuilt(watchlistId, period, groups) {
      const ofPeriod = {
        watchlistId,
        by: { $in: Object.keys(GROUPS) as GroupDay['by'][] },
        day: during(period),
      };
      const noted = new Set(
        await groupDays.distinct('day', { ...ofPeriod, by: 'all', isRebuilt: { $exists: false } }),
      );
      // The old days go last, so that a report is never without them.
      const marks = { watchlistId, isRebuilt: true as const, run: randomUUID() };
      for (const days of groups)
        await putAll(
          groupDays,
          days
            .filter(({ day }) => !noted.has(day))
            .map((one) => ({ ...one, ...marks, _id: groupId(watchlistId, one) })),
        );
      await groupDays.deleteMany({ ...ofPeriod, isRebuilt: true, run: { $ne: marks.run } });
    },

    async largestGroups(watchlistId, by, period) {
      const last = await groupDays.findOne({ watchlistId, by, day: during(period) }, { sort: { day: -1 } });
      const groups =
        last && groupDays.find({ watchlistId, by, day: last.day }, { sort: { products: -1, key: 1 } });
      return ((await groups?.toArray()) ?? []).map(({ key }) => key);
    },

    daysOf,

    async *allDays(watchlistId, { by, key }, period) {
      if (key !== undefined) return yield await daysOf(watchlistId, by, key, period);
      const cursor = groupDays.find(
        { watchlistId, by, day: during(period) },
        { sort: { day: 1 }, batchSize: 2000 },
      );
      try {
        while (await cursor.hasNext()) yield cursor.readBufferedDocuments();
      } finally {
        await cursor.close();
      }
    },

    async movedSince(watchlistId, since) {
      const only = (field: string) => ({ projection: { [field]: 1 }, batchSize: 10_000 });
      const [theirs, ours] = await Promise.all([
        watches.find({ watchlistId, 'keys.changed': { $gte: since.getTime() } }, only('productId')).toArray(),
        products.find({ watchlistId, pricedAt: { $gte: since } }, only('_id')).toArray(),
      ]);
      return [
        ...new Set([...theirs.flatMap(({ productId }) => productId ?? []), ...ours.map(({ _id }) => _id)]),
      ];
    },

    async replaceMoves(watchlistId, period, days) {
      const byDay = new Map<string, MoveDay[]>();
      for (const one of days) byDay.set(one.day, [...(byDay.get(one.day) ?? []), one]);
      for (const [day, moves] of byDay) {
        const documents = moves.map((one) => ({
          ...one,
          _id: `${watchlistId}_${day}_${nameOf(one.shop)}`,
          watchlistId,
        }));
        await replaceAll(moveDays, idsUnder(`${watchlistId}_${day}`), documents);
      }
      await moveDays.deleteMany({ ...movesOf(watchlistId, period), day: { $nin: [...byDay.keys()] } });
    },

    moveSums: (watchlistId, period, shop) =>
      moveDays
        .aggregate<MoveDay>([
          { $match: { ...movesOf(watchlistId, period), ...(shop !== undefined && { shop }) } },
          {
            $group: {
              _id: '$shop',
              ...Object.fromEntries(MOVE_SUMS.map((name) => [name, { $sum: `$${name}` }])),
            },
          },
          { $set: { shop: '$_id' } },
          { $sort: { led: -1, cuts: -1, shop: 1 } },
        ])
        .toArray(),

    competitorShops: async (watchlistId) =>
      (await watches.distinct('shop', { watchlistId, own: false, productId: { $ne: null } })).sort(),
  };
}

const movesOf = (watchlistId: string, { from, to }: Period) => ({
  _id: { $gt: `${watchlistId}_${from}`, $lt: `${watchlistId}_${to}~` },
});

export function createCuts({ cuts }: Collections): ReportStore['cuts'] {
  const idAt = (watchlistId: string, at: Date) => `${watchlistId}_${sortableTime(at)}`;
  return {
    put: (watchlistId, marks) =>
      insertNew(
        cuts,
        marks.map((mark) => ({ ...mark, id: `${idAt(watchlistId, mark.at)}${mark.rowId}`, watchlistId })),
      ),

    list({ watchlistId, period: { start, end }, productIds }, paging) {
      const filter = {
        _id: { $gte: idAt(watchlistId, start), $lt: idAt(watchlistId, end) },
        ...(productIds && { productId: { $in: productIds } }),
      };
      return listById(cuts, filter, paging, 'newest-first');
    },
  };
}
