import type { Attribute, SearchMethod } from '#discover';
import type { Tuning } from '#extract';
import type { Rules } from '#teach';

export interface Named {
  name: string;
  value: string;
}

/** What makes a shop answer as it does for one region. A watchlist's goes over a shop's. */
export interface Market {
  headers: Named[];
  cookies: Named[];
  proxy: string | null;
  /** Those that an admin named or added. No other gets the cookies and the secret headers. */
  shops: string[];
}

/** All that a user, or a repair, has said about one shop. */
export interface Profile extends Rules, Omit<Market, 'shops'> {
  automatic: boolean;
  currency: string | null;
  locale: string | null;
  clues: NonNullable<Tuning['clues']>;
  discardWords: string[];
  ignoreParams: string[];
  renderer: string | null;
  /** Requests a second; null for the installation's. */
  rate: number | null;
  /** Requests a day, by UTC. */
  dailyBudget: number | null;
  ignoreRobots: boolean;
  search: SearchMethod | null;
  attributes: Attribute[];
}

export const EMPTY_PROFILE: Profile = {
  selectors: {},
  taught: {},
  avoid: [],
  automatic: true,
  currency: null,
  locale: null,
  clues: [],
  discardWords: [],
  ignoreParams: [],
  headers: [],
  cookies: [],
  proxy: null,
  renderer: null,
  rate: null,
  dailyBudget: null,
  ignoreRobots: false,
  search: null,
  attributes: [],
};

export const CAUSES = ['edit', 'example', 'import', 'rollback', 'repair', 'search'] as const;

export interface ProfileVersion {
  /** 0 for a shop that has never had a profile. */
  version: number;
  profile: Profile;
  cause: (typeof CAUSES)[number];
  changedAt: Date | null;
}
