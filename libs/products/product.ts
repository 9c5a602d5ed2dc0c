import type { OutboxItem } from '#watches';

/** What the user says of a product. Amounts are in the watchlist's currency. */
export interface ProductFields {
  name: string | null;
  /** Our own price. */
  price: string | null;
  gtin: string | null;
  model: string | null;
  brand: string | null;
  category: string | null;
  cost: string | null;
  /** The minimum advertised price. */
  map: string | null;
}

/** The position as of the last review, kept so that lists can be filtered, sorted and summed by it. */
export interface Standing {
  isUndercut: boolean;
  /** The shop of the cheapest competitor. */
  competitor: string | null;
  cheapest: string | null;
  gapPercent: number | null;
  index: number | null;
  mapViolations: number;
}

export interface Product extends ProductFields {
  id: string;
  watchlistId: string;
  sku: string;
  createdAt: Date;
  /** Rises with every write; a write applies only to the version that it read. */
  version: number;
  /** When the standing may be out of date, and a scheduler works it out again. */
  reviewAt: Date | null;
  standing: Standing;
  /** Keeps an undercut out of the overview, until our price or the cheapest competitor's changes. */
  snoozed: boolean;
  /** The lowest prices announced since each undercut or violation began. */
  announced: { undercut: string | null; violations: { watchId: string; price: string }[] };
  /** The number of the product's last event. */
  sequence: number;
  outbox: OutboxItem[];
}

export const UNCOMPARED: Standing = {
  isUndercut: false,
  competitor: null,
  cheapest: null,
  gapPercent: null,
  index: null,
  mapViolations: 0,
};
