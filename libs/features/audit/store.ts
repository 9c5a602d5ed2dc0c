import type { Listed, Paging } from '#base/paging';
import type { Touch, Trail } from '#features/access';
import type { WatchStore } from '#features/watches';
import type { AuditFilter, Entry } from './shapes.js';

export interface AuditQuery extends AuditFilter {
  /** The only watchlists whose entries may be seen, or null for all. */
  within: readonly string[] | null;
  isAdmin: boolean;
}

export type Heading = Pick<Entry, 'id' | 'at' | 'actor' | 'action'>;

export interface AuditStore {
  watchlists: Pick<WatchStore['watchlists'], 'get'>;
  audit: Trail & {
    /** Newest first, each with its first touches, or with those of the product or watch that is asked for. */
    list(
      query: AuditQuery,
      paging: Paging,
    ): Promise<Listed<Heading & Pick<Entry, 'counts'> & { touches: Touch[] }>>;
    /** Every touch of those entries, in slices. */
    touches(query: AuditQuery): AsyncIterable<{ heading: Heading; touches: Touch[] }>;
  };
}
