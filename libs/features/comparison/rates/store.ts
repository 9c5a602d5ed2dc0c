import type { RateDay, RateSource } from './rate.js';

/** The last request for rates. */
export interface RateFetch {
  /** A hash of the address, which may hold a key. */
  source: string;
  at: Date;
  /** In a row. */
  failures: number;
  error: string | null;
}

export interface RateStore {
  now(): Date;
  rates: RateSource & {
    put(days: RateDay[]): Promise<void>;
    newest(): Promise<RateDay | null>;
    lastFetch(): Promise<RateFetch | null>;
    recordFetch(fetch: RateFetch): Promise<void>;
    /** Whether some product has a competitor that takes a daily rate. */
    areNeeded(): Promise<boolean>;
  };
}
