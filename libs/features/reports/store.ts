import type { Listed, Paging } from '#base/paging';
import type { HistoryRow, WatchlistEvent } from '#features/events';
import type { NotifyStore } from '#features/notify';
import type { RepricingStore, Status } from '#features/repricing';
import type { ShopLoad } from '#features/shops';
import type { Watch } from '#features/watches';
import type { Channel, Digest } from './digests/digest.js';
import type { Selection } from './over-time/actions.js';
import type { CutMark } from './over-time/cuts.js';
import type { Groups } from './over-time/index-trend.js';
import type { Evidence, StoredViolation, Violator } from './over-time/violations.js';
import type { ProductSums } from './overview.js';
import type { Period } from './period.js';
import type { MoveDay } from './record/moves.js';
import type { GroupDay, Grouping } from './record/standings.js';

/** Counts over all watches, which are taken now and then rather than on request. */
export interface Census {
  statuses: { status: string; watches: number; overdue: number; stale: number }[];
  /** Without those of paused webhooks, which wait on purpose. */
  pendingDeliveries: number;
  disabledWebhooks: number;
  doubtfulWatches: number;
  overloadedShops: number;
  mostFailing: ShopLoad[];
  mostOverloaded: ShopLoad[];
  /** The first hundred watchlists, as last recorded. */
  lists?: (Pick<GroupDay, 'products' | 'indexSum' | 'cheapest'> & {
    id: string;
    name: string;
    suggestions: Record<Status, number>;
  })[];
  /** The watches whose price changed last. */
  movers: Pick<Watch, 'id' | 'shop' | 'label' | 'latest' | 'lastChange'>[];
}

export interface ReportStore extends RepricingStore, Pick<NotifyStore, 'webhooks'> {
  isUp(): boolean;
  products: RepricingStore['products'] & ProductSums;
  history: RepricingStore['history'] & {
    /** The rows of one or more watches or products, each one's together and oldest first, but for misread ones. */
    ofOwners(ids: string[], paging: Paging): Promise<Listed<HistoryRow>>;
  };
  records: {
    /** The last on which the record was kept. */
    lastDay(watchlistId: string): Promise<string | null>;
    setLastDay(watchlistId: string, day: string): Promise<void>;
    requestRebuild(watchlistId: string, since: Date): Promise<void>;
    /** `done` leaves a request that has come meanwhile. */
    toRebuild(): Promise<{ watchlistId: string; since: Date; done(): Promise<unknown> }[]>;
    /** Sums the products' standings as they are now into a day, and returns how many have one. */
    noteStandings(watchlistId: string, day: string): Promise<number>;
    /** It passes over the days that were noted. */
    replaceRebuilt(watchlistId: string, period: Period, groups: Iterable<GroupDay[]>): Promise<void>;
    /** On the period's last recorded day, the largest first. */
    largestGroups(watchlistId: string, by: Grouping, period: Period): Promise<(string | null)[]>;
    daysOf(watchlistId: string, by: Grouping, key: string | null, period: Period): Promise<GroupDay[]>;
    /** In batches, and in order of day. */
    allDays(watchlistId: string, groups: Groups, period: Period): AsyncIterable<GroupDay[]>;
    /** The products whose price, or a competitor's, has changed. */
    movedSince(watchlistId: string, since: Date): Promise<string[]>;
    replaceMoves(watchlistId: string, period: Period, days: MoveDay[]): Promise<void>;
    moveSums(watchlistId: string, period: Period, shop?: string): Promise<Omit<MoveDay, 'day'>[]>;
    competitorShops(watchlistId: string): Promise<string[]>;
  };
  cuts: {
    put(watchlistId: string, marks: CutMark[]): Promise<unknown>;
    /** Newest first. */
    list(selection: Selection, paging: Paging): Promise<Listed<CutMark>>;
  };
  /** The lists leave out those that rest on a misread price. */
  violations: {
    get(id: string): Promise<StoredViolation | null>;
    /** Those that ran at some time of the period, newest first. */
    list(selection: Selection, paging: Paging): Promise<Listed<StoredViolation>>;
    bySeller(selection: Selection, limit: number): Promise<Violator[]>;
    /** Those whose page is to be fetched. */
    dueIds(now: Date): Promise<string[]>;
    update(id: string, fields: Partial<StoredViolation>): Promise<void>;
    /** False if the page is too large. */
    keepEvidence(violation: StoredViolation, evidence: Evidence, page: Uint8Array): Promise<boolean>;
    pageOf(id: string): Promise<Buffer | null>;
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
