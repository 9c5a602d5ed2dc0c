import { EXTRACTOR_VERSION, isSamePrice } from '#reading/model';
import { releaseTimesOf } from '../alerts/cooldown.js';
import { alertInForce } from '../alerts/inherited.js';
import type { Alert } from '../alerts/shape.js';
import { afresh, putOff, track } from '../alerts/track.js';
import { earliest } from '../plan.js';
import { churnAt } from '../rank.js';
import type { Latest, Watch } from '../watch.js';
import type { Watchlist } from '../watchlist.js';
import { asidesAfter, NO_ASIDES } from './asides.js';
import {
  changed,
  held,
  isFlapping,
  NO_STREAK,
  RECHECK_MS,
  SECOND_LOOK_MS,
  settlingWaitMs,
} from './confirmation.js';
import type { News, Step } from './news.js';
import { ended, resumed } from './spells.js';
import type { Accepted } from './verdict.js';
import { hasMoved, type Way } from './way.js';

/** The watch with a reading as its stored one. */
function stored(watch: Watch, { kind, latest, footing }: Accepted, way: Way): Watch {
  const { latest: before, basis, lastChange, streak, unconfirmed } = watch;
  const { observedAt: at, currency } = latest;
  const taken = {
    ...watch,
    latest,
    footing,
    readerVersion: EXTRACTOR_VERSION,
    unconfirmed: null,
    asides: NO_ASIDES,
    packGtin: watch.quantity === null ? null : (watch.packGtin ?? latest.gtin ?? ''),
  };
  if (!before || !basis || (kind !== 'same' && kind !== 'change')) {
    const spells = kind === 'correction' ? ended(watch, at, footing?.place) : [];
    const past = resumed(spells, latest, footing?.place) ?? {
      tracking: afresh(watch.tracking),
      lastChange: null,
    };
    const isAnother = kind === 'another-product' || (kind === 'first' && before);
    if (isAnother && watch.pastLows) taken.pastLows = [];
    return { ...taken, ...past, spells, streak: { ...NO_STREAK, readings: 1 }, basis: { way, since: at } };
  }

  const carried = { ...taken, basis: { way, since: hasMoved(watch) ? at : basis.since } };
  if (kind === 'same') {
    const asides = watch.productId === null ? NO_ASIDES : asidesAfter(watch.asides, before, latest);
    return { ...carried, streak: held(streak, unconfirmed), asides };
  }
  if (before.currency !== currency) return { ...carried, streak: changed(streak, false), lastChange: null };
  const isReturn = !!lastChange && isSamePrice({ price: lastChange.from, currency }, latest);
  return {
    ...carried,
    streak: changed(streak, isReturn),
    lastChange: { at, from: before.price, since: before.observedAt },
    churn: churnAt(watch, at) + 1,
  };
}

function alertOf(watch: Watch, watchlist: Watchlist, { currency }: Latest): Alert {
  const alert = alertInForce(watch, watchlist, currency);
  // A page that has never named a currency can only be taken at its number.
  const isNamed = (watch.tracking.firstCurrency ?? currency) !== null;
  return { ...alert, currency: alert.currency ?? (isNamed ? watchlist.currency : null) ?? undefined };
}

/** How long the news of a price has to wait for another reading; null if it may be told. */
function waitMsOf({ streak }: Watch, { kind, isForeign }: Accepted, isNews: boolean): number | null {
  if (isForeign) return SECOND_LOOK_MS;
  if (isFlapping(streak)) return settlingWaitMs(streak);
  // A target is judged on a fresh start, but not on one request's word, nor before a wrong click can be taken back.
  if (isNews && kind === 'first') return SECOND_LOOK_MS;
  return isNews && kind === 'correction' ? RECHECK_MS : null;
}

function priceNews(watch: Watch, verdict: Accepted, alert: Alert, now: Date): Step {
  const { latest } = verdict;
  const { tracking, drop, roseFrom } = track(watch.tracking, latest, alert, now, watch.pastLows);
  const waitMs = waitMsOf(watch, verdict, drop !== null || roseFrom !== null);
  const next = waitMs === null ? tracking : putOff(watch.tracking, latest);
  const after = (ms: number | null) => (ms === null ? null : new Date(now.getTime() + ms));
  const releases = releaseTimesOf(tracking.baselines, alert).filter((time) => time > now);
  const recheckAt = earliest([after(waitMs), after(watch.asides.areNew ? RECHECK_MS : null), ...releases]);

  const since = watch.lastChange?.since ?? watch.createdAt;
  const news: News[] = [];
  const told = drop?.delayed ? { ...drop, currentPrice: latest.price } : drop;
  if (told) news.push({ type: 'price.dropped', details: told, since });
  if (roseFrom) news.push({ type: 'price.increased', details: { previousPrice: roseFrom }, since });
  return { watch: { ...watch, tracking: next, recheckAt }, news: waitMs === null ? news : [] };
}

function replacementNews({ tracking, latest: before, createdAt }: Watch, { sku, gtin }: Latest): News {
  const previous = { sku: tracking.sku, gtin: tracking.gtin, title: before?.title ?? null };
  return {
    type: 'watch.product_changed',
    details: { sku, gtin, previous },
    since: before?.observedAt ?? createdAt,
  };
}

/** Stores a reading that counts, and says what it tells of the product and its price. */
export function accept(watch: Watch, watchlist: Watchlist, verdict: Accepted, way: Way, now: Date): Step {
  const priced = priceNews(
    stored(watch, verdict, way),
    verdict,
    alertOf(watch, watchlist, verdict.latest),
    now,
  );
  const replaced = verdict.kind === 'another-product' ? [replacementNews(watch, verdict.latest)] : [];
  return { ...priced, news: [...replaced, ...priced.news] };
}
