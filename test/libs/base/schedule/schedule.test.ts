import { describe, expect, it } from 'vitest';
import { Refusal } from '#base/refusal';
import { parseDurationMs, parseSchedule } from '#base/schedule';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const NOW = new Date('2027-05-03T12:00:00Z');

describe('parseDurationMs', () => {
  it.each([
    ['250ms', 250],
    ['30s', 30_000],
    ['45 secs', 45_000],
    ['15m', 15 * MINUTE],
    ['5 mins', 5 * MINUTE],
    ['1h30m', 90 * MINUTE],
    ['1 hour 30 minutes', 90 * MINUTE],
    ['1.5h', 90 * MINUTE],
    ['2hrs', 2 * HOUR],
    [' 7d ', 7 * DAY],
    ['2 weeks', 14 * DAY],
  ])('reads %j as %d ms', (text, ms) => {
    expect(parseDurationMs(text)).toBe(ms);
  });

  it.each(['', '60', 'h', '1 huor', '1h30', '-1h', '1,5h', '1e3s', '1 month', `${'1'.repeat(50)}s`])(
    'refuses %j',
    (text) => {
      expect(parseDurationMs(text)).toBeNull();
    },
  );
});

describe('parseSchedule', () => {
  it.each([
    [{ every: '1h' }, { every: '1h', cron: null, timezone: null, gapMs: HOUR }],
    [{ every: '1m', cron: null, timezone: null }, { gapMs: MINUTE }],
    [{ cron: '0 9 * * *' }, { every: null, cron: '0 9 * * *', timezone: 'UTC', gapMs: DAY }],
    [
      { cron: '0 9,17 * * 1-5', timezone: 'Asia/Tokyo' },
      { timezone: 'Asia/Tokyo', gapMs: 8 * HOUR },
    ],
    [{ cron: '*/25 * * * *' }, { gapMs: 10 * MINUTE }],
    [{ cron: '0 0 1 * *' }, { gapMs: 28 * DAY }],
    [{ cron: '0 0 29 2 *' }, { gapMs: 1461 * DAY }],
    [{ cron: '@hourly' }, { gapMs: HOUR }],
    [{ cron: '30 */5 * * * *' }, { gapMs: 5 * MINUTE }],
  ])('accepts %j', (request, expected) => {
    expect(parseSchedule(request, MINUTE, NOW)).toMatchObject(expected);
  });

  it.each([
    [{}, 'every', /required/],
    [{ every: '1h', cron: '0 9 * * *' }, 'cron', /not both/],
    [{ every: '60' }, 'every', /unit/],
    [{ every: '0s' }, 'every', /PRICEWATCH_MIN_INTERVAL/],
    [{ every: '59s' }, 'every', /at least 60s.*PRICEWATCH_MIN_INTERVAL/],
    [{ every: '400d' }, 'every', /at most/],
    [{ every: '1h', timezone: 'Europe/Warsaw' }, 'timezone', /only to a cron/],
    [{ cron: '0 9 * * *', timezone: 'Europe/Atlantis' }, 'timezone', /IANA/],
    [{ cron: '0 9 * * *', timezone: '' }, 'timezone', /IANA/],
    [{ cron: '' }, 'cron', /five fields/],
    [{ cron: '0 9' }, 'cron', /five fields/],
    [{ cron: '0 25 * * *' }, 'cron', /not a usable/],
    [{ cron: '0 0 31 2 *' }, 'cron', /not a usable/],
    [{ cron: '0 0 31 2,4 *' }, 'cron', /not a usable/],
    [{ cron: '@sometimes' }, 'cron', /not a usable/],
    [{ cron: '0,10 0 9 * * *' }, 'cron', /PRICEWATCH_MIN_INTERVAL/],
  ])('refuses %j and names %s', (request, field, message) => {
    const parse = () => parseSchedule(request, MINUTE, NOW);
    expect(parse).toThrow(Refusal);
    expect(parse).toThrow(
      expect.objectContaining({ details: { errors: [{ field, message: expect.stringMatching(message) }] } }),
    );
  });

  it('takes a lower minimum', () => {
    expect(parseSchedule({ every: '1s' }, 1000, NOW).gapMs).toBe(1000);
  });

  it.each([
    ['0 2,3 * * *', '2027-03-27T00:00:00Z', HOUR],
    ['0 2,3 * * *', '2027-10-30T00:00:00Z', HOUR],
    ['*/30 * * * *', '2027-03-27T20:00:00Z', 30 * MINUTE],
    ['*/30 * * * *', '2027-10-30T20:00:00Z', 30 * MINUTE],
  ])('finds the usual gap of %j just before the clocks change, at %s', (cron, now, gapMs) => {
    expect(parseSchedule({ cron, timezone: 'Europe/Warsaw' }, MINUTE, new Date(now)).gapMs).toBe(gapMs);
  });
});
