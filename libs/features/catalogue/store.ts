import type { Listed, Paging } from '#base/paging';
import type { Trail } from '#features/access';
import type { HistoryRow } from '#features/events';
import type { Product, ProductStore } from '#features/products';
import type { Feed, FeedRun } from './feeds/feed.js';

export interface CatalogueStore extends ProductStore {
  audit: Trail;
  history: {
    /** By watch or product and oldest first: its imported rows, and its others up to a time. */
    until(ownerIds: string[], time: Date): Promise<Map<string, HistoryRow[]>>;
    /** A row replaces the one with its id. */
    put(rows: HistoryRow[]): Promise<void>;
  };
  /** Has the reports work the days since then out again. */
  records: { requestRebuild(watchlistId: string, since: Date): Promise<void> };
  feeds: {
    insert(feed: Feed): Promise<unknown>;
    get(id: string): Promise<Feed | null>;
    list(watchlistId: string, paging: Paging): Promise<Listed<Feed>>;
    dueIds(now: Date): Promise<string[]>;
    /** Changes a feed by one version-checked write, and relays its outbox. Null if it is gone. */
    modify(id: string, change: (feed: Feed) => Feed): Promise<Feed | null>;
    /** Its products stay as they are. */
    remove(feed: Feed): Promise<void>;
    /** The products that its last run listed. */
    productsOf(feed: Feed): AsyncIterable<Pick<Product, 'id' | 'sku' | 'archived' | 'feedIds'>>;
    keepRun(run: FeedRun): Promise<unknown>;
    /** Newest first. */
    runsOf(id: string, paging: Paging): Promise<Listed<FeedRun>>;
  };
}
