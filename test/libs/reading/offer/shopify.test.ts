import { describe, expect, test } from 'vitest';
import { BUY, page, read } from './pages.js';

const AT = 'https://shop.example/products/teapot';
const of = (variants, more = {}) => ({ id: 7, title: 'Teapot Luna', handle: 'teapot', variants, ...more });
const inCents = of([
  { id: 11, option1: 'Small', price: 7990, compare_at_price: 9990, available: true, sku: 'T-S' },
  { id: 12, option1: 'Large', price: 8900, compare_at_price: null, available: false, sku: 'T-L' },
]);
const inDecimals = (currency, ...prices) => ({
  product: of(
    prices.map(([price, former], at) => ({
      id: 11 + at,
      price,
      compare_at_price: former,
      price_currency: currency,
    })),
  ),
});
const euros = inDecimals('EUR', ['79.90', '99.90'], ['89.00', '']);
const small = { price: '79.90', regularPrice: '99.90', availability: 'InStock', sku: 'T-S' };
const large = { price: '89.00', regularPrice: null, availability: 'OutOfStock', sku: 'T-L' };

test.each([
  ['in cents', `${AT}.js`, inCents, small],
  ['for a variant', `${AT}.js?variant=12`, inCents, large],
  ['under a translated handle', 'https://shop.example/de/products/teekanne.js', inCents, small],
  ['without compare-at prices', `${AT}.js`, of([{ id: 11, price: 7990 }]), { price: '79.90' }],
  ['without variants', `${AT}.js`, { title: 'Teapot Luna', price: 7990 }, { price: '79.90' }],
  ['below one unit', `${AT}.js`, of([{ id: 11, price: 95 }]), { price: '0.95' }],
  [
    'in hundredths of a yen',
    'https://shop.jp/products/teapot.js',
    of([{ id: 11, price: 100_000, compare_at_price: 150_000 }]),
    { price: '1000', regularPrice: '1500', currency: 'JPY' },
  ],
  ['in decimals', `${AT}.json`, euros, { price: '79.90', regularPrice: '99.90', currency: 'EUR' }],
  ['in decimals, for a variant', `${AT}.json?variant=12`, euros, { price: '89.00', regularPrice: null }],
  ['in whole yen', `${AT}.json`, inDecimals('JPY', ['1000', null]), { price: '1000', currency: 'JPY' }],
  ['with three decimals', `${AT}.json`, inDecimals('KWD', ['12.500', null]), { price: '12.500' }],
  ['of another platform', `${AT}.json`, { title: 'Teapot Luna', price: 120 }, { price: '120.00' }],
])('a product response %s', (_, url, body, expected) => {
  expect(read(JSON.stringify(body), url).offer).toMatchObject(expected);
});

describe.each([
  ['a JSON script', (json) => `<script type="application/json">${json}</script>`],
  ['a variable', (json) => `<script>window.theme = { product: ${json} };</script>`],
  ['an attribute', (json) => `<div data-product="${json.replaceAll('"', '&quot;')}"></div>`],
])('the product object in %s', (_, carry) => {
  const offerAt = (url, data) => read(page(carry(JSON.stringify(data)) + BUY), url).offer;

  test('gives the variant and its compare-at price', () => {
    expect(offerAt(AT, inCents)).toMatchObject(small);
    expect(offerAt(`${AT}?variant=12`, inCents)).toMatchObject(large);
  });

  test('counts hundredths of a yen, with or without a compare-at price', () => {
    const data = of([{ id: 11, price: 100_000 }], { price_min: 100_000 });
    expect(offerAt('https://shop.jp/products/teapot', data)).toMatchObject({
      price: '1000',
      currency: 'JPY',
    });
  });
});
