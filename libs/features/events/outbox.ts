import type { Offer } from '#reading/model';
import type { EventBody } from './union.js';

export type WatchlistEvent = EventBody & {
  id: string;
  watchlistId: string;
  watchId: string | null;
  /** Only on a product's events. */
  productId?: string;
};

/** An event in an outbox. Its id sorts by time; the one that receivers see is given when it is stored. */
export type Draft = WatchlistEvent & {
  /** When the state that it ends was last seen, if that was before `timestamp`. */
  since?: Date;
};

export type StoredEvent = WatchlistEvent & {
  /** The id of its draft. */
  order: string;
  /** Set while a correction shows that its price was misread. */
  correctedAt?: Date;
};

export interface HistoryRow {
  id: string;
  price: string;
  currency: string | null;
  availability: string | null;
  observedAt: Date;
  /** Or, for a price of our own, the product's id. */
  watchId: string;
  /** What else the page said that bears on a comparison. Absent if that is not known. */
  facts?: Partial<Offer>;
  /** Only they have changed, so it is no change of price or stock. */
  onlyFacts?: true;
  /** It comes from a file of past prices. */
  imported?: true;
  /** The last time for which such a file gave it again. */
  seenUntil?: Date;
  /** A correction has shown that the page was being misread. */
  misread?: true;
  /** When that correction was made. */
  correctedAt?: Date;
}

/** A watch's corrections as they now stand, from which the marks on its history and events follow. */
export interface Misreading {
  watchId: string;
  productId: string | null;
  /** The page is ours, so the product took its prices. */
  isOwn?: boolean;
  /** The stretches that corrections have ended, oldest first. One `isRight` if it was read as the watch is now. */
  spells: { since: Date; until: Date; isRight: boolean }[];
  /** The price after the last correction; null if it has left none. */
  right: Pick<HistoryRow, 'price' | 'currency'> | null;
}

/** One seller's spell under a product's minimum advertised price. Its amounts are comparable ones. */
export interface Violation {
  id: string;
  watchlistId: string;
  productId: string;
  watchId: string;
  shop: string;
  url: string;
  seller: string | null;
  map: string;
  currency: string | null;
  firstPrice: string;
  lowestPrice: string;
  startedAt: Date;
  endedAt: Date | null;
  /** That of its product when this was written. A later one replaces it. */
  version: number;
}

/** What a write of a watch, a product, a shop or a feed caused, kept in it until it has been copied to its collection. */
export interface OutboxItem {
  id: string;
  at: Date;
  history: HistoryRow[];
  events: Draft[];
  /** Those whose position is to be worked out again. */
  productIds?: string[];
  misreading?: Misreading;
  violations?: Violation[];
}

export interface OutboxHolder {
  id: string;
  outbox: OutboxItem[];
}
