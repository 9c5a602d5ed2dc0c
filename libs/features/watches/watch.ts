import type { Alert, Tracking } from '#alerts';
import type { Answer, Status, Tier } from '#lookup';
import type { Market } from '#profiles';
import type { Schedule } from '#schedule';
import type { Locating, Rules } from '#teach';
import type { Streak, Unconfirmed } from './verdict/confirmation.js';
import type { Basis } from './verdict/way.js';

export interface Watchlist extends Schedule {
  id: string;
  name: string;
  /** The market's: that of the products' prices. */
  currency: string | null;
  market: Market | null;
  alert: Alert | null;
  /** The opt-in event types that the list has switched on. */
  events: OptInEventType[];
  paused: boolean;
  createdAt: Date;
}

/** The last good reading that counts. */
export interface Latest
  extends Pick<Answer, 'currency' | 'regularPrice' | 'availability' | 'title' | 'sku' | 'gtin' | 'image'> {
  price: string;
  tier: Tier;
  observedAt: Date;
}

export interface HistoryRow extends Pick<Latest, 'price' | 'currency' | 'availability' | 'observedAt'> {
  id: string;
  /** Or, for a price of our own, the product's id. */
  watchId: string;
  /** A correction has shown that the page was being misread. */
  misread?: true;
  /** When that correction was made. */
  correctedAt?: Date;
}

/** The history rows before a correction, back to the last one or to a row with the right price. */
export interface Misreading {
  watchId: string;
  productId: string | null;
  since: Date;
  until: Date;
  right: Pick<Latest, 'price' | 'currency'>;
}

export const OPT_IN_EVENT_TYPES = [
  'price.increased',
  'stock.changed',
  'watch.failing',
  'watch.recovered',
  'product.undercut',
  'product.map_violated',
] as const;

export type OptInEventType = (typeof OPT_IN_EVENT_TYPES)[number];

export const EVENT_TYPES = [
  'price.dropped',
  'watch.product_changed',
  'shop.repaired',
  'shop.broken',
  ...OPT_IN_EVENT_TYPES,
] as const;

export interface WatchEvent {
  id: string;
  type: string;
  timestamp: Date;
  watchlistId: string;
  watchId: string | null;
  /** Only on a product's events. */
  productId?: string;
  data: Record<string, unknown>;
}

/** An event in an outbox. Its id sorts by time; the one that receivers see is given when it is stored. */
export interface Draft extends WatchEvent {
  /** When the state that it ends was last seen, if that was before `timestamp`. */
  since?: Date;
}

export interface StoredEvent extends WatchEvent {
  /** The id of its draft. */
  order: string;
  /** Set while a correction shows that its price was misread. */
  correctedAt?: Date;
}

/** What a write of a watch, a product or a shop caused, kept in it until it has been copied to its collection. */
export interface OutboxItem {
  id: string;
  at: Date;
  history: HistoryRow[];
  events: Draft[];
  /** Those whose position is to be worked out again. */
  productIds?: string[];
  misreading?: Misreading;
}

/** Where a watch stands in the schedule. */
export interface Plan {
  /** When the next check is due; null while paused. */
  dueAt: Date | null;
  /** When the scheduler looks at the watch next: `dueAt`, or the end of a queued check's lease. */
  wakeAt: Date | null;
  /** The shop, while the watch is due and waits for room in that shop's rate. */
  waitingFor: string | null;
  /** Order within a shop's rate: 0 check-now, 1 priority or a recheck, 2 the rest. */
  rank: number;
  /** The watchlist's interval; null while paused. */
  gapMs: number | null;
}

export interface Page {
  /** As the user gave it. */
  url: string;
  canonicalUrl: string;
  /** A hash of the canonical URL. */
  pageKey: string;
  shop: string;
}

export interface WatchSettings {
  label: string | null;
  alert: Alert | null;
  paused: boolean;
  priority: boolean;
  productId: string | null;
  /** The page is ours, and sets the product's own price. */
  own: boolean;
}

export interface Watch extends Page, WatchSettings, Plan {
  id: string;
  watchlistId: string;
  createdAt: Date;
  /** Rises with every write but the scheduler's; a write applies only to the version that it read. */
  version: number;

  status: Status | 'pending';
  reason: string | null;
  checkedAt: Date | null;
  checkRequestedAt: Date | null;
  /** Checks in a row that found no price. */
  failures: number;
  /** When the request of the last reading started, good or not. */
  observedAt: Date | null;
  latest: Latest | null;
  /** How `latest` was read. */
  basis: Basis | null;
  /** What the last reading showed instead of `latest`. */
  unconfirmed: Unconfirmed | null;
  streak: Streak;
  /** When news waits for another reading, the time of the check that gives it. */
  recheckAt: Date | null;
  /** The last change of price within one currency. `since` is when the former price was last seen. */
  lastChange: { at: Date; from: string; since: Date } | null;
  tracking: Tracking;
  /** The last availability that the page stated, with or without a price. */
  stock: string | null;
  /** Set from `watch.failing` until `watch.recovered`. */
  failing: boolean;
  /** Its own selector and examples. */
  rules: Rules | null;
  /** Null unless the shop's locators have read this page. */
  locating: Locating;
  /** The number of the watch's last event. */
  sequence: number;
  outbox: OutboxItem[];
}
