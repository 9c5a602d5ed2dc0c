import { nextTurn } from '#base/schedule';
import { RANK, weightedRank } from './rank.js';
import type { Plan, Watch } from './watch.js';
import type { Watchlist } from './watchlist.js';

const RETRY_AFTER_MS = [60_000, 5 * 60_000, 30 * 60_000];

type Unplanned = Omit<Watch, keyof Plan>;

export function earliest(times: (Date | null)[]): Date | null {
  return times.reduce((first, time) => (time && (!first || time < first) ? time : first), null);
}

/** When a failed check is tried again, sooner than a long interval would have it. Null after the last try. */
export function retryAtOf(failures: number, failedAt: Date): Date | null {
  const waitMs = RETRY_AFTER_MS[failures - 1];
  return waitMs === undefined ? null : new Date(failedAt.getTime() + waitMs);
}

function turnOf(watch: Unplanned, watchlist: Watchlist): Date | null {
  if (watch.paused || watchlist.paused) return null;
  if (!watch.checkedAt || watch.status === 'pending') return watch.checkedAt ?? watch.createdAt;
  return earliest([
    // Counted from the last check, not the last turn, so turns missed in a downtime do not add up.
    nextTurn(watchlist, watch.pageKey, watch.checkedAt),
    watch.status === 'unreachable' ? retryAtOf(watch.failures, watch.checkedAt) : null,
  ]);
}

/** The watch with its next check planned. What was seen before a pause is still confirmed and told. */
export const planned = (watch: Unplanned, watchlist: Watchlist): Watch => ({
  ...watch,
  ...planOf(watch, watchlist),
});

/** When a sign has the page read. Cron times are meant, so there it only moves the page ahead at its next turn. */
function lookOf({ sign, unconfirmed, recheckAt }: Unplanned, { cron }: Watchlist, turn: Date | null) {
  const look = sign?.looksAt[0];
  // A confirmation waits out a shop's passing mistake, and no sign brings it forward.
  if (!look || !turn || (unconfirmed && recheckAt)) return null;
  return cron !== null && look < turn ? turn : look;
}

export function planOf(watch: Unplanned, watchlist: Watchlist): Plan {
  const gapMs = watch.paused || watchlist.paused ? null : watchlist.gapMs;
  const { checkRequestedAt, recheckAt } = watch;
  if (checkRequestedAt) return { ...requestedPlan(checkRequestedAt), gapMs };

  const turn = turnOf(watch, watchlist);
  const at = earliest([recheckAt, lookOf(watch, watchlist, turn)]);
  const dueAt = earliest([at, turn]);
  const usual = watch.priority ? RANK.pressing : weightedRank(watch, watch.checkedAt ?? watch.createdAt);
  const rank = at ? Math.min(usual, at === recheckAt ? RANK.pressing : RANK.signed) : usual;
  const hurry = at && at !== dueAt && rank < usual ? { at, rank } : null;
  return { dueAt, wakeAt: dueAt, waitingFor: null, rank: hurry ? usual : rank, hurry, gapMs };
}

/** Whether the next check takes no shortcut: a person asked for it, news depends on it, or a sign is newer than any. */
export function needsScratch({ checkRequestedAt, unconfirmed, recheckAt, sign }: Watch, now: Date): boolean {
  const at = earliest([recheckAt, sign?.looksAt[0] ?? null]);
  return checkRequestedAt !== null || unconfirmed !== null || (at !== null && at <= now);
}

/**
 * The time after which a reading made for someone else must have been observed to serve this
 * watch: newer than its own, and younger than half its interval.
 */
export function sharesAfter(watch: Watch, watchlist: Watchlist, now: Date): Date {
  return new Date(Math.max(now.getTime() - watchlist.gapMs / 2, watch.observedAt?.getTime() ?? 0));
}

/** The scheduler takes watches by `wakeAt`: a requested check goes ahead of any backlog. */
function requestedPlan(dueAt: Date) {
  return { dueAt, wakeAt: new Date(0), waitingFor: null, rank: RANK.asked, hurry: null };
}

/** What `planned` makes of any watch whose check is requested, so that many can be asked for in one write. */
export function checkRequest(now: Date) {
  return { checkRequestedAt: now, ...requestedPlan(now) };
}
