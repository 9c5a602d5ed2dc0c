import type { z } from 'zod';
import type { OutboxItem } from '#features/events';
import type { Footing, Locating } from '#reading/model';
import type { Rules } from '#reading/rules';
import type { PastLows } from './alerts/lows.js';
import type { Tracking } from './alerts/track.js';
import type { Review } from './doubt/review.js';
import type { Lesson } from './lessons.js';
import type { watchShape } from './shapes.js';
import type { Sign } from './sign.js';
import type { Asides } from './verdict/asides.js';
import type { Streak, Unconfirmed } from './verdict/confirmation.js';
import type { Spell } from './verdict/spells.js';
import type { Basis } from './verdict/way.js';
import type { Watchlist } from './watchlist.js';

type Shown = z.output<typeof watchShape>;

export type Latest = NonNullable<Shown['latest']>;

/** Where a watch stands in the schedule. */
export interface Plan extends Pick<Shown, 'dueAt'> {
  /** When the scheduler looks at the watch next: `dueAt`, or the end of a queued check's lease. */
  wakeAt: Date | null;
  /** The shop, while the watch is due and waits for room in that shop's rate. */
  waitingFor: string | null;
  /** Order within a shop's rate: see `RANK`. */
  rank: number;
  /** A better rank that it gets at that time, if it still waits for an earlier turn by then. */
  hurry: { at: Date; rank: number } | null;
  /** The watchlist's interval; null while paused. */
  gapMs: number | null;
}

export interface Address extends Pick<Shown, 'url' | 'shop'> {
  canonicalUrl: string;
  /** A hash of the canonical URL. */
  pageKey: string;
}

export interface Watch
  extends Omit<Shown, 'rules' | 'lessons' | 'review' | 'unconfirmed' | 'lastChange'>,
    Address,
    Plan {
  /** Rises with every write but the scheduler's; a write applies only to the version that it read. */
  version: number;

  /** Numbers a list's watches of one page, which has several only for several variants. */
  sibling: number;

  checkRequestedAt: Date | null;
  /** When the request of the last reading started, good or not. */
  observedAt: Date | null;
  /** How the last sure price was read. */
  basis: Basis | null;
  /** How it stood on its page. */
  footing: Omit<Footing, 'amounts'> | null;
  /** The `EXTRACTOR_VERSION` that read it. */
  readerVersion: number;
  review: Review | null;
  /** The doubts that a person has settled for this watch; see `settlementOf`. */
  settled: string[];
  /** The last `watch.needs_review`. */
  lastAsked: { form: string; at: Date } | null;
  /** What the last reading showed instead of the last sure price. */
  unconfirmed: Unconfirmed | null;
  asides: Asides;
  /** The GTIN of the pack that `quantity` was given for: empty if that has none, and null until it has been read. */
  packGtin: string | null;
  streak: Streak;
  /** When news waits for another reading, the time of the check that gives it. */
  recheckAt: Date | null;
  /** The last change of price within one currency. `since` is when the former price was last seen. */
  lastChange: { at: Date; from: string; since: Date } | null;
  /** As of `lastChange`; see `churnAt`. */
  churn: number;
  /** Its price decides its product's position, or nearly. Kept up only at a shop that cannot keep up. */
  isContender: boolean;
  sign: Sign | null;
  /** When the scheduler last found no room for it at its shop. */
  parkedAt: Date | null;
  tracking: Tracking;
  /** Set once past prices have been imported. */
  pastLows?: PastLows[];
  /** The last availability that the page stated, with or without a price. */
  stock: string | null;
  /** Set from `watch.failing` until `watch.recovered`. */
  isFailureTold: boolean;
  /** Its own selector and examples. */
  rules: Rules | null;
  lessons: Lesson[];
  /** Those that corrections have ended, since the page last showed another product. Oldest first. */
  spells: Spell[];
  /** Null unless the shop's locators have read this page. */
  locating: Locating;
  /** The number of the watch's last event. */
  sequence: number;
  outbox: OutboxItem[];
}

export const BRIEF_FIELDS = [
  ...[
    'id',
    'productId',
    'own',
    'shop',
    'url',
    'pageKey',
    'label',
    'paused',
    'excluded',
    'quantity',
    'rules',
    'settled',
  ],
  ...[
    'status',
    'latest',
    'review',
    'unconfirmed',
    'streak',
    'asides',
    'packGtin',
    'lastChange',
    'spells',
    'gapMs',
    'checkRequestedAt',
    'recheckAt',
    'parkedAt',
    'outbox',
  ],
] as const satisfies (keyof Watch)[];

/** What a product needs of each of its watches. It is half of one, and a review reads many. */
export type WatchInBrief = Pick<Watch, (typeof BRIEF_FIELDS)[number]> & {
  basis?: Pick<Basis, 'since'> | null;
};

/** A watch with its watchlist, which was read after it. */
export interface WatchOnList {
  watch: Watch;
  watchlist: Watchlist;
}

/** The watch as it should be, or null to leave it as it is. */
export type WatchChange = (watch: Watch, watchlist: Watchlist, now: Date) => Watch | null;
