import { futureFrom } from '#base/schedule';
import type { LessonRecords, PageRecord, PageRecords, StylesheetRecords } from '#reading/lookup';
import { batched, batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { duplicatesOf } from './documents.js';

// The chosen amount comes first, and the discarded ones last.
const CANDIDATES_KEPT = 30;

/** A page's record is dropped `keepMs` after its last reading. */
export function createPages({ pages, explanations }: Collections, keepMs: number): PageRecords {
  const put = batched(async (entries: readonly { key: string; record: PageRecord }[]) => {
    const operations = entries.map(({ key, record }) => ({
      replaceOne: {
        filter: {
          _id: key,
          $or: [
            { 'reading.observedAt': { $lte: record.reading.observedAt } },
            { storedAt: { $gt: futureFrom(record.storedAt) } },
          ],
        },
        replacement: { ...record, expiresAt: new Date(record.storedAt.getTime() + keepMs) },
        upsert: true,
      },
    }));
    // Where a later reading is stored, the filter misses and the upsert meets that record's id.
    await duplicatesOf(pages.bulkWrite(operations, { ordered: false }));
    return entries.map(() => undefined);
  });

  return {
    get: batchedFind(pages),
    put: (key, record) => put({ key, record }),
    async putExplanation(key, { reason, candidates, fields }, observedAt) {
      const expiresAt = new Date(observedAt.getTime() + keepMs);
      const kept = {
        reason,
        candidates: candidates.slice(0, CANDIDATES_KEPT),
        fields,
        observedAt,
        expiresAt,
      };
      await explanations.replaceOne({ _id: key }, kept, { upsert: true });
    },
    getExplanation: (key) => explanations.findOne({ _id: key }),
  };
}

export const createStylesheets = ({ stylesheets }: Collections): StylesheetRecords => ({
  get: async (key, now) => (await stylesheets.findOne({ _id: key, expiresAt: { $gt: now } }))?.rules ?? null,
  async put(key, rules, expiresAt) {
    await stylesheets.replaceOne({ _id: key }, { rules, expiresAt }, { upsert: true });
  },
});

export const createShopLessons = ({ shopLessons }: Collections): LessonRecords => ({
  get: (key, now) => shopLessons.findOne({ _id: key, expiresAt: { $gt: now } }),
  async put(key, { forms, trueMarkup }, expiresAt) {
    await shopLessons.replaceOne({ _id: key }, { forms, trueMarkup, expiresAt }, { upsert: true });
  },
});
