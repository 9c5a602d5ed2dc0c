import type { HistoryRow } from '#features/events';
import { pastRowsOf, SAME_TIME_MS } from '../past-rows.js';
import type { PastPrice } from '../sheet/wishes.js';
import type { Run } from './run.js';

interface Owner {
  ownerId: string | undefined;
  row: number;
  past?: PastPrice[];
}

/** Writes past prices into the history of watches or products, and causes no event. Returns each one's imported history. */
export async function importPast({ store, tally, dryRun }: Run, all: Owner[], watchlistId: string) {
  const timelines = new Map<string, ReturnType<typeof pastRowsOf>['timeline']>();
  const owners = all.flatMap(({ ownerId, row, past }) =>
    ownerId && past?.[0] ? { ownerId, row, past } : [],
  );
  if (owners.length === 0) return timelines;
  const lastMs = owners.flatMap(({ past }) => past).reduce((last, [atMs]) => Math.max(last, atMs), 0);
  const stored = await store.history.until(
    owners.map(({ ownerId }) => ownerId),
    new Date(lastMs + SAME_TIME_MS),
  );

  const written: HistoryRow[][] = [];
  for (const { ownerId, row, past } of owners) {
    const { created, updated, prolonged, overtaken, timeline } = pastRowsOf(
      ownerId,
      past,
      stored.get(ownerId) ?? [],
    );
    const { history } = tally.counts;
    history.created += created.length;
    history.updated += updated.length;
    history.unchanged += Math.max(0, past.length - created.length - updated.length);
    if (overtaken > 0)
      tally.note(
        'Prices from a time for which pricewatch has its own were passed over, for what is first named in',
        row,
      );
    written.push(created, updated, prolonged);
    if (timeline.rows.length > 0 && !dryRun) timelines.set(ownerId, timeline);
  }
  if (dryRun || written.flat().length === 0) return timelines;
  await store.history.put(written.flat());
  await store.records.requestRebuild(watchlistId, new Date(0));
  return timelines;
}
