import { expect, it } from 'vitest';
import { afterAttempt } from '../../../../libs/features/notify/retry.js';

const HOUR = 3_600_000;
const NOW = new Date('2027-01-04T09:00:00Z');

function waitsWith(chance) {
  const waits = [];
  let after = afterAttempt(0, 'retry', NOW, chance);
  while (after.status === 'pending' && waits.length < 100) {
    waits.push(after.nextAttemptAt - NOW);
    after = afterAttempt(after.failures, 'retry', NOW, chance);
  }
  expect(after).toEqual({ status: 'failed', failures: 18, nextAttemptAt: null });
  return waits;
}

it.each([
  ['delivered', 'delivered'],
  ['refused', 'failed'],
  ['gone', 'failed'],
])('ends a delivery that is %s as %s, at any attempt', (meaning, status) => {
  for (const failures of [0, 99])
    expect(afterAttempt(failures, meaning, NOW, 0.5)).toMatchObject({ status, nextAttemptAt: null });
});

it('backs off over about three days, then fails the delivery', () => {
  const waits = waitsWith(0.5);
  expect(waits[0]).toBe(2000);
  expect(waits).toEqual([...new Set(waits)].sort((a, b) => a - b));
  expect(Math.round(waits.reduce((sum, wait) => sum + wait) / HOUR)).toBe(72);
});

it('varies every wait by up to a fifth either way', () => {
  expect(waitsWith(0)).toEqual(waitsWith(0.5).map((wait) => (wait * 4) / 5));
  expect(waitsWith(1)).toEqual(waitsWith(0.5).map((wait) => (wait * 6) / 5));
});
