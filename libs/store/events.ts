import type { WatchEvent } from '#watches';
import type { Collections } from './collections.js';
import { fromStored, given, insertNew, type Listed, listById, type Paging } from './documents.js';

export interface EventFilter {
  watchlistId?: string | undefined;
  watchId?: string | undefined;
  productId?: string | undefined;
  type?: string | undefined;
}

export function createEvents({ events }: Collections) {
  return {
    insert: (event: WatchEvent) => insertNew(events, [event]),

    getMany: (ids: string[]): Promise<WatchEvent[]> =>
      events
        .find({ _id: { $in: ids } })
        .map(fromStored)
        .toArray(),

    list: (filter: EventFilter, paging: Paging): Promise<Listed<WatchEvent>> =>
      listById(events, given(filter), paging, 'newest-first'),
  };
}
