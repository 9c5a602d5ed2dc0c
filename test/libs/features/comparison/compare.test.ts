import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare, ratesOf } from '#features/comparison';
import { readRateDays } from '../../../../libs/features/comparison/rates/ecb.js';
import { isFetchDue } from '../../../../libs/features/comparison/rates/fetch-job.js';
import { ratesXml } from '../../../support/bank.js';
import { GTINS } from '../../../support/unlike-pages.js';

const MONDAY = new Date('2026-12-28T12:00:00Z');
const OURS = { name: null, price: null, gtin: null, model: null, size: null, unit: null, vatPercent: null };

function compared(
  offer,
  { ours = {}, terms = {}, rival = {}, days = [], currency = 'EUR', as = undefined } = {},
) {
  return compare(
    { currency, availability: 'InStock', ...offer },
    { shop: 'a.example', quantity: null, settled: [], isPinned: false, packGtin: null, ...rival },
    { ...OURS, ...ours },
    { currency, terms, rates: ratesOf(days), at: MONDAY },
    as,
  );
}
function outcome(...asked) {
  const { leftOut, price } = compared(...asked);
  return leftOut?.code ?? price;
}

test('the steps come in an order that can be read, each from where the last one left off', () => {
  const offer = {
    price: '25.00',
    couponPrice: '20.00',
    currency: 'GBP',
    taxIncluded: false,
    shipping: '5.00',
    quantity: 6,
  };
  const terms = { vatPercent: 20, coupons: true, basis: 'delivered', ourShipping: '3.00' };
  const days = [{ day: '2026-12-24', perEuro: { GBP: '0.86957' } }];
  const { price, steps } = compared(offer, { ours: { size: 1 }, terms, days });
  expect([...steps().map(({ note }) => note), price]).toEqual([
    '£20.00 with a code',
    '£20.00 + 20% VAT',
    '£24.00 + £6.00 shipping',
    '£30.00 ÷ 6, for our pack',
    '£5.00 × 1.15, rate of 24 Dec',
    '€5.75 + €2.50, which our own shipping would save on as many',
    '8.25',
  ]);
});

describe('identity', () => {
  const variant = (name, price, more = {}) => ({
    name,
    price,
    sku: null,
    gtin: GTINS[name] ?? null,
    availability: 'InStock',
    ...more,
  });
  const jacket = (...variants) => ({ price: '49.90', gtin: variants[0].gtin, variants });

  test.each([
    ['a UPC is its EAN', { price: '5', gtin: '036000291452' }, { gtin: '0036000291452' }, '5'],
    ['a case has the GTIN of its item', { price: '5', gtin: '19521234500015' }, { gtin: GTINS.kettle }, '5'],
    ['a code of our own says nothing', { price: '5', gtin: GTINS.filter }, { gtin: '12345678' }, '5'],
    ["a shop's own code says nothing", { price: '5', gtin: '2001234567893' }, { gtin: GTINS.kettle }, '5'],
    [
      'no variant has our model number',
      jacket(variant('a', '49.90', { sku: 'FJ-1-S' }), variant('b', '55', { sku: 'FJ-1-M' })),
      { model: 'FJ-1-XL' },
      'other-product',
    ],
    [
      'an option is a part for our model',
      { ...jacket(variant('Kettle', '49.90'), variant('Jug for WK200', '29')), title: 'Kettle WK200' },
      { model: 'WK200' },
      '49.90',
    ],
    [
      'without codes, our size finds it',
      jacket(variant('Red / S', '49.90'), variant('Red / XL', '55')),
      { name: 'Jacket XL' },
      '55',
    ],
    [
      'and so do our contents',
      jacket(variant('30 ml', '49.90'), variant('100 ml', '90'), variant('2 x 100 ml', '170')),
      { size: 10, unit: 'cl' },
      '90',
    ],
    [
      'our size is not listed',
      jacket(variant('41', '49.90'), variant('42', '55')),
      { name: 'Boot, EU 44' },
      'other-product',
    ],
    [
      'our contents are not listed',
      jacket(variant('30 ml', '49.90'), variant('100 ml', '90')),
      { size: 60, unit: 'ml' },
      '99.80',
    ],
    [
      'several packs share our GTIN',
      jacket(
        variant('S', '49.90'),
        variant('1 lb', '20', { gtin: GTINS.XL }),
        variant('2 lb', '40', { gtin: GTINS.XL }),
      ),
      { gtin: GTINS.XL },
      'other-product',
    ],
    ['another GTIN', { price: '5', gtin: GTINS.filter }, { gtin: GTINS.kettle }, 'other-product'],
    [
      'no variant is ours',
      { ...jacket(variant('S', '49.90'), variant('M', '55')), gtin: null },
      { gtin: GTINS.XL },
      'other-product',
    ],
    [
      'our variant is sold out',
      jacket(variant('S', '49.90'), variant('XL', '55', { availability: 'OutOfStock' })),
      { gtin: GTINS.XL },
      'out-of-stock',
    ],
    [
      'its SKU is our model number',
      jacket(variant('a', '49.90'), variant('b', '55', { sku: 'FJ-2' })),
      { model: 'fj2' },
      '55',
    ],
    [
      'its name has our model number',
      jacket(variant('FJ 200', '49.90'), variant('FJ 20, red', '55')),
      { model: 'FJ-20' },
      '55',
    ],
    [
      'all have our model number',
      jacket(variant('a', '55', { model: 'FJ' }), variant('b', '49.90', { model: 'FJ' })),
      { model: 'FJ' },
      '49.90',
    ],
    [
      'the GTIN goes before it',
      jacket(variant('S', '49.90', { sku: 'FJ-2' }), variant('XL', '55')),
      { gtin: GTINS.XL, model: 'FJ-2' },
      '55',
    ],
  ])('%s', (_, offer, ours, expected) => {
    expect(outcome(offer, { ours })).toBe(expected);
  });

  test('what the page says of the variant that it shows is not said of ours', () => {
    const sellers = [{ name: 'B', price: '30', shipping: null, condition: null, availability: null }];
    const offer = {
      ...jacket(variant('S', '49.90'), variant('XL', '59.90')),
      couponPrice: '40',
      sellers,
      title: 'Oil 500 ml',
    };
    expect(outcome(offer, { ours: { gtin: GTINS.XL, size: 1, unit: 'l' }, terms: { coupons: true } })).toBe(
      '59.90',
    );
  });

  test('a quantity vouches only for the other pack that it was given for', () => {
    const given = (rival) =>
      outcome({ price: '12.00', gtin: GTINS.filter }, { ours: { gtin: GTINS.kettle }, rival });
    expect(
      [
        { quantity: 6 },
        { quantity: 6, packGtin: GTINS.filter },
        { quantity: 6, packGtin: GTINS.S },
        { quantity: 1 },
      ].map(given),
    ).toEqual(['2.00', '2.00', 'other-product', 'other-product']);
  });

  test('a cheaper variant does not take over free shipping', () => {
    const offer = { ...jacket(variant('XL', '49.90'), variant('S', '39.90')), shipping: '0.00' };
    expect(outcome(offer, { ours: { gtin: GTINS.S }, terms: { basis: 'delivered' } })).toBe(
      'unknown-shipping',
    );
  });

  test("a price that was taught is kept, and another variant's does not count", () => {
    const offer = jacket(variant('S', '49.90'), variant('XL', '59.90'));
    expect(outcome(offer, { ours: { gtin: GTINS.XL }, rival: { isPinned: true } })).toBe('other-product');
  });
});

test.each([
  ['Olive oil 1 l', null, '12.00', { size: 750, unit: 'ml' }, '9.00'],
  ['Olive oil 0,5 l', null, '5.00', { size: 0.75, unit: 'l' }, '7.50'],
  ['Olive oil 25.4 fl oz (750 ml)', null, '12.00', { size: 75, unit: 'cl' }, '12.00'],
  ['Cola 6 x 330 ml', 6, '5.94', { size: 330, unit: 'ml' }, '0.99'],
  ['Cola, pack of 6', 6, '5.94', { size: 330, unit: 'ml' }, '0.99'],
  ['Coffee 1 kg', null, '20.00', { size: 250, unit: 'g' }, '5.00'],
  ['Cable 10 m', null, '20.00', { size: 5, unit: 'm' }, '10.00'],
  ['Batteries, 8 pack', 8, '8.00', { size: 4 }, '4.00'],
  ['Batteries, 4 pack', 4, '4.00', { price: '4.20' }, '4.00'],
  ['Batteries, 4 pack', 4, '4.00', {}, '4.00'],
  ['Tabs, 60 tablets', 60, '9.00', { name: 'Tabs 60 pcs', size: 1, price: '10' }, '9.00'],
  ['Tea, 20 count, 40 g', 20, '3.00', { name: 'Tea 20 bags 40 g', size: 40, unit: 'g' }, '3.00'],
  ['Socks', null, '8.50', { size: 2, price: '10' }, '8.50'],
  ['Socks', null, '7.00', { size: 2, price: '10' }, 'other-pack'],
  ['Cola Dose', null, '1.29', { name: 'Cola 6er Pack', price: '5.49' }, 'other-pack'],
  ['Spülmaschinentabs, 60 Tabs', null, '13.99', { size: 100, price: '21' }, '23.32'],
  ['Kaffee 500 Gramm', null, '10.99', { size: 1, unit: 'kg', price: '20' }, '21.98'],
  ['Aceite 3 litros', null, '27.99', { size: 5, unit: 'l', price: '45' }, '46.65'],
  ['Olio ml 500', null, '7.99', { size: 1, unit: 'l' }, '15.98'],
  ['Olivenöl 500 ml (14,98 €/1 l)', null, '7.49', { size: 750, unit: 'ml' }, '11.24'],
  ['Shampoo 200 ml + Spülung 50 ml', null, '5.00', { size: 300, unit: 'ml' }, 'other-pack'],
  ['Mozzarella 2 Stück 250 g', 2, '3.49', { size: 250, unit: 'g', price: '2.99' }, '3.49'],
  ['Duschgel 250 ml, 3 Stück', 3, '7.50', { size: 250, unit: 'ml', price: '2.99' }, '2.50'],
  ['Mozzarella 2 Stück 250 g', 2, '4.49', { size: 250, unit: 'g', price: '2.99' }, 'other-pack'],
  ['Duschgel 250 ml, 3 Stück', 3, '4.50', { size: 250, unit: 'ml', price: '2.99' }, 'other-pack'],
  ['Duschgel 250 ml, 3er Pack', 3, '5.60', { size: 250, unit: 'ml', price: '2.99' }, '1.87'],
  ['Ladegerät 2x USB', null, '20.00', { size: 1, price: '20' }, 'other-pack'],
  ['Batteries, 10 pack', 10, '9.00', { name: 'Batteries, 12 pack', price: '10' }, 'other-pack'],
  ['Olive oil 750 ml', null, '9.00', { name: 'Olive oil 1 l', price: '10' }, 'other-pack'],
  ['Cola', null, '0.99', { size: 6, price: '5.49' }, 'other-pack'],
  ['Tea, 20 count, 40 g', 20, '3.00', { size: 40, unit: 'g', price: '3.20' }, '3.00'],
  ['Screws, 1000 pack', 1000, '4.00', { size: 1 }, 'other-pack'],
])('a pack: %s (%s) at %s against %j is %s', (title, quantity, price, ours, expected) => {
  expect(outcome({ title, quantity, price }, { ours })).toBe(expected);
});

test.each([
  [false, {}, 'EUR', 'net-price'],
  [false, { vatPercent: 19 }, 'EUR', '119.00'],
  [null, { vatPercent: 19 }, 'EUR', '100.00'],
  [true, { vatPercent: 19, shops: [{ shop: 'a.example', taxIncluded: false }] }, 'EUR', '119.00'],
  [false, { shops: [{ shop: 'a.example', taxIncluded: true }] }, 'EUR', '100.00'],
  [false, { shops: [{ shop: 'b.example', taxIncluded: true }] }, 'EUR', 'net-price'],
  [true, { taxIncluded: false, vatPercent: 25 }, 'EUR', '80.00'],
  [true, { taxIncluded: false }, 'EUR', 'gross-price'],
  [false, { taxIncluded: false }, 'EUR', '100.00'],
  [false, {}, 'USD', '100.00'],
])('tax: a page that says %s, under %j in %s, is %s', (taxIncluded, terms, currency, expected) => {
  expect(outcome({ price: '100.00', taxIncluded }, { terms, currency })).toBe(expected);
});

test.each([
  ['99.99', '3.00', { shipping: '6.95', freeOver: '100' }, '106.94'],
  ['100.00', '3.00', { shipping: '6.95', freeOver: '100' }, '100.00'],
  ['50.00', '3.00', { freeOver: '100' }, '53.00'],
  ['50.00', null, { freeOver: '100' }, 'unknown-shipping'],
  ['50.00', '0.00', {}, '50.00'],
])('shipping: %s, with %s on the page and %j set, is %s', (price, shipping, set, expected) => {
  expect(
    outcome({ price, shipping }, { terms: { basis: 'delivered', shops: [{ shop: 'a.example', ...set }] } }),
  ).toBe(expected);
});

test("in a net market, a shop's shipping and its threshold are gross as it states them", () => {
  const terms = {
    basis: 'delivered',
    taxIncluded: false,
    vatPercent: 19,
    shops: [{ shop: 'a.example', shipping: '5.95', freeOver: '100' }],
  };
  expect(['109.00', '59.50'].map((price) => outcome({ price, taxIncluded: true }, { terms }))).toEqual([
    '91.60',
    '55.00',
  ]);
});

test('a shop that wrongly declares its goods used can be told to be new', () => {
  const terms = { shops: [{ shop: 'a.example', allNew: true }] };
  expect([{}, terms].map((terms) => outcome({ price: '5', condition: 'used' }, { terms }))).toEqual([
    'not-new',
    '5',
  ]);
});

test('a converted price far under ours waits for a person', () => {
  const given = (rival) =>
    outcome(
      { price: '19', currency: 'PLN' },
      { ours: { price: '79.90' }, terms: { rates: { PLN: '0.25' } }, rival },
    );
  expect([{}, { quantity: 1 }].map(given)).toEqual(['implausible', '4.75']);
});

describe('sellers', () => {
  const stall = (name, price, more = {}) => ({
    name,
    price,
    shipping: null,
    condition: null,
    availability: null,
    ...more,
  });
  const sellers = [
    stall('acme.de', '60.00'),
    stall('ACME S.p.A.', '61.00'),
    stall('www.acme.it', '62.00'),
    stall('Slip', '7.15'),
    stall('Box', '81.00', { shipping: '0' }),
    stall('Used', '40.00', { condition: 'used' }),
    stall('Empty', '50.00', { availability: 'OutOfStock' }),
    stall('Acme Rival', '71.50', { shipping: '12.00' }),
  ];
  const chosen = (terms, as) =>
    compared({ price: '60.00', sellers }, { terms: { ourSellerNames: ['Acme Ltd.'], ...terms }, as });

  test('the cheapest that is new, in stock and not us counts, and the cheapest delivered where that is compared', () => {
    expect([chosen({}), chosen({ basis: 'delivered' })]).toMatchObject([
      { seller: 'Acme Rival', price: '71.50' },
      { seller: 'Box', price: '81.00' },
    ]);
  });

  test('one that is sold out advertises all the same', () => {
    expect(chosen({ basis: 'delivered' }, 'advertised')).toMatchObject({ seller: 'Empty', price: '50.00' });
  });
});

describe('rates', () => {
  const pounds = (day) =>
    outcome(
      { price: '55.00', currency: 'GBP' },
      { currency: 'CHF', days: [{ day, perEuro: { GBP: '0.88', CHF: '0.94' } }] },
    );

  test('are crossed through the euro, hold for a week, and not before their day', () => {
    expect(['2026-12-28', '2026-12-21', '2026-12-20', '2026-12-29'].map(pounds)).toEqual([
      '58.75',
      '58.75',
      'no-rate',
      'no-rate',
    ]);
  });

  test("are read from the bank's XML, but for what is no rate and a day that is cut off", () => {
    const xml = ratesXml({
      '2026-12-24': { GBP: '0.87', USD: 'N/A', JPY: '0' },
      '2026-12-23': { GBP: '0.88', USD: '1.1' },
    });
    const first = { day: '2026-12-24', perEuro: { GBP: '0.87' } };
    expect(readRateDays(xml)).toEqual([first, { day: '2026-12-23', perEuro: { GBP: '0.88', USD: '1.1' } }]);
    expect(readRateDays(xml.slice(0, xml.lastIndexOf('USD')))).toEqual([first]);
    expect(readRateDays('<html><body>Maintenance</body></html>')).toEqual([]);
  });

  test.each([
    ["today's are there", '2026-12-28', 0, 7200, false],
    ['they were asked for a moment ago', '2026-12-24', 0, 3000, false],
    ['they were asked for an hour ago', '2026-12-24', 0, 3600, true],
    ['the third failure was just now', '2026-12-24', 3, 15, false],
    ['it was a while ago', '2026-12-24', 3, 20, true],
  ])('whether they are fetched if %s', (_, newest, failures, seconds, isDue) => {
    const last = {
      source: 'a',
      at: new Date(+MONDAY - seconds * 1000),
      failures,
      error: failures ? 'No.' : null,
    };
    expect([isFetchDue(last, 'a', newest, MONDAY), isFetchDue(last, 'b', newest, MONDAY)]).toEqual([
      isDue,
      true,
    ]);
  });
});

test("an amount is rounded once, half up, to the currency's minor unit", () => {
  const count = (max) => fc.integer({ min: 1, max });
  const decimal = (units, decimals) => {
    const digits = String(units).padStart(decimals + 1, '0');
    return decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
  };
  const market = fc.constantFrom(['EUR', 2], ['JPY', 0], ['KWD', 3], ['CHF', 2]);
  fc.assert(
    fc.property(
      count(9_999_999),
      count(2000),
      count(27),
      count(48),
      count(200_000),
      count(20_000_000),
      market,
      (pence, shipping, vatPercent, quantity, pound, other, [currency, decimals]) => {
        const days = [
          { day: '2026-12-28', perEuro: { GBP: decimal(pound, 5), [currency]: decimal(other, 5) } },
        ];
        const offer = {
          price: decimal(pence, 2),
          shipping: decimal(shipping, 2),
          currency: 'GBP',
          taxIncluded: false,
        };
        // In whole numbers, and so without the product's arithmetic.
        const above =
          BigInt(pence + shipping) *
          BigInt(100 + vatPercent) *
          BigInt(currency === 'EUR' ? 100_000 : other) *
          10n ** BigInt(decimals);
        const below = 10_000n * BigInt(quantity) * BigInt(pound);
        const units = (2n * above + below) / (2n * below);
        const terms = { vatPercent, basis: 'delivered' };
        expect(outcome(offer, { terms, rival: { quantity }, days, currency })).toBe(
          units ? decimal(units, decimals) : 'other-pack',
        );
      },
    ),
    { seed: 15, numRuns: 1000 },
  );
});
