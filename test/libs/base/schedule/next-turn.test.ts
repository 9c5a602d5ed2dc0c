import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nextTurn, parseSchedule } from '#base/schedule';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const START = new Date('2027-01-04T00:00:00Z');
const RUN = { seed: 2027, numRuns: 200 };

const scheduleOf = (request) => parseSchedule(request, 1000, START);
const keyOf = (page) => createHash('sha256').update(`https://shop.example/${page}`).digest('hex');
const anyKey = fc.nat().map(keyOf);
const anyTime = fc.date({ min: START, max: new Date('2030-01-01'), noInvalidDate: true });
const minuteOf = (time) => time.toISOString().slice(0, 16);

function turns(schedule, key, from, count) {
  const found = [];
  while (found.length < count) found.push(nextTurn(schedule, key, found.at(-1) ?? from));
  return found;
}

describe('an interval', () => {
  it('has its next turn within one interval, and the others one interval apart', () => {
    const property = fc.property(fc.integer({ min: 1, max: 1e6 }), anyKey, anyTime, (seconds, key, after) => {
      const [first, second] = turns(scheduleOf({ every: `${seconds}s` }), key, after, 2);
      expect(first - after).toBeGreaterThan(0);
      expect(first - after).toBeLessThanOrEqual(seconds * 1000);
      expect(second - first).toBe(seconds * 1000);
    });
    fc.assert(property, RUN);
  });

  it("brings a page's hourly and daily watches due together, whenever each was last checked", () => {
    const property = fc.property(anyKey, anyTime, fc.integer({ min: 1, max: HOUR }), (key, after, leadMs) => {
      const daily = nextTurn(scheduleOf({ every: '1d' }), key, after);
      expect(nextTurn(scheduleOf({ every: '1h' }), key, new Date(daily - leadMs))).toEqual(daily);
    });
    fc.assert(property, RUN);
  });

  it('spreads pages evenly', () => {
    const hourly = scheduleOf({ every: '1h' });
    const perTenMinutes = Array(6).fill(0);
    for (let page = 0; page < 6000; page++) {
      perTenMinutes[Math.floor(nextTurn(hourly, keyOf(page), START).getUTCMinutes() / 10)]++;
    }
    expect(Math.min(...perTenMinutes)).toBeGreaterThan(900);
    expect(Math.max(...perTenMinutes)).toBeLessThan(1100);
  });
});

describe('a cron schedule', () => {
  // In 2027 Warsaw's clocks change on 28 March and 31 October, New York's on 14 March and 7 November,
  // and Santiago's at midnight, on 4 April and 5 September.
  const CASES = [
    ['0 9 * * 1-5', 'Asia/Kolkata', '01-07T12:00', ['01-08T03:30', '01-11T03:30', '01-12T03:30']],
    ['0 9 * * *', 'Europe/Warsaw', '03-27T00:00', ['03-27T08:00', '03-28T07:00', '03-29T07:00']],
    ['0 9 * * *', 'Europe/Warsaw', '10-30T00:00', ['10-30T07:00', '10-31T08:00', '11-01T08:00']],
    // A time that the clocks skip comes an hour later.
    ['30 2 * * *', 'Europe/Warsaw', '03-27T00:00', ['03-27T01:30', '03-28T01:30', '03-29T00:30']],
    ['30 2 * * *', 'America/New_York', '03-13T00:00', ['03-13T07:30', '03-14T07:30', '03-15T06:30']],
    ['0 0 * * *', 'America/Santiago', '09-04T00:00', ['09-04T04:00', '09-05T04:00', '09-06T03:00']],
    // A time that the clocks repeat comes once.
    ['30 2 * * *', 'Europe/Warsaw', '10-30T00:00', ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
    ['30 1 * * *', 'America/New_York', '11-06T00:00', ['11-06T05:30', '11-07T05:30', '11-08T06:30']],
    ['30 23 * * *', 'America/Santiago', '04-03T00:00', ['04-03T02:30', '04-04T02:30', '04-05T03:30']],
    // Every hour stays every hour.
    ['0 * * * *', 'Europe/Warsaw', '03-27T23:30', ['03-28T00:00', '03-28T01:00', '03-28T02:00']],
    ['0 * * * *', 'Europe/Warsaw', '10-30T23:30', ['10-31T00:00', '10-31T01:00', '10-31T02:00']],
  ];
  const utc = (time) => new Date(`2027-${time}Z`);

  describe.each(CASES)('%j in %s from %s', (cron, timezone, from, times) => {
    const schedule = scheduleOf({ cron, timezone });

    it('fires within the minute named', () => {
      for (const page of [1, 2, 3]) {
        expect(turns(schedule, keyOf(page), utc(from), 3).map(minuteOf)).toEqual(
          times.map((time) => `2027-${time}`),
        );
      }
    });

    it('has the same next turn whenever it is asked', () => {
      const expected = turns(schedule, keyOf(1), utc(from), 3);
      for (let time = expected[1] - 3 * HOUR; time < +expected[1] + 3 * HOUR; time += 10 * MINUTE) {
        const after = new Date(time);
        const next = expected.find((turn) => turn > after);
        if (next && after >= utc(from))
          expect(nextTurn(schedule, keyOf(1), after), minuteOf(after)).toEqual(next);
      }
    });
  });

  it('keeps a daily check at its local time all year', () => {
    const zones = ['Europe/Warsaw', 'America/New_York', 'Australia/Lord_Howe', 'Asia/Kathmandu'];
    const property = fc.property(fc.constantFrom(...zones), anyKey, anyTime, (timeZone, key, after) => {
      const turn = nextTurn({ cron: '15 9 * * *', timezone: timeZone, gapMs: 23 * HOUR }, key, after);
      expect(turn.toLocaleTimeString('en-GB', { timeZone, timeStyle: 'short' })).toBe('09:15');
      expect(turn - after).toBeGreaterThan(0);
      expect(turn - after).toBeLessThanOrEqual(25 * HOUR);
    });
    fc.assert(property, RUN);
  });

  it('misses no firing when they are seconds apart', () => {
    const found = turns(scheduleOf({ cron: '*/2 * * * * *' }), keyOf(1), START, 4);
    expect(found.slice(1).map((turn, index) => turn - found[index])).toEqual([2000, 2000, 2000]);
  });

  it('gives "H" the same minute every time', () => {
    const found = turns(scheduleOf({ cron: 'H * * * *' }), keyOf(1), START, 4);
    expect(found.slice(1).map((turn, index) => turn - found[index])).toEqual([HOUR, HOUR, HOUR]);
  });
});
