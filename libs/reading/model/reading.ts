import { compareAmounts } from '#base/money';
import { emptyOffer, type Footing, type Offer } from './offer.js';

export const STATUSES = ['ok', 'no-price', 'gone', 'blocked', 'disallowed', 'unreachable'] as const;
export type Status = (typeof STATUSES)[number];

export const TIERS = ['social', 'pattern', 'scratch'] as const;
export type Tier = (typeof TIERS)[number];

/** How the shop's locators did on a page; null if it has none, or they were not needed. */
export type Locating = 'found' | 'lost' | null;

/** What one request for a page found. */
export interface Reading extends Omit<Offer, 'status'> {
  status: Status;
  /** Why there is no price, in plain words; null for an `ok` reading. */
  reason: string | null;
  /** When the request started. Readings are ordered by this. */
  observedAt: Date;
  locating?: Locating;
  /** Set with a price. */
  footing?: Footing;
}

export interface Answer extends Reading {
  /** Null when no page was read. */
  tier: Tier | null;
  /** What the same bytes gave by the rules from before an edit, if that was asked. */
  former?: Reading | undefined;
}

export function failedReading(status: Status, reason: string, observedAt: Date): Reading {
  return { ...emptyOffer('no-price'), status, reason, observedAt };
}

export type Price = Pick<Offer, 'price' | 'currency'>;

export function isSamePrice(a: Price, b: Price): boolean {
  return (
    a.price !== null &&
    b.price !== null &&
    a.currency === b.currency &&
    compareAmounts(a.price, b.price) === 0
  );
}

/** Part of the key of stored readings and patterns. Raise it when a change can alter either. */
export const EXTRACTOR_VERSION = 5;
