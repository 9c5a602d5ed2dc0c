import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { given } from '#base/shapes';
import { canonicalUrl, shopOf } from '#base/urls';
import { EXTRACTOR_VERSION } from '#reading/model';
import { type Locator, NO_RULES, type Rules } from '#reading/rules';
import { UNTRACKED } from './alerts/track.js';
import { withoutReview } from './doubt/review.js';
import { unlessEmpty, withRules } from './lessons.js';
import { planned, planOf } from './plan.js';
import { type WatchEdit, type WatchRequest, watchSettings } from './shapes.js';
import { NO_ASIDES } from './verdict/asides.js';
import { NO_STREAK } from './verdict/confirmation.js';
import type { Address, Watch, WatchChange } from './watch.js';
import type { Watchlist } from './watchlist.js';

const LINK = ['productId', 'quantity', 'excluded'] as const;

export function addressOf(url: string): Address {
  const canonical = canonicalUrl(url);
  return {
    url,
    canonicalUrl: canonical,
    pageKey: hash('sha256', canonical).slice(0, 32),
    shop: shopOf(canonical),
  };
}

function withSelector(rules: Rules | null, selector: Locator | null): Rules | null {
  return unlessEmpty({ ...(rules ?? NO_RULES), selectors: selector ? { price: [selector] } : {} });
}

/** Every field is here, since V8 copies a whole object many times faster than it adds to one. */
const BLANK: Watch = {
  id: '',
  watchlistId: '',
  url: '',
  canonicalUrl: '',
  pageKey: '',
  shop: '',
  ...watchSettings.defaults,
  createdAt: new Date(0),
  sibling: 0,
  version: 0,
  revision: 0,
  status: 'pending',
  reason: null,
  checkedAt: null,
  checkRequestedAt: null,
  failures: 0,
  observedAt: null,
  latest: null,
  basis: null,
  footing: null,
  readerVersion: EXTRACTOR_VERSION,
  review: null,
  settled: [],
  lastAsked: null,
  unconfirmed: null,
  asides: NO_ASIDES,
  packGtin: null,
  streak: NO_STREAK,
  recheckAt: null,
  lastChange: null,
  churn: 0,
  isContender: false,
  sign: null,
  parkedAt: null,
  tracking: UNTRACKED,
  stock: null,
  isFailureTold: false,
  rules: null,
  lessons: [],
  spells: [],
  locating: null,
  sequence: 0,
  outbox: [],
  dueAt: null,
  wakeAt: null,
  waitingFor: null,
  rank: 0,
  hurry: null,
  gapMs: null,
};

/** A watch that is due at once. */
export function newWatch(
  id: string,
  { url, selector, ...settings }: WatchRequest,
  watchlist: Watchlist,
  now: Date,
): Watch {
  const watch: Watch = { ...BLANK, id, watchlistId: watchlist.id, createdAt: now };
  Object.assign(watch, addressOf(url), given(settings), selector && { rules: withSelector(null, selector) });
  return Object.assign(watch, planOf(watch, watchlist));
}

export function editWatch(
  watch: Watch,
  { url, selector, ...settings }: WatchEdit,
  watchlist: Watchlist,
  now: Date,
): Watch {
  const ruled = selector === undefined ? watch : withRules(watch, withSelector(watch.rules, selector), now);
  const edited = { ...ruled, ...settings, ...(url === undefined ? {} : addressOf(url)) };
  edited.own &&= edited.productId !== null;
  if (!isDeepStrictEqual(edited, watch)) edited.revision = watch.revision + 1;
  // Which variant is read, and whether it is in doubt, depends on these.
  const isRelinked = LINK.some((field) => edited[field] !== watch[field]);
  if (edited.quantity !== watch.quantity || edited.pageKey !== watch.pageKey) edited.packGtin = null;
  if (ruled !== watch || (isRelinked && (watch.review || watch.latest?.variant)))
    edited.checkRequestedAt = now;
  if (edited.url === watch.url) return planned(edited, watchlist);
  if (edited.pageKey === watch.pageKey)
    return requestCheck({ ...withoutReview(edited), unconfirmed: null }, watchlist, now);
  // What was taught on one shop says nothing about another.
  const rules = edited.shop === watch.shop ? edited.rules : withSelector(null, selector ?? null);
  return planned(
    {
      ...withoutReview(edited),
      rules,
      lessons: [],
      spells: [],
      settled: [],
      lastAsked: null,
      unconfirmed: null,
      sign: null,
      locating: null,
      status: 'pending',
      reason: null,
      failures: 0,
    },
    watchlist,
  );
}

/** Makes the watch due now, also while it is paused. */
export function requestCheck(watch: Watch, watchlist: Watchlist, now: Date): Watch {
  return planned({ ...watch, checkRequestedAt: now }, watchlist);
}

export function editing(edit: WatchEdit): WatchChange {
  return (watch, watchlist, now) => editWatch(watch, edit, watchlist, now);
}
