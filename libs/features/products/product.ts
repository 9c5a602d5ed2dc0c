import type { Money } from '#base/money';
import type { OutboxItem, Violation } from '#features/events';
import type { ProductFields } from './fields.js';
import type { Quote } from './quotes.js';

/** A comparable price, and what it was before its conversion. */
export interface Level {
  price: string;
  asked: Money;
}

/** What has been announced of one competitor's spell under our price, or under the minimum advertised one. */
export interface Mark {
  watchId: string;
  /** The watch's last fresh start, when it was last looked at. */
  since: Date | null;
  /** Its `terms` at that time. */
  terms: string;
  /** The limit's. */
  currency: string | null;
  /** Its last level under the limit. */
  seen: Level;
  /** The last that an event gave for this competitor. */
  told: Level | null;
  /** The announced one that a new one must beat, which may be another competitor's. */
  low: Level & { watchId: string };
  spell: 'running' | 'flapping' | 'ended';
}

/** The position as of the last review, kept so that lists can be filtered, sorted and summed by it. */
export interface Standing {
  isUndercut: boolean;
  /** The shop of the cheapest competitor. */
  competitor: string | null;
  /** Its comparable price, its watch, and that price before its conversion. */
  cheapest: string | null;
  cheapestId: string | null;
  asked: string | null;
  /** These are not rounded, as means are taken of them. */
  gapPercent: number | null;
  index: number | null;
  /** Each shop that is cheaper than we are, with our gap to it. */
  undercutBy: { shop: string; gapPercent: number }[];
  /** Each shop that counts, with our price in percent of its cheapest. */
  against: { shop: string; index: number }[];
  quotes: Quote[];
  mapViolations: number;
  /** A competitor is left out for want of an exchange rate. */
  lacksRate: boolean;
  /** One is left out until a person gives a VAT rate, a shop's shipping or a pack. */
  lacksTerms: boolean;
  /** Names the daily rates that it was worked out with, if it takes any. */
  ratesKey?: string;
}

/** When it was snoozed, and the cheapest offer at that time. */
export interface Snooze {
  at: Date;
  shop: string;
  price: string;
  asked: string;
}

export type ComingPrice = [atMs: number, price: string | null];

/** How our shop's own file lists a product. A file of new prices has to say the same. */
export interface Listing {
  layout: 'shopify' | 'woocommerce' | 'google';
  /** It may be empty there, or shared. */
  sku: string;
  /** WooCommerce's ID, or Shopify's handle. */
  id?: string;
  /** Zero where the shop asks nothing. */
  regular?: string;
  /** Running or not. */
  sale?: { price: string; fromMs: number; untilMs: number } | undefined;
  title?: string;
  options?: [name: string, value: string][];
  status?: string;
  /** Names the variants of its Shopify product as they were listed, of which it is number `place`. */
  family?: string;
  place?: [number: number, of: number];
}

export interface Product extends ProductFields {
  id: string;
  watchlistId: string;
  sku: string;
  createdAt: Date;
  /** Rises with every write; a write applies only to the version that it read. */
  version: number;
  revision: number;
  /** The feeds whose last run listed it. */
  feedIds?: string[];
  /** What our shop's own file knows it by. */
  shopKey?: string;
  listings?: Partial<Record<Listing['layout'], Listing>>;
  archivedAt?: Date;
  /** When our price last changed. */
  pricedAt?: Date;
  /** Those that are running. */
  violations?: Violation[];
  /** What a sale's dates in our shop's file make of our price, the soonest first. */
  comingPrices?: ComingPrice[];
  /** The price that our shop's catalogue last took away. */
  formerPrice?: string;
  /** Our shop's catalogue has archived it, and so may bring it back. */
  isWithdrawn?: boolean;
  /** Our price was last set by our own page. */
  isPagePrice?: boolean;
  /** That page said that its price is without tax. */
  isPageNet?: boolean;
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
  cheapestId: null,
  asked: null,
  gapPercent: null,
  index: null,
  undercutBy: [],
  against: [],
  quotes: [],
  mapViolations: 0,
  lacksRate: false,
  lacksTerms: false,
};
