import { nextTurn } from '#base/schedule';
import { factsOf } from '#features/comparison';
import { sortableTime } from '#features/events';
import { rivalOf } from './variants/follow.js';
import { isFlapping } from './verdict/confirmation.js';
import type { Watch, WatchInBrief } from './watch.js';
import type { Watchlist } from './watchlist.js';

// Time for the last turn's check to be made.
const GRACE_MS = 10_000;

/**
 * A reading is stale once three turns have brought no newer one. A page in its shop's line has six: it lets
 * others go first, and that must not take it out of its product's position.
 */
export function staleAtOf(watch: WatchInBrief, watchlist: Watchlist): Date | null {
  const { latest, pageKey, parkedAt, status, gapMs } = watch;
  if (!latest) return null;
  const isInLine = !!parkedAt && parkedAt > latest.observedAt && status === 'ok' && gapMs !== null;
  let time = latest.observedAt;
  for (let turns = isInLine ? 6 : 3; turns > 0; turns -= 1) time = nextTurn(watchlist, pageKey, time);
  return new Date(time.getTime() + GRACE_MS);
}

function wasStale(watch: Watch, watchlist: Watchlist, now: Date): boolean {
  // Turns are costly to work out under cron, and a reading younger than two gaps is fresh anyway.
  if (now.getTime() - (watch.latest?.observedAt.getTime() ?? 0) < 2 * watchlist.gapMs) return false;
  return (staleAtOf(watch, watchlist) ?? now) <= now;
}

/** All that a position reads of a watch. */
const standOf = (watch: Watch) => {
  const { productId, own, excluded, status, latest, review, streak, asides, gapMs } = watch;
  const offer = latest && [
    latest.price,
    latest.currency,
    latest.availability,
    latest.variant,
    factsOf(latest),
  ];
  return JSON.stringify([
    productId,
    own,
    excluded,
    rivalOf(watch),
    status,
    offer,
    latest?.doubts,
    !review,
    !watch.unconfirmed,
    isFlapping(streak),
    asides.areNew,
    isFlapping(asides.streak),
    // A doubt may have lost its ground while the watch was paused.
    !!review && gapMs === null,
  ]);
};

/** The changed watch, with a note in its outbox for each product whose position the change may have moved. */
export function tellProducts(before: Watch, after: Watch, watchlist: Watchlist, now: Date): Watch {
  const productIds = [...new Set([before.productId, after.productId])].filter((id) => id !== null);
  if (productIds.length === 0) return after;
  const isRefreshed = after.latest !== before.latest && wasStale(before, watchlist, now);
  if (standOf(before) === standOf(after) && !isRefreshed) return after;
  const id = `${after.id}_${sortableTime(now)}_${before.version}`;
  return { ...after, outbox: [...after.outbox, { id, at: now, history: [], events: [], productIds }] };
}
