import type { JobQueue } from '#base/schedule';
import type { PaceFor } from '#reading/fetch';

/** How long a queued check is left alone before it counts as lost and is queued again. */
export const LEASE_MS = 30_000;

/** The watches of one page that were due at `asOfMs`. */
export interface CheckJob {
  pageKey: string;
  shop: string;
  watchIds: string[];
  asOfMs: number;
}

export interface CheckQueues {
  checks: JobQueue<CheckJob>;
  paceFor: PaceFor;
  /** Each shop's coming turns. They are few, so that a backlog stays in the store. */
  slots: {
    /** The most slots that one reservation can give. */
    perTick(shop: string): Promise<number>;
    /** The delays of the first pages, as many as the shop has room for. */
    reserve(shop: string, pageKeys: string[]): Promise<number[]>;
    release(shop: string, pageKey: string): Promise<void>;
  };
  /** True for the first caller after the queues have lost their data. */
  noticeWipe(): Promise<boolean>;
}
