import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { longestWaitSeconds, nextSign, planned, staleAtOf } from '#features/watches';
import { turnsOf } from '../../../../libs/features/watches/checks/line.js';
import { needOf } from '../../../../libs/features/watches/checks/need.js';
import { RANK, weightedRank, weightOf } from '../../../../libs/features/watches/rank.js';
import { afterCheck, afterReadings, at, listOf, MINUTE, priced } from './examples.js';

const rarely = listOf({}, { every: '300d' });
const read = afterReadings([priced(1, '100.00')], undefined, rarely);
const signed = (watch, minutes, list = rarely, kind = 'price') =>
  planned({ ...watch, sign: nextSign(watch, kind, at(minutes)) }, list);
const check = (watch, minutes, price = '100.00') => afterCheck(watch, priced(minutes, price), rarely);

describe("a shop's line", () => {
  it('gives check-now every turn, and the longest wait every second one of the rest', () => {
    const pages = [
      ...[0, 1, 2, 2].map((rank) => ({ rank, dueAtMs: 99 })),
      { rank: 3, dueAtMs: 80 },
      ...[0, 1, 2, 3].map((dueAtMs) => ({ rank: 6, dueAtMs })),
    ];
    const turns = turnsOf(pages, 20, 100, false).map(({ page, because }) => `${because} ${page.rank}`);
    const owed = 'longest-wait 6';
    expect(turns).toEqual([
      'asked 0',
      'pressing 1',
      owed,
      'signed 2',
      owed,
      'signed 2',
      owed,
      'weight 3',
      owed,
    ]);
  });

  it('keeps the stated longest wait, whatever rank and due time each page comes back with', () => {
    const comeback = fc.record({ rank: fc.integer({ min: 1, max: 6 }), afterMs: fc.nat(3000) });
    const keepsIt = (count, comebacks) => {
      const pages = Array.from({ length: count }, (_, n) => ({
        rank: comebacks[n % comebacks.length].rank,
        dueAtMs: 0,
      }));
      for (let nowMs = 0, isOwed = false; nowMs < 100_000; nowMs += 1000) {
        const due = pages.filter(({ dueAtMs }) => dueAtMs <= nowMs).sort((a, b) => a.dueAtMs - b.dueAtMs);
        if (nowMs - due[0]?.dueAtMs > 1000 * longestWaitSeconds(count, 1)) return false;
        for (const turn of turnsOf(due, 1, nowMs, isOwed)) {
          const { rank, afterMs } = comebacks[pages.indexOf(turn.page) % comebacks.length];
          Object.assign(turn.page, { rank, dueAtMs: nowMs + 1 + afterMs });
          ({ isOwed } = turn);
        }
      }
      return true;
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 20 }), fc.array(comeback, { minLength: 1 }), keepsIt), {
      seed: 1,
    });
  });

  it('weighs a page by its changes, which fade, and by its stake', () => {
    const changing = afterReadings(
      ['90', '80', '70'].map((price, n) => priced(10 + n, price)),
      read,
      rarely,
    );
    const contender = { productId: 'p', isContender: true };
    const weights = [
      [read, 20],
      [changing, 20],
      [changing, 100_000],
      [{ ...read, ...contender }, 20],
      [{ ...read, ...contender, excluded: true }, 20],
      [{ ...changing, ...contender }, 20],
    ].map(([watch, minutes]) => weightOf(weightedRank(watch, at(minutes))));
    expect(weights).toEqual([1, 2, 1, 2, 1, 4]);
  });

  it('has a confirmation move ahead on time, when an ordinary turn comes before it', () => {
    const often = listOf({}, { every: '1m' });
    const { rank, hurry, recheckAt } = afterCheck(read, priced(5, '80.00'), often);
    expect([rank, hurry]).toEqual([6, { at: recheckAt, rank: RANK.pressing }]);
  });

  it("keeps a waiting page's reading from growing stale for three more turns, unless it fails", () => {
    const staleAt = (more) => staleAtOf({ ...read, ...more }, listOf());
    expect(staleAt({ parkedAt: at(70) }) - staleAt({})).toBe(180 * MINUTE);
    for (const more of [{ parkedAt: at(0) }, { parkedAt: at(70), status: 'blocked' }])
      expect(staleAt(more)).toEqual(staleAt({}));
  });
});

describe('a sign', () => {
  it('has the page read at once and from scratch, and again while it may lag', () => {
    let watch = signed(read, 10);
    expect(watch.rank).toBe(RANK.signed);
    expect(needOf([{ watch, watchlist: rarely }], at(10)).fromScratch).toBe(true);
    expect(check(watch, 9.9).dueAt).toEqual(at(10));
    const looks = [];
    for (; watch.rank === RANK.signed; watch = check(watch, looks.at(-1)))
      looks.push((watch.dueAt - at(0)) / MINUTE);
    expect(looks).toEqual([10, 11, 15, 40]);
  });

  it('does not bring a confirmation forward, and ends with it', () => {
    const glimpsed = check(signed(read, 10), 10.5, '80.00');
    expect(glimpsed.dueAt).toEqual(glimpsed.recheckAt);
    expect(check(glimpsed, 11.6, '80.00')).toMatchObject({ sign: null, latest: { price: '80.00' } });
  });

  it('that comes every minute, in vain, costs a few requests a day', () => {
    let [watch, requests] = [read, 0];
    for (let minute = 2; minute < 1440; minute += 1) {
      watch = signed(watch, minute);
      if (watch.dueAt <= at(minute)) [watch, requests] = [check(watch, minute + 0.1), requests + 1];
    }
    expect(requests).toBeLessThan(16);
  });

  it('of a new price is not held up by those of stock that were in vain', () => {
    const restless = [10, 20, 30, 60].reduce(
      (watch, minutes) => check(signed(watch, minutes, rarely, 'stock'), minutes + 9),
      read,
    );
    expect(restless.dueAt).toEqual(at(80));
    expect(signed(restless, 70).dueAt).toEqual(at(70));
  });

  it('wakes no paused watch, and under cron only moves the page ahead at its turn', () => {
    expect(signed({ ...read, paused: true }, 10).dueAt).toBeNull();
    const nightly = listOf({}, { cron: '0 3 * * *' });
    expect(signed(read, 10, nightly)).toMatchObject({
      dueAt: planned(read, nightly).dueAt,
      rank: RANK.signed,
    });
  });
});
