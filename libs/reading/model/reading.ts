import { emptyOffer, type Offer, type Pattern } from '#extract';
import type { Validators } from '#fetch';
import { compareAmounts } from '#money';
import type { Locating } from '#teach';

export const STATUSES = ['ok', 'no-price', 'gone', 'blocked', 'disallowed', 'unreachable'] as const;
export type Status = (typeof STATUSES)[number];

export const TIERS = ['social', 'pattern', 'scratch'] as const;
export type Tier = (typeof TIERS)[number];

/** What one request for a page found. */
export interface Reading extends Omit<Offer, 'status'> {
  status: Status;
  /** Why there is no price, in plain words; null for an `ok` reading. */
  reason: string | null;
  /** When the request started. Readings are ordered by this. */
  observedAt: Date;
  locating?: Locating;
}

export interface Answer extends Reading {
  /** Null when no page was read. */
  tier: Tier | null;
  /** What the same bytes gave by the rules from before an edit, if that was asked. */
  former?: Reading | undefined;
}

/** What is kept of a page between lookups, for everyone who asks about it. */
export interface PageRecord {
  reading: Reading;
  storedAt: Date;
  /** Proves that a page still shows `reading`; held only beside an `ok` one. */
  learned: { pattern: Pattern; madeAt: Date; uses: number; url: string; validators: Validators } | null;
  /** The last good price. It outlives failures, so that a change after one is still noticed. */
  lastPrice: Priced | null;
  /** The reading's price is another than the one before, and may be a shop's passing mistake. */
  isChanged: boolean;
}

export function failedReading(status: Status, reason: string, observedAt: Date): Reading {
  return { ...emptyOffer('no-price'), status, reason, observedAt };
}

export type Priced = Pick<Offer, 'price' | 'currency'>;

export function isSamePrice(a: Priced, b: Priced): boolean {
  return (
    a.price !== null &&
    b.price !== null &&
    a.currency === b.currency &&
    compareAmounts(a.price, b.price) === 0
  );
}
