import { type ClaimedLane, type DiscoveryStore, UNFINISHED } from '#features/discovery';
import { newId } from '#features/events';
import type { Collections } from './collections.js';
import { findOne, fromStored, idsUnder, insertNew, listById } from './documents.js';

const isUnfinished = { $in: UNFINISHED };

export function createDiscoveries({
  discoveries,
  findings,
  watches,
  proposals,
}: Collections): DiscoveryStore['discoveries'] {
  const laneId = (id: string, index: number) => `${id}_${String(index).padStart(2, '0')}`;

  async function claim(id: string, index: number): Promise<ClaimedLane | null> {
    const at = (fields: object) =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [`lanes.${index}.${name}`, value]));
    const mine = { status: 'running', runner: newId() };
    const found = await discoveries.findOneAndUpdate(
      { _id: id, ...at({ status: isUnfinished }) },
      { $set: at(mine) },
      { returnDocument: 'after' },
    );
    const lane = found?.lanes[index];
    if (!found || !lane) return null;
    const write = async (update: object) =>
      (await discoveries.updateOne({ _id: id, ...at(mine) }, update)).matchedCount === 1;
    return {
      discovery: fromStored(found),
      lane,
      update: (fields) => write({ $set: at({ runner: mine.runner, ...fields }) }),
      async keep(items, unsaid) {
        const earlier = await findings
          .find(idsUnder(laneId(id, index)), { projection: { url: 1 } })
          .map(({ url }) => url)
          .toArray();
        const known = new Set(earlier);
        const added = items.filter(({ url }) => !known.has(url));
        const { matchedCount } = await discoveries.updateOne(
          { _id: id, ...at({ runner: mine.runner }) },
          { $set: at({ found: earlier.length + added.length, unsaid }) },
        );
        if (matchedCount === 0) return;
        const rows = added.map((item, rank) => ({
          ...item,
          _id: `${laneId(id, index)}_${String(earlier.length + rank).padStart(6, '0')}`,
          shop: lane.shop,
          expiresAt: found.expiresAt,
        }));
        if (rows.length > 0) await findings.insertMany(rows);
      },
    };
  }

  return {
    claim,

    async settledAt(watchlistId, shop, productIds) {
      const filter = { watchlistId, shop, productId: productIds ? { $in: productIds } : { $type: 'string' } };
      const [counted] = await watches
        .aggregate<{ products: number }>([
          { $match: filter },
          {
            $unionWith: {
              coll: proposals.collectionName,
              pipeline: [{ $match: { ...filter, status: 'proposed' } }],
            },
          },
          { $group: { _id: '$productId' } },
          { $count: 'products' },
        ])
        .toArray();
      return counted?.products ?? 0;
    },

    insert: (discovery) => insertNew(discoveries, [discovery]),
    get: (id) => findOne(discoveries, { _id: id }),
    list: (watchlistId, paging) => listById(discoveries, { watchlistId }, paging, 'newest-first'),

    async unfinishedLanes() {
      const found = await discoveries
        .find({ 'lanes.status': isUnfinished }, { projection: { 'lanes.status': 1 } })
        .toArray();
      return found.flatMap(({ _id: id, lanes }) =>
        lanes.flatMap(({ status }, index) => (UNFINISHED.includes(status) ? { id, index } : [])),
      );
    },

    async cancel(id, cancelledAt) {
      await discoveries.updateOne(
        { _id: id, 'lanes.status': isUnfinished },
        { $set: { 'lanes.$[lane].status': 'cancelled', cancelledAt } },
        { arrayFilters: [{ 'lane.status': isUnfinished }] },
      );
    },

    findings: (id, paging, ids) =>
      listById(findings, { _id: { ...idsUnder(id)._id, ...(ids && { $in: ids }) } }, paging, 'oldest-first'),
  };
}
