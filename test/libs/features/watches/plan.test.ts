import { describe, expect, it } from 'vitest';
import { editWatch, planned, requestCheck } from '#features/watches';
import { needOf } from '../../../../libs/features/watches/checks/need.js';
import { sharesAfter } from '../../../../libs/features/watches/plan.js';
import { afterCheck, afterReadings, at, failed, listOf, MINUTE, priced, URL, watchOf } from './examples.js';

const hourly = listOf();
const checked = afterReadings([priced(1, '100.00')]);

describe("a watch's page", () => {
  it.each([
    [`${URL}?utm_source=mail`, true],
    ['https://SHOP.example:443/cake', true],
    [`${URL}?size=large`, false],
    [`${URL}#large`, false],
  ])('at %s is the same page: %s', (url, isSame) => {
    expect(watchOf({ url }).pageKey === watchOf().pageKey).toBe(isSame);
    expect(editWatch(checked, { url }, hourly, at(2))).toMatchObject({
      url,
      status: isSame ? 'ok' : 'pending',
    });
  });
});

describe('the next check', () => {
  it('of a new watch is at once', () => {
    expect(watchOf()).toMatchObject({ status: 'pending', latest: null, dueAt: at(0), wakeAt: at(0) });
  });

  it('of a changed URL is at once', () => {
    expect(+editWatch(checked, { url: `${URL}-2` }, hourly).dueAt).toBeLessThanOrEqual(+checked.checkedAt);
  });

  it('stays when the label changes', () => {
    expect(editWatch(checked, { label: 'Rival' }, hourly)).toEqual({
      ...checked,
      label: 'Rival',
      revision: 1,
    });
  });

  it("is the same for all of a page's watches", () => {
    const other = afterReadings([priced(2, '100.00')], watchOf({ url: `${URL}?utm_source=mail` }));
    expect(other.dueAt).toEqual(checked.dueAt);
  });

  it('after a week of downtime is followed by no missed turn', () => {
    const { dueAt, checkedAt } = afterReadings([priced(7 * 24 * 60, '100.00')], checked);
    expect(dueAt - checkedAt).toBeGreaterThan(0);
    expect(dueAt - checkedAt).toBeLessThanOrEqual(60 * MINUTE);
  });

  it('follows a new schedule', () => {
    const { dueAt } = planned(checked, listOf({}, { cron: '0 18 * * *', timezone: 'Europe/Warsaw' }));
    expect(dueAt.toISOString()).toMatch(/^2027-01-04T17:00/);
  });

  it.each([
    ['watch', { paused: true }, hourly],
    ['watchlist', {}, listOf({ paused: true })],
  ])('waits while the %s is paused, unless it is asked for', (_name, edit, list) => {
    const paused = editWatch(checked, edit, list);
    expect(paused).toMatchObject({ dueAt: null, wakeAt: null });
    expect(editWatch(paused, { paused: false }, hourly).dueAt).toEqual(checked.dueAt);

    const asked = requestCheck(paused, list, at(5));
    expect(asked.dueAt).toEqual(at(5));
    expect(afterReadings([priced(6, '100.00')], asked, list).dueAt).toBeNull();
  });

  it('that was asked for is not settled by a request that started earlier', () => {
    const asked = requestCheck(checked, hourly, at(5));
    expect(afterCheck(asked, priced(4.99, '100.00')).dueAt).toEqual(at(5));
    expect(afterReadings([priced(5, '100.00')], asked).checkRequestedAt).toBeNull();
  });

  it('goes to check-now first, then to priority watches', () => {
    const watches = [requestCheck(checked, hourly, at(5)), watchOf({ priority: true }), watchOf()];
    expect(watches.map(({ rank }) => rank)).toEqual([0, 1, 6]);
  });
});

describe('the check after a failure', () => {
  const nightly = listOf({}, { cron: '0 0 * * *' });
  const after = (statuses, list = nightly) =>
    afterReadings(
      statuses.map((status, index) => (status === 'ok' ? priced(index, '1.00') : failed(index, status))),
      watchOf(),
      list,
    );

  it.each([
    [['unreachable'], 1],
    [['unreachable', 'unreachable'], 5],
    [['unreachable', 'unreachable', 'unreachable'], 30],
    [['unreachable', 'unreachable', 'ok', 'unreachable'], 1],
  ])('of %j comes in %d minutes', (statuses, minutes) => {
    const { dueAt, checkedAt } = after(statuses);
    expect(dueAt - checkedAt).toBe(minutes * MINUTE);
  });

  it.each([[['blocked']], [['disallowed']], [['gone']], [['no-price']], [Array(4).fill('unreachable')]])(
    'of %j waits for its turn',
    (statuses) => {
      expect(after(statuses).dueAt.toISOString()).toMatch(/^2027-01-05T00:00/);
    },
  );

  it('is never later than its turn', () => {
    const { dueAt, checkedAt } = after(Array(3).fill('unreachable'), listOf({}, { every: '2m' }));
    expect(dueAt - checkedAt).toBeLessThanOrEqual(2 * MINUTE);
  });
});

describe('a social reading', () => {
  it.each([
    ['is younger than half the interval', checked, hourly, at(70)],
    ['is younger than half the gap between firings', checked, listOf({}, { cron: '*/10 * * * *' }), at(95)],
    ["is newer than the watch's own", afterReadings([priced(90, '100.00')]), hourly, at(90)],
    ["is newer than the watch's own failure", afterReadings([failed(90, 'gone')]), hourly, at(90)],
    ['serves a new watch', watchOf(), hourly, at(70)],
  ])('%s', (_name, watch, list, expected) => {
    expect(sharesAfter(watch, list, at(100))).toEqual(expected);
  });

  it.each([
    ['a turn', checked, false],
    ['check-now', requestCheck(checked, hourly, at(99)), true],
    ['a confirmation', afterCheck(checked, priced(99, '80.00')), true],
  ])('or a pattern is refused for %s: %s', (_name, watch, fromScratch) => {
    expect(needOf([{ watch, watchlist: hourly }], at(100))).toMatchObject({ fromScratch });
  });
});

it('a check that is asked for after a running one has chosen its way is still made', () => {
  const asked = requestCheck(watchOf(), listOf(), at(1));
  const after = (requestedAt) => afterCheck(asked, { ...priced(2, '100'), requestedAt }).checkRequestedAt;
  expect([after(null), after(at(0)), after(at(1))]).toEqual([at(1), at(1), null]);
});
