import type { Listed, Paging } from '#base/paging';
import type { HistoryRow, WatchlistEvent } from '#features/events';
import type { NotifyStore } from '#features/notify';
import type { ProductStore } from '#features/products';
import type { ShopLoad } from '#features/shops';
import type { Watch } from '#features/watches';
import type { Channel, Digest } from './digests/digest.js';
import type { ProductSums } from './overview.js';

/** Counts that take a pass over all watches, and so are taken now and then rather than on request. */
export interface Census {
  statuses: { status: string; watches: number; overdue: number; stale: number }[];
  /** Without those of paused webhooks, which wait on purpose. */
  pendingDeliveries: number;
  disabledWebhooks: number;
  doubtfulWatches: number;
  overloadedShops: number;
  mostFailing: ShopLoad[];
  mostOverloaded: ShopLoad[];
  /** The watches whose price changed last. */
  movers: Pick<Watch, 'id' | 'shop' | 'label' | 'latest' | 'lastChange'>[];
}

export interface ReportStore extends ProductStore, Pick<NotifyStore, 'webhooks'> {
  isUp(): boolean;
  products: ProductStore['products'] & ProductSums;
  history: {
    /** The rows of one or more watches or products, each one's together and oldest first, but for misread ones. */
    ofOwners(ids: string[], paging: Paging): Promise<Listed<HistoryRow>>;
  };
  census: {
    /** Returns the number of watches. */
    take(now: Date, settings: { shopRate: number; movers: number }): Promise<number>;
    last(): Promise<Census | null>;
  };
  digests: {
    insert(digest: Digest): Promise<unknown>;
    get(id: string): Promise<Digest | null>;
    list(watchlistId: string, paging: Paging): Promise<Listed<Digest>>;
    count(filter: { watchlistId: string; webhookId?: string }): Promise<number>;
    dueIds(channel: Channel, now: Date): Promise<string[]>;
    /** Changes a digest by one version-checked write. Null if it is gone, or `change` gives null. */
    modify(id: string, change: (digest: Digest) => Digest | null): Promise<Digest | null>;
    remove(id: string): Promise<void>;
    /** Claims for the present attempt the events that the channel has yet to send, and yields them in batches. */
    claimEvents(digest: Digest, channel: Channel): AsyncGenerator<WatchlistEvent[]>;
  };
}
