import type { Misreading } from '#features/events';
import type { ReportStore } from '#features/reports';
import { misreadStretches } from '#features/watches';
import type { Collections } from './collections.js';
import { idsUnder, listById } from './documents.js';

export function createHistory({ history }: Collections): ReportStore['history'] {
  return {
    ofOwners: (ids, paging) =>
      listById(history, { $or: ids.map(idsUnder), misread: { $ne: true } }, paging, 'oldest-first'),
  };
}

/** Matches the events that told of a watch's price. */
export const priceEventsOf = ({ watchId, productId }: Pick<Misreading, 'watchId' | 'productId'>) => ({
  $or: [{ watchId, type: /^price\./ }, ...(productId ? [{ productId, 'data.watchId': watchId }] : [])],
});

/** Brings the marks on a watch's history and events in line with its corrections. It may run twice. */
export async function markMisread({ history, events }: Collections, misreading: Misreading): Promise<void> {
  const rowsIn = ($gte: Date, $lt: Date) => ({ ...idsUnder(misreading.watchId), observedAt: { $gte, $lt } });
  const eventsIn = (since: Date, until: Date) => ({
    ...priceEventsOf(misreading),
    'data.observedAt': { $gte: since.toISOString(), $lt: until.toISOString() },
  });
  const rows = await history.find(idsUnder(misreading.watchId), { sort: { _id: 1 } }).toArray();
  for (const { since, from, until } of misreadStretches(rows, misreading))
    await Promise.all([
      history.updateMany(rowsIn(since, from), { $unset: { misread: true, correctedAt: true } }),
      events.updateMany(eventsIn(since, from), { $unset: { correctedAt: true } }),
      history.updateMany(rowsIn(from, until), { $set: { misread: true, correctedAt: until } }),
      events.updateMany(eventsIn(from, until), { $set: { correctedAt: until } }),
    ]);
}
