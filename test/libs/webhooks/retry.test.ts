import { expect, it } from 'vitest';
import { judgeAttempt } from '#webhooks';

const HOUR = 3_600_000;
const NOW = new Date('2027-01-04T09:00:00Z');
const later = (ms) => new Date(+NOW + ms);
const judge = (failures, httpStatus, retryAfterMs = null) =>
  judgeAttempt(failures, { httpStatus, retryAfterMs }, NOW);

it.each([200, 202, 204, 299])('takes %d for delivered, also at the last attempt', (httpStatus) => {
  for (const failures of [0, 99]) {
    expect(judge(failures, httpStatus)).toMatchObject({
      status: 'delivered',
      nextAttemptAt: null,
      disables: false,
    });
  }
});

it.each([null, 301, 308, 400, 401, 404, 429, 500, 503])(
  'tries again within seconds after %s',
  (httpStatus) => {
    expect(judge(0, httpStatus)).toEqual({
      status: 'pending',
      failures: 1,
      nextAttemptAt: later(2000),
      disables: false,
      quietUntil: null,
    });
  },
);

it('stops, and disables the webhook, at 410', () => {
  expect(judge(0, 410)).toMatchObject({ status: 'failed', nextAttemptAt: null, disables: true });
});

it('backs off over about three days, then fails the delivery and leaves the webhook on', () => {
  const waits = [];
  let verdict = judge(0, 500);
  while (verdict.status === 'pending' && waits.length < 100) {
    waits.push(verdict.nextAttemptAt - NOW);
    verdict = judge(verdict.failures, 500);
  }
  expect(verdict).toMatchObject({ status: 'failed', nextAttemptAt: null, disables: false });
  expect(waits).toEqual([...new Set(waits)].sort((a, b) => a - b));
  expect(Math.round(waits.reduce((sum, wait) => sum + wait) / HOUR)).toBe(72);
});

it.each([
  ['longer than the backoff is followed', 90_000, later(90_000), later(90_000)],
  ['shorter than the backoff does not hurry it', 1000, later(2000), later(1000)],
  ['of a year counts as an hour', 8760 * HOUR, later(HOUR), later(HOUR)],
  ['in the past is ignored', -5000, later(2000), null],
])('a Retry-After %s', (_name, retryAfterMs, nextAttemptAt, quietUntil) => {
  expect(judge(0, 429, retryAfterMs)).toMatchObject({ status: 'pending', nextAttemptAt, quietUntil });
});
