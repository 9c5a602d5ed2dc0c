import { newId } from '#features/events';
import type { Watch } from '#features/watches';
import type { Collections } from './collections.js';
import type { Write } from './commit.js';
import { EXPENDABLE } from './documents.js';

const HOUR_MS = 3_600_000;
/** How far back the journal can be asked. */
export const JOURNAL_MS = 24 * HOUR_MS;
/** A write that was never reported done may still be under way for this long. */
const LONGEST_WRITE_MS = 300_000;
/** More than two processes' readings of MongoDB's clock differ by. */
const CLOCK_MARGIN_MS = 1000;

export interface JournalEntry {
  _id: string;
  /** The watches that came, went or got another text, and their lists. */
  watchIds: string[];
  watchlistIds: string[];
  /** Those whose pages or intervals changed. */
  shops: string[];
  endsAt: Date;
  expiresAt: Date;
}

export type Placed = Pick<Watch, 'id' | 'watchlistId' | 'shop'>;

const changesText = ({ before, after }: Write<Watch>) =>
  before.url !== after.url ||
  before.label !== after.label ||
  before.latest?.title !== after.latest?.title ||
  before.latest?.sku !== after.latest?.sku;

const changesLoad = ({ before, after }: Write<Watch>) =>
  before.pageKey !== after.pageKey || before.gapMs !== after.gapMs;

/**
 * Tells the search and the census where to look again. An entry is stored before its write, so no crash hides a
 * change, and holds no values, so it does no harm if the write never happens. An ordinary check makes none.
 */
export function createWatchJournal({ watchJournal }: Collections, now: () => Date) {
  async function noting<Result>(texts: Placed[], loads: Placed[], write: () => Promise<Result>) {
    if (texts.length + loads.length === 0) return write();
    const [_id, startMs] = [newId(), now().getTime()];
    const entry = {
      _id,
      watchIds: texts.map(({ id }) => id),
      watchlistIds: [...new Set(texts.map(({ watchlistId }) => watchlistId))],
      shops: [...new Set(loads.map(({ shop }) => shop))],
      endsAt: new Date(startMs + LONGEST_WRITE_MS),
      expiresAt: new Date(startMs + JOURNAL_MS + HOUR_MS),
    };
    // MongoDB keeps writes in order, so this is on the disk once the write is.
    await watchJournal.insertOne(entry, EXPENDABLE);
    const result = await write();
    // If this is lost, the entry only stays open for longer.
    await watchJournal.updateOne({ _id }, { $set: { endsAt: now() } }, EXPENDABLE).catch(() => null);
    return result;
  }

  const since = (time: Date) => ({ endsAt: { $gte: new Date(time.getTime() - CLOCK_MARGIN_MS) } });

  return {
    addingOrRemoving: <Result>(watches: Placed[], write: () => Promise<Result>) =>
      noting(watches, watches, write),

    changing: <Result>(writes: readonly Write<Watch>[], write: () => Promise<Result>) =>
      noting(
        writes.filter(changesText).map(({ after }) => after),
        writes.filter(changesLoad).flatMap(({ before, after }) => [before, after]),
        write,
      ),

    shopsSince: (time: Date) => watchJournal.distinct('shops', since(time)),

    /** It may name watches of other lists too. Null if there are more than `limit`. */
    async watchIdsSince(time: Date, watchlistId: string, limit: number): Promise<string[] | null> {
      const ids = new Set<string>();
      const filter = { ...since(time), watchlistIds: watchlistId };
      for await (const { watchIds } of watchJournal.find(filter, { projection: { watchIds: 1 } })) {
        for (const id of watchIds) ids.add(id);
        if (ids.size > limit) return null;
      }
      return [...ids];
    },
  };
}

export type WatchJournal = ReturnType<typeof createWatchJournal>;
