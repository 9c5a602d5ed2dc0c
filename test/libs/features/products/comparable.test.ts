import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editProduct, newProduct, positionOf, reviewProduct } from '#features/products';
import { readingFor, tellProducts } from '#features/watches';
import {
  afterCheck,
  afterReadings,
  at,
  eventsOf,
  listOf,
  priced,
  sceneOf,
  watchOf,
} from '../watches/examples.js';

const events = ['product.undercut', 'product.map_violated'];
const listWith = (comparison = null) => listOf({ currency: 'EUR', events, comparison });
const ours = (fields) => editProduct(newProduct('p', 'K', 'list', at(0)), fields, listWith(), at(0));
const rival = (shop, price, details = {}, settings = {}) => ({
  ...watchOf({ url: `https://${shop}.example/k`, productId: 'p', ...settings }),
  ...{ id: shop, status: 'ok', basis: { since: at(0) } },
  latest: priced(0, price, { currency: 'EUR', ...details }),
});
const sceneAt = (rate, comparison) =>
  sceneOf(listWith(comparison), 1, [{ day: '2027-01-04', perEuro: { GBP: rate } }]);
const toldBy = ({ outbox }) =>
  outbox
    .flatMap((item) => item.events)
    .map(({ data }) => `${data.watchId}${data.comparablePrice}`)
    .join(' ');

test('the order in which competitors were entered changes nothing', () => {
  const details = fc.record({
    currency: fc.constantFrom('EUR', 'GBP', 'CHF'),
    taxIncluded: fc.constantFrom(true, false, null),
    shipping: fc.constantFrom('0', '4.90', null),
    quantity: fc.constantFrom(null, 2),
    condition: fc.constantFrom(null, null, 'used'),
    availability: fc.constantFrom('InStock', null, 'OutOfStock'),
  });
  // Few prices, so that there are ties.
  const pages = fc.array(fc.tuple(fc.constantFrom('40.00', '50.00', '80.00'), details), {
    minLength: 2,
    maxLength: 7,
  });
  const twoOrders = pages.chain((all) => {
    const named = all.map((page, at) => [`shop${at}`, ...page]);
    return fc.tuple(fc.constant(named), fc.shuffledSubarray(named, { minLength: named.length }));
  });
  const product = ours({ price: '60.00', map: '55', size: 1 });
  fc.assert(
    fc.property(twoOrders, fc.constantFrom('item', 'delivered'), (orders, basis) => {
      const scene = sceneAt('0.8', { vatPercent: 25, basis });
      const [first, second] = orders.map((order) => {
        // Ids rise in the order of entry.
        const watches = order.map((page, at) => ({ ...rival(...page), id: `id${at}` }));
        const { standing, outbox } = reviewProduct(product, watches, scene);
        const all = [
          positionOf(product, watches, scene),
          standing,
          outbox.flatMap((item) => item.events).map(({ data }) => data),
        ];
        return JSON.stringify(all).replace(/"id\d"/g, '');
      });
      expect(second).toBe(first);
    }),
    { seed: 15, numRuns: 200 },
  );
});

/** Each step is a price in pounds at the rate after its @, and perhaps another competitor's in euros. */
function through(steps, product) {
  return steps.split(' ').reduce((one, step) => {
    const [, pounds, rate, euros] = /^(.+)@([\d.]+)(?:\/(.+))?$/.exec(step);
    const watches = [rival('a', pounds, { currency: 'GBP' }), ...(euros ? [rival('b', euros)] : [])];
    return reviewProduct(one, watches, sceneAt(rate));
  }, product);
}

test.each([
  ['72@0.8 72@0.9 72@1', 'a90.00'],
  ['72@0.8 72@0.6 72@0.8 72@0.6 72@0.9', 'a90.00'],
  ['72@0.6 72@0.8 72@0.6 72@0.8', 'a90.00'],
  ['72@0.8 73@1', 'a90.00'],
  ['72@0.8 76@0.8 72@0.9', 'a90.00'],
  ['72@0.9 63@0.7', 'a80.00 a90.00'],
  ['72@0.8 90@0.8 72@0.8', 'a90.00 a90.00'],
])('a moving rate repeats no undercut and no violation, and hides no real one: %s', (steps, expected) => {
  expect(
    [ours({ price: '100' }), ours({ map: '100' })].map((product) => toldBy(through(steps, product))),
  ).toEqual([expected, expected]);
});

test.each([
  ['72@0.8/85 72@0.9/85 72@0.8/85', 'b85'],
  ['72@0.8/105 72@0.6/105 72@0.6/95 72@0.8/95', 'a90.00 b95'],
])('nor does it among two competitors: %s', (steps, expected) => {
  expect(toldBy(through(steps, ours({ price: '100' })))).toBe(expected);
});

test('a moving rate ends no snooze, and a new price does', () => {
  const snoozed = {
    ...through('72@0.8', ours({ price: '100' })),
    snooze: { at: at(1), shop: 'a.example', price: '90.00', asked: '72' },
  };
  expect(['72@0.9 72@0.75', '71@0.8'].map((steps) => through(steps, snoozed).snooze !== null)).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['a wrong pack', [{ quantity: 60 }, { quantity: 1 }], 'a1.50 a90'],
  ['a competitor that is then excluded', [{}, { excluded: true }], 'a90 b95'],
  ['an edit that changes no price', [{}, { quantity: 1 }], 'a90'],
])('what was announced on %s hides nothing, and nothing is told twice', (_, edits, expected) => {
  const review = (one, settings) =>
    reviewProduct(one, [rival('a', '90', {}, settings), rival('b', '95')], sceneAt('1'));
  expect(toldBy(edits.reduce(review, ours({ price: '100' })))).toBe(expected);
});

test.each([
  { gtin: '9521234500018' },
  { condition: 'used' },
  { taxIncluded: false },
  { quantity: 6 },
  { shipping: '4.90' },
  { couponPrice: '80' },
  { seller: 'Acme' },
  { sellers: [{ name: 'Acme', price: '70', shipping: null, condition: null, availability: null }] },
  { title: 'Lemon cake, 500 g' },
])('a page that now says %j at the same price asks for a review', (details) => {
  const before = afterReadings([priced(0, '95')], watchOf({ productId: 'p' }));
  const { outbox } = tellProducts(before, afterReadings([priced(1, '95', details)], before), listOf(), at(1));
  expect(outbox.flatMap(({ productIds = [] }) => productIds)).toEqual(['p']);
});

/** The events after one request for each of a marketplace's other seller's prices. */
function heardOf(prices) {
  const list = listWith();
  let [product, watch] = [ours({ price: '80' }), watchOf({ productId: 'p' })];
  for (const [minute, price] of prices.split(' ').entries()) {
    const sellers = [{ name: 'B', price, shipping: null, condition: null, availability: null }];
    watch = afterCheck(watch, priced(minute, '90', { currency: 'EUR', sellers }), list);
    product = reviewProduct(product, [watch], sceneOf(list, minute + 1));
  }
  return toldBy(product).replaceAll('cake', '');
}

test.each([
  ['85 70 85 85', ''],
  ['85 70 70', '70'],
  ['85 70 69', '69'],
  ['85 84 40 84 84', ''],
  ['85 70 70 85 85 70 70 85 85 70 70 85 85 70 70', '70'],
])("a seller's prices %s are announced as [%s]", (prices, expected) => {
  expect(heardOf(prices)).toBe(expected);
});

test('a drop is announced that comes with the first list of variants', () => {
  const variants = [
    ['S', '59.90'],
    ['XL', '49.90'],
  ].map(([name, price]) => ({ name, price, sku: name, gtin: null, availability: 'InStock' }));
  const codes = { gtin: null, model: null, name: 'Jacket, XL' };
  const before = afterReadings([priced(0, '59.90', { sku: 'J' })], watchOf({ productId: 'p' }));
  const reading = {
    ...readingFor(before, priced(60, '59.90', { sku: 'J', variants }), codes),
    product: { id: 'p', codes },
  };
  expect(eventsOf(afterReadings([reading], before))).toMatchObject([
    { type: 'price.dropped', data: { price: '49.90', previousPrice: '59.90' } },
  ]);
});

test.each([
  [null, ['70', 'gross-price']],
  [{ vatPercent: 19 }, ['70', '80.00']],
  [{ vatPercent: 19, taxIncluded: true }, ['83.30', '95.20']],
])(
  'a net price on our own page is held against net ones, unless the terms %j say otherwise',
  (terms, expected) => {
    const own = { ...rival('ours', '75', { taxIncluded: false }), own: true };
    const watches = [
      own,
      rival('a', '70', { taxIncluded: false }),
      rival('b', '95.20', { taxIncluded: true }),
    ];
    const scene = sceneAt('1', terms);
    const { competitors } = positionOf(reviewProduct(ours({ name: 'K' }), watches, scene), watches, scene);
    expect(competitors.map(({ leftOut, comparablePrice }) => leftOut?.code ?? comparablePrice)).toEqual(
      expected,
    );
  },
);
