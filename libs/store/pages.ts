import type { PageRecord, PageRecords } from '#lookup';
import { batched, batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { duplicatesOf } from './documents.js';

/** A page's record is dropped `keepMs` after its last reading. */
export function createPages({ pages }: Collections, keepMs: number): PageRecords {
  const put = batched(async (entries: readonly { key: string; record: PageRecord }[]) => {
    const operations = entries.map(({ key, record }) => ({
      replaceOne: {
        filter: { _id: key, 'reading.observedAt': { $lte: record.reading.observedAt } },
        replacement: { ...record, expiresAt: new Date(record.storedAt.getTime() + keepMs) },
        upsert: true,
      },
    }));
    // Where a later reading is stored, the filter misses and the upsert meets that record's id.
    await duplicatesOf(pages.bulkWrite(operations, { ordered: false }));
    return entries.map(() => undefined);
  });

  return { get: batchedFind(pages), put: (key, record) => put({ key, record }) };
}
