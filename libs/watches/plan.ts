import { nextTurn } from '#schedule';
import type { Plan, Watch, Watchlist } from './watch.js';

// An unreachable page is tried again sooner than a long interval would have it.
const RETRY_AFTER_MS = [60_000, 5 * 60_000, 30 * 60_000];

function dueAtOf(watch: Omit<Watch, keyof Plan>, watchlist: Watchlist): Date | null {
  if (watch.checkRequestedAt) return watch.checkRequestedAt;
  if (watch.paused || watchlist.paused) return null;
  if (!watch.checkedAt || watch.status === 'pending') return watch.checkedAt ?? watch.createdAt;

  // Counted from the last check, not the last turn, so turns missed in a downtime do not add up.
  const turn = nextTurn(watchlist, watch.pageKey, watch.checkedAt);
  const retryMs = watch.status === 'unreachable' ? RETRY_AFTER_MS[watch.failures - 1] : undefined;
  return retryMs === undefined
    ? turn
    : new Date(Math.min(turn.getTime(), watch.checkedAt.getTime() + retryMs));
}

/** The watch with its next check planned. */
export function planned(watch: Omit<Watch, keyof Plan>, watchlist: Watchlist): Watch {
  const dueAt = dueAtOf(watch, watchlist);
  const ordinaryRank = watch.priority ? 1 : 2;
  return {
    ...watch,
    dueAt,
    // The scheduler takes watches by `wakeAt`: a requested check goes ahead of any backlog.
    wakeAt: watch.checkRequestedAt ? new Date(0) : dueAt,
    waitingFor: null,
    rank: watch.checkRequestedAt ? 0 : ordinaryRank,
    gapMs: watch.paused || watchlist.paused ? null : watchlist.gapMs,
  };
}

/**
 * The time after which a reading made for someone else must have been observed to serve this
 * watch: newer than its own, and younger than half its interval. Null if it takes none.
 */
export function sharesAfter(watch: Watch, watchlist: Watchlist, now: Date): Date | null {
  if (watch.checkRequestedAt) return null;
  return new Date(Math.max(now.getTime() - watchlist.gapMs / 2, watch.observedAt?.getTime() ?? 0));
}

/** What `planned` makes of any watch whose check is requested, so that many can be asked for in one write. */
export function checkRequest(now: Date) {
  return { checkRequestedAt: now, dueAt: now, wakeAt: new Date(0), waitingFor: null, rank: 0 };
}
