import { sortableTime, type Watch } from '#watches';
import { batched } from './batch.js';
import type { Collections, LoggedCheck } from './collections.js';
import { idsUnder, insertNew, type Listed, listById, type Paging } from './documents.js';

/** Recent checks, kept by page: a thousand watches of one page share one row. */
export function createCheckLog({ checks }: Collections) {
  return {
    append: batched(async (entries: readonly Omit<LoggedCheck, 'id'>[]) => {
      const rows = entries.map((entry) => ({
        ...entry,
        id: `${entry.pageKey}_${sortableTime(entry.checkedAt)}`,
      }));
      await insertNew(checks, rows);
      return rows;
    }),

    list: ({ id, pageKey }: Watch, paging: Paging): Promise<Listed<LoggedCheck>> =>
      listById(
        checks,
        { ...idsUnder(pageKey), $or: [{ watchIds: { $exists: false } }, { watchIds: id }] },
        paging,
        'newest-first',
      ),
  };
}
