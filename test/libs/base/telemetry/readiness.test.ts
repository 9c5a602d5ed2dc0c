import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { createProgress, watchReadiness } from '#base/telemetry';

test.each([
  ['a pause', { 0: 'advanced' }, 9, [false, false]],
  ['no progress', { 0: 'advanced' }, 11, [true, false]],
  ['a run of failures', { 1: 'failed', 7: 'failed', 13: 'failed' }, 14, [true, true]],
  ['failures far apart', { 1: 'failed', 30: 'failed' }, 31, [true, false]],
  ['a success among failures', { 1: 'failed', 7: 'advanced', 13: 'failed' }, 14, [false, false]],
  ['failures that have ended', { 1: 'failed', 7: 'failed', 13: 'failed' }, 30, [true, false]],
])('%s', (_, history, atSecond, expected) => {
  let second = 0;
  const progress = createProgress(() => second * 1000);
  for (; second < atSecond; second += 1) progress[history[second]]?.();
  expect([progress.isStill(), progress.keepsFailing()]).toEqual(expected);
});

test('a reason is in the reply, and each change is logged once', () => {
  const lines = [];
  let reason = 'The scheduler queues no checks.';
  const parts = new Map(Object.entries({ redis: () => null, scheduler: () => reason }));
  const { look, stop } = watchReadiness(
    parts,
    pino({}, { write: (line) => lines.push(JSON.parse(line).msg) }),
  );
  onTestFinished(stop);
  look();
  expect(look()).toEqual({ status: 'unavailable', redis: 'up', scheduler: 'down', reasons: [reason] });
  reason = null;
  expect(look()).toEqual({ status: 'ok', redis: 'up', scheduler: 'up', reasons: [] });
  expect(lines).toEqual(['Not ready: The scheduler queues no checks.', 'Ready: scheduler is up.']);
});
