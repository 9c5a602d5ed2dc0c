import { DAY_MS } from '#base/schedule';
import type { CatalogueStore } from '#features/catalogue';
import { type HistoryRow, type Misreading, sortableTime } from '#features/events';
import type { ReportStore } from '#features/reports';
import { misreadStretches } from '#features/watches';
import type { Collections } from './collections.js';
import { findAll, idsUnder, insertNew, listById, toStored } from './documents.js';
import { requestRebuild } from './records.js';

const LOOK_BACK_MS = 14 * DAY_MS;

/** Matches the changes of price and stock. */
export const OF_PRICES = { onlyFacts: { $ne: true } } as const;

export function createHistory({ history }: Collections): ReportStore['history'] & CatalogueStore['history'] {
  return {
    async until(ids, time) {
      const byOwner = new Map<string, HistoryRow[]>(ids.map((id) => [id, []]));
      const filter = {
        $or: ids.map(idsUnder),
        $and: [{ $or: [{ imported: true as const }, { observedAt: { $lte: time } }] }],
      };
      for (const row of await findAll(history, filter, { sort: { _id: 1 }, projection: { facts: 0 } }))
        byOwner.get(row.watchId)?.push(row);
      return byOwner;
    },

    async put(rows) {
      const added = new Set(await insertNew(history, rows));
      for (const row of rows)
        if (!added.has(row)) await history.replaceOne({ _id: row.id, imported: true }, toStored(row));
    },

    async during(ids, from, until) {
      const byOwner = new Map<string, HistoryRow[]>(ids.map((id) => [id, []]));
      const after = (time: Date) => sortableTime(new Date(Math.max(0, time.getTime())));
      const read = (owners: string[], start: string, end: string) =>
        owners.length === 0
          ? []
          : findAll(
              history,
              {
                $or: owners.map((id) => ({ _id: { $gte: `${id}_${start}`, $lt: `${id}_${end}` } })),
                misread: { $ne: true },
              },
              { sort: { _id: 1 } },
            );
      // Most have a row shortly before the period. The others change seldom, so their whole past is short.
      const start = after(new Date(from.getTime() - LOOK_BACK_MS));
      for (const row of await read(ids, start, after(new Date(until.getTime() + 1))))
        byOwner.get(row.watchId)?.push(row);
      const unbegun = ids.filter((id) => (byOwner.get(id)?.[0]?.observedAt ?? until) >= from);
      const earlier = new Map((await read(unbegun, '', start)).map((row) => [row.watchId, row]));
      for (const [id, row] of earlier) byOwner.get(id)?.unshift(row);
      return byOwner;
    },

    ofOwners: (ids, paging) =>
      listById(
        history,
        { $or: ids.map(idsUnder), misread: { $ne: true }, ...OF_PRICES },
        paging,
        'oldest-first',
      ),
  };
}

/** Matches the events that told of a watch's price. */
export const priceEventsOf = ({ watchId, productId }: Pick<Misreading, 'watchId' | 'productId'>) => ({
  $or: [{ watchId, type: /^price\./ }, ...(productId ? [{ productId, 'data.watchId': watchId }] : [])],
});

/** Brings the marks on a watch's history and events in line with its corrections. It may run twice. */
export async function markMisread(collections: Collections, misreading: Misreading): Promise<void> {
  const { history, events, violations, products } = collections;
  const { watchId, productId, isOwn } = misreading;
  const rows = await history.find(idsUnder(watchId), { sort: { _id: 1 } }).toArray();
  for (const { since, from, until } of misreadStretches(rows, misreading)) {
    const [spell, wrong] = [since, from].map(($gte) => ({ $gte, $lt: until }));
    const mark = async (ofRows: object, ofEvents: object, wrongRows: object, wrongEvents: object) => {
      // Only its own marks: an undercut can rest on a competitor's misread price as well as on ours.
      await history.updateMany(
        { ...ofRows, observedAt: spell, $nor: [wrongRows] },
        { $unset: { misread: true, correctedAt: true } },
      );
      await events.updateMany(
        { ...ofEvents, correctedAt: until, $nor: [wrongEvents] },
        { $unset: { correctedAt: true } },
      );
      await history.updateMany({ ...ofRows, ...wrongRows }, { $set: { misread: true, correctedAt: until } });
      await events.updateMany({ ...ofEvents, ...wrongEvents }, { $set: { correctedAt: until } });
    };
    const read = { $gte: from.toISOString(), $lt: until.toISOString() };
    await mark(
      idsUnder(watchId),
      priceEventsOf(misreading),
      { observedAt: wrong },
      { 'data.observedAt': read },
    );
    const ofWatch = { productId: productId ?? '', watchId };
    await violations.updateMany({ ...ofWatch, correctedAt: until }, { $unset: { correctedAt: true } });
    await violations.updateMany({ ...ofWatch, startedAt: wrong }, { $set: { correctedAt: until } });
    if (!isOwn || !productId) continue;
    const $in = rows
      .filter(({ observedAt }) => observedAt >= from && observedAt < until)
      .map(({ price }) => price);
    await mark(
      idsUnder(productId),
      { productId, type: 'product.undercut' },
      { observedAt: wrong, price: { $in } },
      { timestamp: wrong, 'data.ownPrice': { $in } },
    );
  }
  const [first] = misreading.spells;
  const product = first && productId && (await products.findOne({ _id: productId }));
  if (product) await requestRebuild(collections, product.watchlistId, first.since);
}
