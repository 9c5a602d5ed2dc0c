import type { z } from 'zod';
import type { Listed, Paging } from '#base/paging';
import type { Trail } from '#features/access';
import type { Watch, WatchStore } from '#features/watches';
import type { Download } from '#reading/lookup';
import type { Locating } from '#reading/model';
import type { Shop } from './health/health.js';
import type { shopShape, signsShape } from './health/shapes.js';
import type { ProfileVersion } from './profile/profile.js';

/** What a shop's watches ask of it, as of the last census. */
export interface ShopLoad
  extends Omit<
    z.output<typeof shopShape>,
    'shop' | 'neededRate' | 'overloaded' | 'reachableIntervalSeconds' | 'longestWaitSeconds' | 'signs'
  > {
  /** The shop. */
  id: string;
  /** The requests a second that its pages' intervals need. */
  demand: number;
}

export interface ShopSigns extends z.output<typeof signsShape> {
  /** The part of the shop's rate that sweeps take. */
  share: number;
}

export interface Snapshot extends Download {
  watchId: string;
  /** Stands for the URL and all else that shaped the request. */
  source: string;
  /** The picker's HTML. */
  view: string;
}

export interface ShopStore extends Pick<WatchStore, 'watchlists' | 'watches' | 'now'> {
  audit: Trail;
  shops: {
    /** A shop that was never written has an empty profile. */
    get(id: string): Promise<Shop>;
    profile(id: string): Promise<ProfileVersion>;
    /** As `profile`, or as it was up to a second ago. */
    recentProfile(id: string): Promise<ProfileVersion>;
    /** Changes a shop by one version-checked write, and relays its outbox. Null from `change` leaves it as it is. */
    modify(id: string, change: (shop: Shop) => Shop | null | Promise<Shop | null>): Promise<Shop>;
    version(id: string, version: number): Promise<ProfileVersion | null>;
    pastVersions(id: string, paging: Paging): Promise<Listed<ProfileVersion>>;
    /** Those for which a repair has been tried, and whose locators have not been found sound since. */
    underRepair(): Promise<string[]>;
    /** Counts one request against the day's budget. Returns 0, or the time until the next day if it is spent. */
    spend(id: string, budget: number, now: Date): Promise<number>;
    spent(id: string, now: Date): Promise<number>;
  };
  /** The watches of a shop, across all watchlists. */
  shopWatches: {
    /** Each shop's number of watches on which its locators have stopped finding the price. */
    lostCounts(): Promise<{ id: string; lost: number }[]>;
    /** Some watches on different pages, picked at random among those that match. */
    sample(shop: string, size: number, filter?: Partial<Pick<Watch, 'locating'>>): Promise<Watch[]>;
    watchlistIds(shop: string): Promise<string[]>;
    doubtful(shop: string, paging: Paging): Promise<Listed<Watch>>;
    /** `all` leaves out the paused ones, unless they are in doubt. */
    recheck(shop: string, which: 'lost' | 'all', now: Date, exceptId?: string): Promise<void>;
    /** How many watches have each combination of status, last tier and fate of the locators. */
    tally(shop: string): Promise<{ status: string; tier?: string; locating: Locating; watches: number }[]>;
  };
  snapshots: {
    /** Returns its id, which cannot be guessed; null if it is too large. */
    put(snapshot: Snapshot, now: Date): Promise<string | null>;
    get(id: string, now: Date): Promise<Snapshot | null>;
  };
  /** Null for a shop that the last census did not see. */
  loadOf(shop: string): Promise<ShopLoad | null>;
  signsOf(shops: string[]): Promise<Map<string, ShopSigns | null>>;
  census: {
    shops(paging: Paging, onlyOverloaded: boolean, among?: string[] | null): Promise<Listed<ShopLoad>>;
  };
}
