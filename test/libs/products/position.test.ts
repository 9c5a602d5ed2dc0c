import { describe, expect, test } from 'vitest';
import { editProduct, newProduct, positionOf, reviewProduct } from '#products';
import { tellProducts } from '#watches';
import { afterReadings, at, failed, listOf, priced, watchOf } from '../watches/examples.js';

const list = listOf({ events: ['product.undercut', 'product.map_violated'] });
const rival = (shop, ...readings) =>
  afterReadings(readings, { ...watchOf({ url: `https://${shop}.example/cake`, productId: 'p' }), id: shop });
const productOf = (fields) => editProduct(newProduct('p', 'LC-1', 'list', at(0)), fields, list, at(0));
const position = (watches, minutes = 2, market = list) =>
  positionOf({ price: '100.00', map: '90.00' }, watches, market, at(minutes));

test('the cheapest in stock sets the gap, and the rank counts those strictly cheaper', () => {
  const watches = [
    rival('dear', priced(1, '120.00')),
    rival('tied', priced(0, '100')),
    rival('cheap', priced(1, '92.10', { availability: null })),
    rival('empty', priced(1, '50.00', { availability: 'OutOfStock' })),
    { ...rival('ours', priced(1, '10.00')), own: true },
  ];
  expect(position(watches)).toMatchObject({
    cheapest: { shop: 'cheap.example', stockUnknown: true },
    undercut: true,
    gap: '7.90',
    gapPercent: 7.9,
    rank: 2,
    compared: 3,
    index: 96.12,
    asOf: at(0),
    competitors: [
      { watchId: 'cheap' },
      { watchId: 'tied' },
      { watchId: 'dear' },
      { watchId: 'empty', belowMap: true },
    ],
  });
  expect(position(watches.slice(0, 1))).toMatchObject({ undercut: false, gap: '-20.00', rank: 1 });
  expect(position(watches.slice(1, 2))).toMatchObject({ undercut: false, gap: '0.00', rank: 1 });
});

test.each([
  ['pending', [], 2],
  ['gone', [priced(0, '5'), failed(1, 'gone')], 2],
  ['no-price', [priced(0, '5'), failed(1, 'no-price')], 2],
  ['no-price', [failed(1, 'blocked')], 2],
  ['stale', [priced(0, '5')], 181],
  ['other-currency', [priced(1, '5', { currency: 'EUR' })], 2],
  ['unknown-currency', [priced(1, '5', { currency: null })], 2],
])('a competitor that is %s is shown, and left out', (code, readings, minutes) => {
  expect(position([rival('a', ...readings)], minutes)).toMatchObject({
    competitors: [{ leftOut: { code }, belowMap: false }],
    cheapest: null,
    undercut: false,
    rank: null,
  });
});

test('a passing failure leaves a fresh price in the comparison', () => {
  expect(position([rival('a', priced(0, '95'), failed(60, 'unreachable'))], 119).gap).toBe('5.00');
});

test('a list without a currency compares only if the pages agree on one', () => {
  const [usd, eur] = [rival('a', priced(1, '95')), rival('b', priced(1, '80', { currency: 'EUR' }))];
  expect(position([usd], 2, listOf({ currency: null }))).toMatchObject({ currency: 'USD', gap: '5.00' });
  expect(position([usd, eur], 2, listOf({ currency: null }))).toMatchObject({ currency: null, compared: 0 });
});

describe('a review', () => {
  const through = (product, prices, market = list) =>
    prices.reduce(
      (one, price, step) => reviewProduct(one, [rival('a', priced(step, price))], market, at(step + 1)),
      product,
    );
  const newsOf = ({ outbox }) =>
    outbox.flatMap(({ events }) => events).map(({ type, data }) => `${type} ${data.price}`);

  test('announces an undercut when it begins and at each new low, and a violation likewise', () => {
    const product = through(productOf({ price: '100', map: '90' }), [
      '105',
      '95',
      '95',
      '97',
      '95',
      '89',
      '89',
      '100',
      '99',
    ]);
    expect(newsOf(product)).toEqual([
      'product.undercut 95',
      'product.undercut 89',
      'product.map_violated 89',
      'product.undercut 99',
    ]);
    expect(product.sequence).toBe(4);
  });

  test('announces nothing that the list has not asked for', () => {
    const product = through(productOf({ price: '100', map: '90' }), ['80'], listOf());
    expect([newsOf(product), product.standing.isUndercut]).toEqual([[], true]);
  });

  test('keeps a snooze until the cheapest price or ours changes', () => {
    const snoozed = { ...through(productOf({ price: '100' }), ['95']), snoozed: true };
    expect(through(snoozed, ['95.00']).snoozed).toBe(true);
    expect(through(snoozed, ['94']).snoozed).toBe(false);
    expect(editProduct(snoozed, { price: '99' }, list, at(5)).snoozed).toBe(false);
    expect(editProduct(snoozed, { name: 'Cake' }, list, at(5)).snoozed).toBe(true);
  });

  test('comes again when a reading grows stale, and then stops counting it', () => {
    const watches = [rival('a', priced(0, '95'))];
    const first = reviewProduct(productOf({ price: '100' }), watches, list, at(1));
    const second = reviewProduct(first, watches, list, first.reviewAt);
    expect([first.standing.isUndercut, second.standing.isUndercut, second.reviewAt]).toEqual([
      true,
      false,
      null,
    ]);
  });

  test.each([
    [{}, '88.00'],
    [{ currency: 'EUR' }, '100.00'],
  ])('takes our price from our own page, in the market currency alone: %j', (details, price) => {
    const own = { ...rival('ours', priced(0, '88', details)), own: true };
    expect(reviewProduct(productOf({ price: '100' }), [own], list, at(1)).price).toBe(price);
  });
});

test.each([
  ['the same price', priced(60, '95'), false],
  ['another price', priced(60, '94'), true],
  ['a failure', failed(60, 'gone'), true],
  ['the same price after a stale one', priced(300, '95'), true],
])('whether %s asks for a review', (_, reading, asks) => {
  const before = rival('a', priced(0, '95'));
  const { outbox } = tellProducts(before, afterReadings([reading], before), list, reading.observedAt);
  expect(outbox.some(({ productIds }) => productIds?.includes('p'))).toBe(asks);
});
