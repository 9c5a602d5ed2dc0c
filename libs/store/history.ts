import type { HistoryRow } from '#watches';
import type { Collections } from './collections.js';
import { idsUnder, type Listed, listById, type Paging } from './documents.js';

export function createHistory({ history }: Collections) {
  return {
    /** The rows of one or more watches or products, each one's together and oldest first, but for misread ones. */
    ofOwners: (ids: string[], paging: Paging): Promise<Listed<HistoryRow>> =>
      listById(history, { $or: ids.map(idsUnder), misread: { $ne: true } }, paging, 'oldest-first'),
  };
}
