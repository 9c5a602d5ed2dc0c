import { describe, expect, it } from 'vitest';
import { candidatesOf, isOpen } from '../../../../libs/features/signs/candidates.js';
import { changesAmong, signing } from '../../../../libs/features/signs/changes.js';
import { contends } from '../../../../libs/features/signs/contenders.js';
import { createMatcher } from '../../../../libs/features/signs/match.js';
import { afterSweep, isWorthTrying, periodMsOf } from '../../../../libs/features/signs/sweep.js';
import { afterReadings, at, listOf, MINUTE, priced } from '../watches/examples.js';

const SHOP = 'https://shop.example';
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

it.each([
  ['https://www.shop.example/products/tee/', '/products/tee', true],
  ['/en-gb/collections/sale/products/Tee?_pos=1&utm_source=x', '/products/tee?variant=1', true],
  ['/products/tee?variant=1', '/de/products/tee?variant=1&currency=EUR', true],
  ['/products/tee?variant=1', '/products/tee', true],
  ['/products/tee?variant=1', '/products/tee?variant=2', false],
  ['/tee?attribute_size=M', '/tee/?attribute_colour=Red&attribute_size=M', true],
  ['/products/tee', '/products/tee-2', false],
  ['https://outlet.shop.example/tee', '/tee', false],
  ['/product?id=7', '/product?id=8', false],
  ['/index.php?route=product&id=7', '/index.php?id=7&route=product', true],
  ['/?product=tee', '/', false],
])('a watch of %s has the entry %s: %s', (watched, listed, isMatch) => {
  const watchesOf = createMatcher([{ pageKey: 'a' }], () => ({
    urls: [new URL(watched, SHOP).href],
    codes: [],
  }));
  const url = new URL(listed, SHOP);
  url.searchParams.sort();
  expect(watchesOf({ url: url.href }).length).toBe(Number(isMatch));
});

it('an entry at another path is known by a code that only one page has shown', () => {
  const watches = [
    ['a', 'A-1'],
    ['b', 'N/A'],
    ['c', 'N/A'],
  ].map(([pageKey, sku]) => ({ pageKey, sku }));
  const watchesOf = createMatcher(watches, ({ pageKey, sku }) => ({
    urls: [`${SHOP}/${pageKey}`],
    codes: [sku],
  }));
  expect(['A-1', 'N/A', null].map((sku) => watchesOf({ url: `${SHOP}/new`, sku }))).toEqual([
    [watches[0]],
    [],
    [],
  ]);
});

it.each([
  ['a few prices', 'price', 3, null, 3],
  ['a sale of everything', 'price', 100, null, 100],
  ['a few prices, again', 'price', 3, 4, 3],
  ['most prices, again', 'price', 60, 4, 0],
  ['a few lastmods', 'lastmod', 3, null, 3],
  ['a sitemap that is made anew', 'lastmod', 100, null, 0],
])('signs of %s', (_name, field, changed, changedIn, signs) => {
  const mark = { price: '1', stock: null, lastmod: '1', changedIn };
  const seen = times(100, (n) => ({ mark, entry: { ...mark, ...(n < changed && { [field]: '2' }) } }));
  const found = changesAmong([...seen, { entry: mark, mark: undefined }], 5);
  expect([found.changes.length, found.signs.length]).toEqual([changed, signs]);
});

it('a catalogue that lags its page gives no sign', () => {
  const watch = afterReadings([priced(1, '80.00')]);
  const after = (...prices) =>
    signing(
      prices.map((price) => ({ kind: 'price', entry: { price } })),
      at(5),
    )(watch, listOf(), at(5));
  expect([after('80'), after('70', '80').dueAt, after('70').latest.price]).toEqual([null, at(5), '80.00']);
});

it.each([
  ['overloaded', {}, 3600, 75],
  ['half the rate at most', { requests: 100 }, 3600, 200],
  ['less where it lists a tenth of the pages', { pages: 500 }, 3600, 400],
  ['a huge feed', { requests: 1, bytes: 100e6 }, 3600, 200],
  ['after three faults', { trouble: 3 }, 3600, 300],
  ['a shop that keeps up', {}, 86_400, 86_400],
])("a sweep's period: %s", (_name, more, gapS, periodS) => {
  const catalogue = { pages: 5000, requests: 20, bytes: 0, trouble: 0, ...more };
  expect(periodMsOf([catalogue], { pages: 5000, rate: 1, demand: 5000 / gapS }, 1000 * gapS)).toBe(
    1000 * periodS,
  );
});

describe('a catalogue', () => {
  const found = {
    source: 'shopify',
    steps: [],
    reason: null,
    wanted: 100,
    pages: 100,
    requests: 4,
    bytes: 0,
  };
  const working = afterSweep('id', undefined, found, at(0));
  const broken = { pages: 0, requests: 1, reason: 'HTTP 503', isCutShort: true };

  it.each([
    ['none', undefined, { source: null, pages: 0 }, 60],
    ['costly', undefined, { pages: 19 }, 1440],
    ['noisy', working, { isNoisy: true }, 10],
    ['failing', working, broken, 2],
    ['failing', afterSweep('id', working, { ...found, ...broken }, at(0)), broken, 10],
  ])('that is %s is tried again later', (state, before, more, minutes) => {
    const after = afterSweep('id', before, { ...found, ...more }, at(0));
    expect([after.state, (after.retryAt - at(0)) / MINUTE]).toEqual([state, minutes]);
    expect([1, minutes].map((time) => isWorthTrying(after, 100, at(time)))).toEqual([false, true]);
  });

  it('is looked for in each market, at the address that most watches have', () => {
    const market = {
      headers: [],
      cookies: [{ name: 'c', value: 'ch' }],
      proxy: null,
      shops: ['shop.example'],
    };
    const lists = new Map([
      ['plain', listOf()],
      ['swiss', listOf({ market })],
    ]);
    const some = (count, watchlistId, path) =>
      times(count, (n) => ({ watchlistId, url: `${SHOP}${path}${n}`, pageKey: path + n }));
    const watches = [...some(30, 'plain', '/de/p'), ...some(5, 'plain', '/p'), ...some(20, 'swiss', '/p')];
    const found = (asked) =>
      candidatesOf('shop.example', { watches, lists }, asked).map((one) => [
        one.url,
        !!one.market,
        one.watches.length,
      ]);
    expect(found({ ranges: [], mayProbe: true })).toEqual([
      [`${SHOP}/de/`, false, 35],
      [`${SHOP}/`, false, 35],
      [`${SHOP}/`, true, 20],
    ]);
    expect(found({ ranges: [], mayProbe: false })).toEqual([]);
  });

  it('is of use to a watch under cron only once its turn has come', () => {
    expect([4, 6].map((minutes) => isOpen({ dueAt: at(minutes) }, { cron: '0 9 * * *' }, at(5)))).toEqual([
      true,
      false,
    ]);
  });
});

it('a contender is the cheapest competitor, or at a shop that is close to our price', () => {
  const rivalry = {
    cheapestId: 'w',
    against: [
      { shop: 'near', index: 97 },
      { shop: 'far', index: 80 },
    ],
  };
  expect([
    contends('w', 'far', rivalry),
    contends('x', 'near', rivalry),
    contends('x', 'far', rivalry),
  ]).toEqual([true, true, false]);
  expect(contends('x', 'stale', rivalry)).toBeNull();
});
