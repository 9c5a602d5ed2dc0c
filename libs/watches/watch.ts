import type { Alert, Cooldown, PricedDrop, Tracking } from '#alerts';
import type { Answer, Status, Tier } from '#lookup';
import type { Market } from '#profiles';
import type { Schedule } from '#schedule';
import type { Locating, Rules } from '#teach';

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

/** The last good reading. */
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
  since: Date;
  until: Date;
  rightPrice: string;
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

/** What a write of a watch, a product or a shop caused, kept in it until it has been copied to its collection. */
export interface OutboxItem {
  id: string;
  at: Date;
  history: HistoryRow[];
  events: WatchEvent[];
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
  /** Order within a shop's rate: 0 check-now, 1 priority, 2 the rest. */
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
  /** The last change of price within one currency. */
  lastChange: { at: Date; from: string } | null;
  tracking: Tracking;
  /** The last availability that the page stated, with or without a price. */
  stock: string | null;
  /** Set from `watch.failing` until `watch.recovered`. */
  failing: boolean;
  cooldowns: Cooldown<PricedDrop>[];
  /** When a drop that a cooldown holds is due. */
  releaseAt: Date | null;
  /** Set from a change of URL until the new page has given a price. */
  moved: boolean;
  /** Its own selector and examples. */
  rules: Rules | null;
  /** From an edit of `rules` until the next good reading: those that `latest` was read by. */
  former: { rules: Rules | null } | null;
  /** Of the recipe that `latest` was read by. */
  profileVersion: number;
  requestKey: string;
  /** Null unless the shop's locators have read this page. */
  locating: Locating;
  correctedAt: Date | null;
  /** The number of the watch's last event. */
  sequence: number;
  outbox: OutboxItem[];
}
