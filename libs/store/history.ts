import type { Misreading } from '#features/events';
import type { ReportStore } from '#features/reports';
import { isSamePrice } from '#reading/model';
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

/** Marks the history rows that a correction has shown to be wrong, and their events. It may run twice. */
export async function markMisread({ history, events }: Collections, misreading: Misreading): Promise<void> {
  const { watchId, since, until, right } = misreading;
  const before = { ...idsUnder(watchId), observedAt: { $gte: since, $lt: until } };
  const rows = await history.find(before, { sort: { _id: -1 } }).toArray();
  const lastRight = rows.findIndex((row) => isSamePrice(row, right));
  const wrong = rows.slice(0, lastRight < 0 ? rows.length : lastRight);
  const from = wrong.at(-1)?.observedAt ?? until;
  await history.updateMany(
    { _id: { $in: wrong.map(({ _id }) => _id) } },
    { $set: { misread: true, correctedAt: until } },
  );
  await events.updateMany(
    {
      ...priceEventsOf(misreading),
      'data.observedAt': { $gte: from.toISOString(), $lt: until.toISOString() },
    },
    { $set: { correctedAt: until } },
  );
  if (lastRight >= 0) return;

  // Back at the price from before the last correction: that was the mistake, and its marks go.
  const marked = { ...idsUnder(watchId), correctedAt: since };
  const last = await history.findOne(marked, { sort: { _id: -1 } });
  if (!last || !isSamePrice(last, right)) return;
  await events.updateMany(
    { ...priceEventsOf(misreading), correctedAt: since },
    { $unset: { correctedAt: true } },
  );
  await history.updateMany(marked, { $unset: { misread: true, correctedAt: true } });
}
