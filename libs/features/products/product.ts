import type { OutboxItem } from '#features/events';
import type { ProductFields } from './fields.js';

/** What has been announced of one competitor's spell under our price, or under the minimum advertised one. */
export interface Mark {
  watchId: string;
  /** The watch's last fresh start, when it was last looked at. */
  since: Date | null;
  currency: string | null;
  /** Its last price under the limit. */
  seen: string;
  /** The last price that an event gave for this competitor. */
  told: string | null;
  /** The announced price that a new one must beat, which may be another competitor's. */
  low: { watchId: string; price: string };
  spell: 'running' | 'flapping' | 'ended';
}

/** The position as of the last review, kept so that lists can be filtered, sorted and summed by it. */
export interface Standing {
  isUndercut: boolean;
  /** The shop of the cheapest competitor. */
  competitor: string | null;
  cheapest: string | null;
  /** These are not rounded, as means are taken of them. */
  gapPercent: number | null;
  index: number | null;
  /** Each shop that is cheaper than we are, with our gap to it. */
  undercutBy: { shop: string; gapPercent: number }[];
  mapViolations: number;
}

/** When it was snoozed, and the cheapest offer at that time. */
export interface Snooze {
  at: Date;
  shop: string;
  price: string;
}

export interface Product extends ProductFields {
  id: string;
  watchlistId: string;
  sku: string;
  createdAt: Date;
  /** Rises with every write; a write applies only to the version that it read. */
  version: number;
  revision: number;
  /** Our price was last set by our own page. */
  isPagePrice?: boolean;
  /** When the standing may be out of date, and a scheduler works it out again. */
  reviewAt: Date | null;
  standing: Standing;
  /** Keeps an undercut out of the overview, until our price or the cheapest competitor's changes. */
  snooze: Snooze | null;
  announced: { undercuts: Mark[]; violations: Mark[] };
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
  undercutBy: [],
  mapViolations: 0,
};
