import type { Collections } from './collections.js';
import { findAll, slicesOf } from './documents.js';
import { type TextBlock, type TextRow, textBlockOf } from './text-block.js';
import { type Matches, type TextCopy, textCopyOf } from './text-copy.js';
import { JOURNAL_MS, type WatchJournal } from './watch-journal.js';

/** MongoDB searches fewer watches than this in a twentieth of a second. */
const MIN_WATCHES = 25_000;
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

  async function load(watchlistId: string): Promise<void> {
    const madeAt = now();
    if ((await watches.countDocuments({ watchlistId }, { limit: minWatches })) < minWatches)
      return forget(watchlistId);
    const options = { projection, hint: BY_TEXT, sort: { _id: 1 }, batchSize: BLOCK_ROWS } as const;
    const cursor = watches.find({ watchlistId }, options);
    const blocks: TextBlock[] = [];
    for await (const rows of slicesOf(cursor, BLOCK_ROWS, ({ _id, keys }): TextRow => [_id, keys.text]))
      blocks.push(textBlockOf(rows));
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
        // MongoDB answers the searches meanwhile, or tells them why not; the next one tries again.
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

  return {
    renew,

    /** Null while there is no copy that is up to date. */
    async find(watchlistId: string, words: string[]): Promise<Matches | null> {
      const one = held.get(watchlistId);
      if (!one) {
        void renew(watchlistId);
        return null;
      }
      // In turn, or an older answer of MongoDB's could overwrite a newer one.
      const caughtUp = one.turn.then(() => catchUp(watchlistId, one));
      one.turn = caughtUp.catch(() => null);
      const isCurrent = await caughtUp;
      if (!isCurrent || one.copy.changes() > MAX_CHANGES || now().getTime() - one.madeAt.getTime() > RENEW_MS)
        void renew(watchlistId);
      return isCurrent ? one.copy.find(words) : null;
    },
  };
}

export type WatchTexts = ReturnType<typeof createWatchTexts>;
