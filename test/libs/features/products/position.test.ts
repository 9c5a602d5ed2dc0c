import { describe, expect, test } from 'vitest';
import { editProduct, newProduct, reviewProduct } from '#features/products';
import { tellProducts } from '#features/watches';
import { positionOf } from '../../../../libs/features/products/position.js';
import { afterReadings, at, failed, listOf, priced, sceneOf, watchOf } from '../watches/examples.js';

const list = listOf({ events: ['product.undercut', 'product.map_violated'] });
const rival = (shop, ...readings) =>
  afterReadings(readings, { ...watchOf({ url: `https://${shop}.example/cake`, productId: 'p' }), id: shop });
const productOf = (fields) => editProduct(newProduct('p', 'LC-1', 'list', at(0)), fields, list, at(0));
const position = (watches, minutes = 2, market = list) =>
  positionOf(productOf({ price: '100.00', map: '90.00' }), watches, sceneOf(market, minutes));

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
  ['no-rate', [priced(1, '5', { currency: 'EUR' })], 2],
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

describe('currencies', () => {
  const unset = listOf({ currency: null, events: list.events });
  const [usd, gbp] = [rival('a', priced(1, '45')), rival('b', priced(1, '40', { currency: 'GBP' }))];
  const entered = (fields, market) =>
    editProduct(newProduct('p', 'LC-1', 'list', at(0)), fields, market, at(0));
  const codesOf = ({ competitors }) => competitors.map(({ leftOut }) => leftOut?.code);

  test.each([[usd], [gbp]])('a price of ours without one is compared with nothing', (watch) => {
    const product = entered({ price: '49.90', map: '48' }, unset);
    expect(positionOf(product, [watch], sceneOf(unset, 2))).toMatchObject({
      currency: null,
      gap: null,
      competitors: [{ belowMap: false, leftOut: { reason: expect.stringContaining("Set the watchlist's") } }],
      mapLeftOut: expect.stringContaining("Set the watchlist's"),
    });
    expect(reviewProduct(product, [watch], sceneOf(unset, 2)).sequence).toBe(0);
  });

  test("a written one serves where the list has none, as does our own page's", () => {
    const product = entered({ price: '49.90', priceCurrency: 'GBP' }, unset);
    expect(positionOf(product, [usd, gbp], sceneOf(unset, 2))).toMatchObject({ gap: '9.90', compared: 1 });
    const own = { ...rival('ours', priced(1, '50')), own: true };
    const reviewed = reviewProduct(entered({ name: 'Cake' }, unset), [own, usd, gbp], sceneOf(unset, 2));
    expect(reviewed).toMatchObject({ priceCurrency: 'USD', standing: { cheapest: '45' } });
  });

  test("amounts keep theirs when the list's changes, until each is entered again", () => {
    const british = listOf({ currency: 'GBP' });
    const product = entered({ price: '49.90', cost: '20', map: '48' }, list);
    const stranded = positionOf(product, [usd, gbp], sceneOf(british, 2));
    expect([stranded.currency, codesOf(stranded)]).toEqual(['USD', ['our-currency', 'our-currency']]);
    expect(editProduct(product, { name: 'Cake' }, british, at(1)).priceCurrency).toBe('USD');

    const again = editProduct(product, { price: '49.90' }, british, at(1));
    expect(again).toMatchObject({ priceCurrency: 'GBP', costCurrency: 'USD', mapCurrency: 'USD' });
    expect(again.outbox.map(({ history }) => history[0].currency)).toEqual(['USD', 'GBP']);
    expect(positionOf(again, [gbp], sceneOf(british, 2))).toMatchObject({
      gap: '9.90',
      cheapest: { belowMap: false },
      mapLeftOut: 'The minimum advertised price is in USD. Enter it again, in GBP.',
    });
  });
});

describe('a review', () => {
  const through = (product, prices, market = list) =>
    prices.reduce((one, price, step) => {
      const watch = rival('a', priced(step, price));
      return reviewProduct(
        one,
        [{ ...watch, basis: { ...watch.basis, since: at(0) } }],
        sceneOf(market, step + 1),
      );
    }, product);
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

  describe('a snooze', () => {
    const snoozed = {
      ...productOf({ price: '100' }),
      snooze: { at: at(1), shop: 'a.example', price: '90', asked: '90' },
    };
    const a = (...readings) => rival('a', priced(0, '90'), ...readings);
    const b = (...readings) => rival('b', priced(0, '95'), ...readings);

    test.each([
      ['nothing has changed', [a(), b()], 2, true],
      ['the cheapest page is gone for now', [{ ...a(), status: 'gone' }, b()], 2, true],
      ['all readings are stale', [a(), b()], 10_000, true],
      ['a dearer rival moves', [a(), b(priced(2, '93'), priced(3, '93'))], 4, true],
      ['the cheapest falls', [a(priced(2, '89'), priced(3, '89')), b()], 4, false],
      ['the cheapest rises', [a(priced(2, '101'), priced(3, '101')), b()], 4, false],
      ['another goes lower', [a(), b(priced(2, '80'), priced(3, '80'))], 4, false],
      [
        'a dearer rival has moved, and then the cheapest page is gone',
        [{ ...a(), status: 'gone' }, b(priced(2, '96'))],
        4,
        true,
      ],
    ])('when %s', (_, watches, time, holds) => {
      expect(reviewProduct(snoozed, watches, sceneOf(list, time)).snooze !== null).toBe(holds);
    });

    test('ends when the cheapest in sight moves', () => {
      const gone = { ...a(), status: 'gone' };
      const waiting = reviewProduct(snoozed, [gone, b()], sceneOf(list, 1));
      expect(reviewProduct(waiting, [gone, b(priced(2, '93'))], sceneOf(list, 4)).snooze).toBe(null);
    });

    test('ends with a new price of ours, and no other edit', () => {
      expect(editProduct(snoozed, { price: '99' }, list, at(5)).snooze).toBe(null);
      expect(editProduct(snoozed, { name: 'Cake' }, list, at(5)).snooze).toBe(snoozed.snooze);
    });
  });

  test('comes again when a reading grows stale, and then stops counting it', () => {
    const watches = [rival('a', priced(0, '95'))];
    const first = reviewProduct(productOf({ price: '100' }), watches, sceneOf(list, 1));
    const second = reviewProduct(first, watches, { ...sceneOf(list, 1), now: first.reviewAt });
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
    expect(reviewProduct(productOf({ price: '100' }), [own], sceneOf(list, 1)).price).toBe(price);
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
