import type { Meaning } from './answer.js';
import type { Delivery } from './webhook.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** The wait after each failed attempt: quick while a receiver may just be restarting, three days in all. */
const RETRY_DELAYS_MS = [
  ...[2, 5, 10, 20, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 4, 8, 12, 20, 24].map((count) => count * HOUR),
];
/** The share by which a wait varies either way, so that what failed together does not come back together. */
const JITTER = 0.2;

/** `chance` is a random number from 0 to 1. */
export function retryAt(failuresBefore: number, now: Date, chance: number, longestMs = 24 * HOUR): Date {
  const delayMs = Math.min(RETRY_DELAYS_MS[failuresBefore] ?? longestMs, longestMs);
  return new Date(now.getTime() + Math.round(delayMs * (1 + JITTER * (2 * chance - 1))));
}

/** What becomes of a delivery after an attempt. A failed one is kept, and can be replayed. */
export function afterAttempt(
  failuresBefore: number,
  meaning: Meaning,
  now: Date,
  chance: number,
): Pick<Delivery, 'status' | 'failures' | 'nextAttemptAt'> {
  if (meaning === 'delivered') return { status: 'delivered', failures: failuresBefore, nextAttemptAt: null };
  const failures = failuresBefore + 1;
  return meaning === 'retry' && failuresBefore < RETRY_DELAYS_MS.length
    ? { status: 'pending', failures, nextAttemptAt: retryAt(failuresBefore, now, chance) }
    : { status: 'failed', failures, nextAttemptAt: null };
}
