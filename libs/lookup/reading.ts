import { emptyOffer, type Offer, type Pattern } from '#extract';
import type { Validators } from '#fetch';
import type { Money } from '#money';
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
  /** Whether a second, unconditional fetch found the same price. */
  confirmed: boolean;
  locating?: Locating;
}

export interface Answer extends Reading {
  /** Null when no page was read. */
  tier: Tier | null;
  /** What the same bytes gave by the rules from before an edit, if that was asked. */
  former?: Offer | undefined;
}

/** What is kept of a page between lookups, for everyone who asks about it. */
export interface PageRecord {
  reading: Reading;
  storedAt: Date;
  /** Proves that a page still shows `reading`; held only beside an `ok` one. */
  learned: { pattern: Pattern; madeAt: Date; uses: number; url: string; validators: Validators } | null;
  /** The last good price. It outlives failures, so that a steep fall after one is still noticed. */
  lastPrice: Money | null;
}

export function failedReading(status: Status, reason: string, observedAt: Date): Reading {
  return { ...emptyOffer('no-price'), status, reason, observedAt, confirmed: false };
}

export function priceOf(reading: Reading): Money | null {
  return reading.status === 'ok' && reading.price !== null
    ? { amount: reading.price, currency: reading.currency }
    : null;
}
