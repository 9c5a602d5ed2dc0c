import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editWatch, requestCheck } from '#features/watches';
import {
  afterCheck,
  afterCheckNow,
  at,
  eventsOf,
  failed,
  historyOf,
  listOf,
  MINUTE,
  priced,
  watchOf,
} from './examples.js';

const list = listOf({ events: ['price.increased'] }, { every: '300d' });

/** One check-now a minute, each written as "price-or-status [sku] [gtin]". */
function follow(row, start = watchOf({}, list)) {
  return row.split(', ').reduce((watch, text, minute) => {
    const [what, sku = null, gtin = null] = text.split(' ');
    const reading = /^\d/.test(what) ? priced(minute, what, { sku, gtin }) : failed(minute, what);
    return afterCheckNow(watch, reading, list);
  }, start);
}
const SIGNS = { 'price.dropped': '↓', 'price.increased': '↑', 'watch.product_changed': '≠' };
const newsOf = (watch) =>
  eventsOf(watch)
    .map(({ type, data }) => `${SIGNS[type]}${data.price}`)
    .join(' ');
const repeated = (row, times) => Array(times).fill(row).join(', ');

describe('a changed price', () => {
  it.each([
    ['499, 199, 499', '', '499'],
    ['499, 999, 499', '', '499'],
    ['499, 199, 199', '↓199', '499 199'],
    ['499, 599, 599', '↑599', '499 599'],
    ['499, 4.99, 399, 399', '↓399', '499 399'],
    ['499, 199, gone, unreachable, 199', '↓199', '499 199'],
    ['499, 199, gone, 499', '', '499'],
    ['499, 199, 499, 499, 199, 499, 499, 199, 499', '', '499'],
    ['499 A, 5 B, 499 A', '', '499'],
    ['499 A, 5 B, 5 B, 4 B, 4 B', '≠5 ↓4', '499 5 4'],
    ['499 A, 499, 5 B, 5 B', '≠5', '499 5'],
    ['499 A 036000291452, 399 B 036000291452, 399 B 036000291452', '↓399', '499 399'],
    ['100, 80.1, 80.3, 79.9, 80.2', '↓80.2', '100 80.2'],
    ['100, 10, 70, 30, 90, 50, 20', '', '100'],
    ['100 A, 19 B, 19 C, 19 D, 19 E, 100 A', '', '100'],
    ['100, 80.1 B, 80.3 C, 79.9 D, 80.2 E', '', '100'],
    ['100 A, 80.1 B, 80.3 B, 79.9 B, 80.2 B', '≠80.2', '100 80.2'],
  ])('in %s is told as "%s" and stored as %s', (row, news, history) => {
    const watch = follow(row);
    expect([
      newsOf(watch),
      historyOf(watch)
        .map(({ price }) => price)
        .join(' '),
    ]).toEqual([news, history]);
  });

  it.each([
    ['a long interval', list, {}],
    ['a pause', list, { paused: true }],
  ])('is looked at again after a minute, despite %s', (_name, schedule, edit) => {
    const { dueAt, checkedAt, latest, unconfirmed } = editWatch(follow('100, 80'), edit, schedule, at(2));
    expect([dueAt - checkedAt, latest.price, unconfirmed.price]).toEqual([MINUTE, '100', '80']);
  });

  it('is looked at again at the next turn, if that is sooner', () => {
    const often = { ...list, gapMs: 5000 };
    const { dueAt, checkedAt } = afterCheck(follow('100'), priced(1, '80'), often);
    expect(dueAt - checkedAt).toBeLessThanOrEqual(5000);
  });

  it('is not confirmed by a request that was already under way', () => {
    const watch = follow('100, 80');
    expect(afterCheck(watch, priced(1.01, '80'), list)).toBe(watch);
  });

  it('on a page that shows anything keeps to its turns', () => {
    expect(follow('100, 10, 70, 30, 90').recheckAt).toBeNull();
  });
});

describe('two prices that alternate', () => {
  it.each([
    [repeated('100, 80', 7), '↓80'],
    [repeated('100, 100, 80, 80', 10), '↓80 ↑100'],
    [repeated('100, 100, 100, 80, 80, 80', 10), '↓80 ↑100'],
    [`${repeated('100, 100, 80, 80', 10)}, ${repeated('80', 10)}`, '↓80 ↑100 ↓80'],
    [`${repeated('100, 100, 80, 80', 10)}, 70, 70`, '↓80 ↑100 ↓70'],
    [repeated(`${repeated('100', 4)}, ${repeated('80', 4)}`, 2), '↓80 ↑100 ↓80'],
  ])('as %s are told as %s', (row, news) => {
    expect(newsOf(follow(row))).toBe(news);
  });

  it('lose no lasting drop, whatever came before', () => {
    const rows = fc.array(fc.constantFrom('100', '100', '80', '80', '90', 'gone'), {
      maxLength: 60,
      size: 'max',
    });
    const property = fc.property(rows, fc.constantFrom('80', '90', '100'), (row, last) => {
      let watch = follow(['100', ...row, last].join(', '));
      for (let turns = 0; watch.recheckAt || turns < 2; turns++)
        watch = afterCheck(watch, { ...priced(0, last), observedAt: watch.dueAt }, list);
      expect([watch.latest.price, eventsOf(watch).at(-1)?.data.price ?? '100']).toEqual([last, last]);
    });
    fc.assert(property, { seed: 2027, numRuns: 300 });
  });
});

describe('a target', () => {
  const alert = { below: '80' };

  it.each([
    ['70', ''],
    ['70, 70, 70', '↓70'],
    ['4.99, 100, 100', '↑100'],
    ['100 A, 70 B, 70 B, 70 B', '≠70 ↓70'],
  ])('is judged on the fresh start of %s, once two requests agree: "%s"', (row, news) => {
    expect(newsOf(follow(row, watchOf({ alert }, list)))).toBe(news);
  });

  it.each([
    [{ ...alert, currency: 'EUR' }, 'GBP', ['EUR']],
    [alert, 'EUR', ['EUR']],
    [alert, null, ['GBP']],
  ])('of %j on a list in %s holds for prices in %j', (own, currency, expected) => {
    const market = listOf({ currency });
    const watch = ['GBP', 'GBP', 'EUR', 'EUR'].reduce(
      (one, code, minute) => afterCheckNow(one, priced(minute, '70', { currency: code }), market),
      watchOf({ alert: own }),
    );
    expect(eventsOf(watch).map(({ data }) => data.currency)).toEqual(expected);
  });

  it.each([
    [alert, 1],
    [{ ...alert, currency: 'EUR' }, 0],
  ])('of %j sends %d for a page that never names its currency', (own, count) => {
    const bare = (watch, minute) => afterCheckNow(watch, priced(minute, '70', { currency: null }));
    expect(eventsOf([0, 1].reduce(bare, watchOf({ alert: own })))).toHaveLength(count);
  });
});

it('a reading that is dated an hour ahead does not freeze the watch', () => {
  const ahead = requestCheck(afterCheck(watchOf({}, list), priced(60, '100'), list), list, at(61));
  expect(afterCheck(ahead, priced(1, '100'), list)).toMatchObject({
    observedAt: at(1),
    checkRequestedAt: null,
  });
  expect(newsOf(follow('80, 80', ahead))).toBe('↓80');
});
