import { shopOf } from '#base/urls';
import type { Touch } from '#features/access';
import type { HistoryRow } from '#features/events';
import { pastRowsOf, SAME_TIME_MS } from '../past-rows.js';
import type { PastPrice } from '../sheet/wishes.js';
import type { Run } from './run.js';

interface Owner {
  ownerId: string | undefined;
  row: number;
  /** Only a watch has one. */
  url?: string;
  sku?: string | null;
  past?: PastPrice[];
}

/** Writes past prices into the history of watches or products, and causes no event. Returns each one's imported history. */
export async function importPast({ store, tally, dryRun }: Run, all: Owner[], watchlistId: string) {
  const timelines = new Map<string, ReturnType<typeof pastRowsOf>['timeline']>();
  const owners = all.flatMap(({ ownerId, row, past, url, sku }) =>
    ownerId && past?.[0] ? { ownerId, row, past, url, sku } : [],
  );
  if (owners.length === 0) return timelines;
  const lastMs = owners.flatMap(({ past }) => past).reduce((last, [atMs]) => Math.max(last, atMs), 0);
  const stored = await store.history.until(
    owners.map(({ ownerId }) => ownerId),
    new Date(lastMs + SAME_TIME_MS),
  );

  const written: HistoryRow[][] = [];
  const touches: (Touch & { rowId: string })[] = [];
  for (const { ownerId, row, past, url, sku } of owners) {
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
    const first = created[0] ?? updated[0];
    if (first) {
      const changes = [{ field: 'pastPrices', from: null, to: created.length + updated.length }];
      const [type, name] = url ? ['watch', shopOf(url)] : ['product', sku ?? null];
      touches.push({ type, id: ownerId, name, watchlistId, changes, rowId: first.id });
    }
    if (timeline.rows.length > 0 && !dryRun) timelines.set(ownerId, timeline);
  }
  if (dryRun || written.flat().length === 0) return timelines;
  await store.audit.withHistory(touches, () => store.history.put(written.flat()));
  await store.records.requestRebuild(watchlistId, new Date(0));
  return timelines;
}
