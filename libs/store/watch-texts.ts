import type { Collections } from './collections.js';
import { findAll, grouped } from './documents.js';
import { type TextBlock, textBlockOf } from './text-block.js';
import { type Matches, type TextCopy, textCopyOf } from './text-copy.js';
import { JOURNAL_MS, type WatchJournal } from './watch-journal.js';

/** MongoDB searches fewer watches than this within a tenth of a second. */
const MIN_WATCHES = 5000;
/** One read must fit a document. */
const READ_ROWS = 2000;
/** Node keeps a string of over a megabyte outside the heap. */
const BLOCK_ROWS = 10_000;
/** Beyond so many changes, a copy is better made anew. */
const MAX_CHANGES = 50_000;
/** A copy is also made anew at this age, which heals what went past the journal, such as a restore. */
const RENEW_MS = 3_600_000;

export const BY_TEXT = { watchlistId: 1, _id: 1, 'keys.text': 1 } as const;
const projection = { 'keys.text': 1 };

interface Held {
  copy: TextCopy;
  madeAt: Date;
  /** It has every change from before this time. */
  asOf: Date;
  /** Ends when the search before has. */
  turn: Promise<unknown>;
  expiry: NodeJS.Timeout;
}

/**
 * No index of MongoDB's finds a part of a word, or counts half a million matches in time. So a process that is asked
 * to search a large list copies its texts, and brings the copy up to date before each search.
 */
export function createWatchTexts(
  { watches }: Collections,
  journal: WatchJournal,
  now: () => Date,
  minWatches = MIN_WATCHES,
) {
  const held = new Map<string, Held>();
  const loading = new Map<string, Promise<void>>();

  function forget(watchlistId: string) {
    clearTimeout(held.get(watchlistId)?.expiry);
    held.delete(watchlistId);
  }

  /** As arrays, which the driver reads in half the time of as many documents. */
  async function readBlock(watchlistId: string, after: string) {
    const rows = { ids: [] as string[], texts: [] as string[] };
    while (rows.ids.length < BLOCK_ROWS) {
      const pipeline = [
        { $match: { watchlistId, _id: { $gt: rows.ids.at(-1) ?? after } } },
        { $sort: { _id: 1 } },
        { $limit: READ_ROWS },
        { $group: { _id: null, ids: { $push: '$_id' }, texts: { $push: '$keys.text' } } },
      ];
      const [more] = await grouped<typeof rows>(watches, pipeline, { hint: BY_TEXT });
      if (!more) break;
      rows.ids.push(...more.ids);
      rows.texts.push(...more.texts);
    }
    return rows;
  }

  async function load(watchlistId: string): Promise<void> {
    const madeAt = now();
    if ((await watches.countDocuments({ watchlistId }, { limit: minWatches })) < minWatches)
      return forget(watchlistId);
    const blocks: TextBlock[] = [];
    for (let after = ''; ; ) {
      const rows = await readBlock(watchlistId, after);
      if (rows.ids.length === 0) break;
      blocks.push(textBlockOf(rows));
      after = rows.ids.at(-1) ?? after;
    }
    forget(watchlistId);
    const expiry = setTimeout(forget, JOURNAL_MS, watchlistId).unref();
    held.set(watchlistId, {
      copy: textCopyOf(blocks),
      madeAt,
      asOf: madeAt,
      turn: Promise.resolve(),
      expiry,
    });
  }

  function renew(watchlistId: string): Promise<void> {
    const running =
      loading.get(watchlistId) ??
      load(watchlistId)
        // MongoDB then answers the search, or tells it why not; the next one tries again.
        .catch(() => undefined)
        .finally(() => loading.delete(watchlistId));
    loading.set(watchlistId, running);
    return running;
  }

  /** False if the journal cannot bring it up to date. */
  async function catchUp(watchlistId: string, one: Held): Promise<boolean> {
    const asOf = now();
    const behindMs = asOf.getTime() - one.asOf.getTime();
    if (behindMs < 0 || behindMs > JOURNAL_MS) return false;
    const ids = await journal.watchIdsSince(one.asOf, watchlistId, MAX_CHANGES);
    if (!ids) return false;
    const filter = { watchlistId, _id: { $in: ids } };
    const found = ids.length === 0 ? [] : await findAll(watches, filter, { projection, hint: BY_TEXT });
    const texts = new Map(found.map(({ id, keys }) => [id, keys.text]));
    for (const id of ids) one.copy.set(id, texts.get(id));
    one.asOf = asOf;
    return true;
  }

  /** Null if there is none that the journal can bring up to date. */
  async function currentCopy(watchlistId: string): Promise<TextCopy | null> {
    const one = held.get(watchlistId);
    if (!one) return null;
    // In turn, or an older answer of MongoDB's could overwrite a newer one.
    const caughtUp = one.turn.then(() => catchUp(watchlistId, one));
    one.turn = caughtUp.catch(() => null);
    if (!(await caughtUp)) return null;
    if (one.copy.changes() > MAX_CHANGES || now().getTime() - one.madeAt.getTime() > RENEW_MS)
      void renew(watchlistId);
    return one.copy;
  }

  return {
    /** Null if the list is left to MongoDB. The first search waits for the copy, which reads no more than it would. */
    async find(watchlistId: string, words: string[]): Promise<Matches | null> {
      const copy =
        (await currentCopy(watchlistId)) ?? (await renew(watchlistId).then(() => currentCopy(watchlistId)));
      return copy?.find(words) ?? null;
    },
  };
}

export type WatchTexts = ReturnType<typeof createWatchTexts>;
