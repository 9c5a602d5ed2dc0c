import type { Delivery } from './webhook.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** The wait after each failed attempt: quick while a receiver may just be restarting, three days in all. */
export const RETRY_DELAYS_MS = [
  ...[2, 5, 10, 20, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 4, 8, 12, 20, 24].map((count) => count * HOUR),
];

// A receiver's Retry-After is followed up to here, so that a mistaken one cannot bury an alert.
const MAX_RETRY_AFTER_MS = HOUR;

export interface Verdict extends Pick<Delivery, 'status' | 'failures' | 'nextAttemptAt'> {
  /** The receiver said that the endpoint is gone for good. */
  disables: boolean;
  /** The receiver asked that nothing be sent before this time. */
  quietUntil: Date | null;
}

/** What becomes of a delivery after an attempt. Only a 2xx delivers: a redirect is a failure. */
export function judgeAttempt(
  failuresBefore: number,
  { httpStatus, retryAfterMs }: { httpStatus: number | null; retryAfterMs: number | null },
  now: Date,
): Verdict {
  const ended = { nextAttemptAt: null, disables: httpStatus === 410, quietUntil: null };
  if (httpStatus !== null && httpStatus >= 200 && httpStatus < 300) {
    return { ...ended, status: 'delivered', failures: failuresBefore };
  }

  const failures = failuresBefore + 1;
  const delayMs = RETRY_DELAYS_MS[failuresBefore];
  if (ended.disables || delayMs === undefined) return { ...ended, status: 'failed', failures };

  const askedMs = Math.min(retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
  return {
    status: 'pending',
    failures,
    nextAttemptAt: new Date(now.getTime() + Math.max(delayMs, askedMs)),
    disables: false,
    quietUntil: askedMs > 0 ? new Date(now.getTime() + askedMs) : null,
  };
}
