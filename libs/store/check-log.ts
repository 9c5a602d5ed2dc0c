import { mapListed } from '#base/paging';
import { sortableTime } from '#features/events';
import type { LoggedCheck, WatchStore } from '#features/watches';
import { batched } from './batch.js';
import type { Collections } from './collections.js';
import { idsUnder, insertNew, listById } from './documents.js';

/** Recent checks, kept by page: a thousand watches of one page share one row. */
export function createCheckLog({ checks }: Collections): WatchStore['checkLog'] {
  return {
    append: batched(async (entries: readonly Omit<LoggedCheck, 'id'>[]) => {
      const rows = entries.map((entry) => ({
        ...entry,
        id: `${entry.pageKey}_${sortableTime(entry.checkedAt)}`,
      }));
      await insertNew(checks, rows);
      return rows;
    }),

    list: ({ id, pageKey }, paging) =>
      listById(
        checks,
        { ...idsUnder(pageKey), $or: [{ watchIds: { $exists: false } }, { watchIds: id }] },
        paging,
        'newest-first',
      ).then((listed) => mapListed(listed, (check) => ({ ...check, ...check.variants?.[id] }))),
  };
}
