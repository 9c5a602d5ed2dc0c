import type { z } from 'zod';
import type { Listed, Paging } from '#base/paging';
import { found } from '#base/refusal';
import type { Codes } from '#features/comparison';
import type { HistoryRow } from '#features/events';
import type { NotifyStore } from '#features/notify';
import type { DueWatch } from './checks/due-pages.js';
import type { Market } from './market/shapes.js';
import type { loggedCheck, watchFilter, watchSort } from './shapes.js';
import type { Watch, WatchChange, WatchInBrief, WatchOnList } from './watch.js';
import type { Watchlist } from './watchlist.js';

export type WatchFilter = z.output<typeof watchFilter> & {
  watchlistId: string;
  ids?: string[];
  productIds?: string[] | undefined;
  pageKey?: string;
};

export interface LoggedCheck extends z.output<typeof loggedCheck> {
  id: string;
  pageKey: string;
  /** Set if it was read by rules or in a market of these watches' own. */
  watchIds?: string[];
  /** By watch, where one follows a variant that the page does not show. */
  variants?: Record<string, Pick<LoggedCheck, 'status' | 'reason' | 'price'>>;
  expiresAt: Date;
}

interface LinkedProduct extends Codes {
  id: string;
  watchlistId: string;
  price: string | null;
  priceCurrency: string | null;
}

export interface WatchStore extends Pick<NotifyStore, 'webhooks' | 'now'> {
  watchlists: Watchlists;
  watches: Watches;
  products: {
    getMany(ids: string[]): Promise<LinkedProduct[]>;
    /** Batched with other calls. */
    codesOf(id: string): Promise<Codes | null>;
    requestReviews(which: { ids: string[] } | { watchlistId: string }): Promise<void>;
  };
  /** What each watchlist's market has sent to shops, so that a page can be read the old way after an edit. */
  markets: {
    keep(watchlistId: string, market: Market | null): Promise<void>;
    get(watchlistId: string, marketId: string): Promise<Market | null>;
  };
  checkLog: {
    append(check: Omit<LoggedCheck, 'id'>): Promise<unknown>;
    list(watch: Watch, paging: Paging): Promise<Listed<LoggedCheck>>;
  };
  /** A due watch is either leased, while its job is queued, or parked, while its shop has no room. */
  agenda: {
    due(now: Date, limit: number): Promise<DueWatch[]>;
    lease(ids: string[], asOf: Date, until: Date): Promise<void>;
    park(ids: string[], asOf: Date, shop: string): Promise<void>;
    /** Ends the leases that run out by `latest`: their jobs are lost. */
    releaseLeases(now: Date, latest: Date): Promise<void>;
    backloggedShops(): Promise<string[]>;
    /** Gives those whose `hurry` has come its rank. */
    hurry(now: Date): Promise<void>;
    /** Of each rank, at least the `limit` that have waited longest for a shop. */
    firstParked(shop: string, limit: number): Promise<DueWatch[]>;
    parkedFor(shop: string, pageKeys: string[]): Promise<DueWatch[]>;
  };
}

export interface Watchlists extends Pick<NotifyStore['watchlists'], 'optIn'> {
  insert(watchlist: Watchlist): Promise<unknown>;
  get(id: string): Promise<Watchlist | null>;
  list(paging: Paging, ids?: readonly string[] | null): Promise<Listed<Watchlist>>;
  /** Null if it has been edited since. A change of schedule or pause also has its watches planned anew. */
  update(before: Watchlist, fields: Partial<Omit<Watchlist, 'id'>>): Promise<Watchlist | null>;
  /** Before a list's currency changes, writes on each of its amounts the currency that it is in. */
  labelAmounts(id: string, change: Record<'from' | 'to', string | null>): Promise<void>;
  /** Adds to the shops of the list's market, if it has one. */
  nameShops(id: string, shops: string[]): Promise<void>;
  watchedShops(id: string): Promise<string[]>;
  requestReplan(id: string): Promise<void>;
  /** A list whose watches are to be planned anew, and the call that says they have been. */
  nextToReplan(): Promise<{ id: string; done(): Promise<unknown> } | null>;
  remove(id: string): Promise<void>;
}

export interface Watches {
  load(id: string): Promise<WatchOnList | null>;
  list(filter: WatchFilter, paging: Paging, sort?: z.output<typeof watchSort>): Promise<Listed<Watch>>;
  count(filter: WatchFilter): Promise<number>;
  /** A shop's other pages whose sure price has this form, and is declared too. It counts up to `limit`. */
  countWitnesses(like: { shop: string; pageKey: string; form: string }, limit: number): Promise<number>;
  ofPages(watchlistId: string, pageKeys: string[]): Promise<Watch[]>;
  ofProducts(ids: string[]): Promise<Map<string | null, WatchInBrief[]>>;
  /** Stores those whose page and `sibling` are free in their list, and returns them. */
  add(watches: Watch[]): Promise<Watch[]>;
  /** Changes a watch by one version-checked write, and relays its outbox. Null if it is gone. */
  modify(id: string, change: WatchChange): Promise<Watch | null>;
  /** As `modify`, but batched with other writes. `change` may be run again on its own result. */
  modifyLoaded(loaded: WatchOnList, change: WatchChange): Promise<Watch | null>;
  /** Makes all of a list's unpaused watches due now, and returns how many. */
  requestChecks(watchlistId: string, now: Date): Promise<number>;
  /** Newest first, with all that the watch itself already shows. */
  history(watch: Watch, paging: Paging): Promise<Listed<HistoryRow>>;
  /** Their history goes too, and their events stay. */
  remove(ids: string[]): Promise<void>;
}

export const watchlistOf = async (store: Pick<WatchStore, 'watchlists'>, id: string) =>
  found(await store.watchlists.get(id), 'watchlist');
