import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readGuided, teach, viewOf } from '#reading/locators';
import { matchesPattern } from '#reading/page';
import { NO_RULES, UNGUIDED } from '#reading/rules';
import { faultOfLocator } from '../../../../libs/reading/rules/fault.js';
import { itemOf, misleadingPage, THEMES } from '../../../support/themed-shop.js';

const options = { url: 'https://shop.example/p/1' };
const page = (body: string, head = '') =>
  `<html lang="en"><head>${head}</head><body><main><h1>Teapot</h1>${body}<button>Add to cart</button></main></body></html>`;
const tell = (html, teaching, shop = null) =>
  teach(Buffer.from(html), options, { guide: { ...UNGUIDED, shop }, scope: 'shop', teaching });
const taught = (html, teaching, shop = null) => tell(html, teaching, shop).rules;
const read = (html, shop, more = {}) =>
  readGuided(Buffer.from(html), options, { ...UNGUIDED, shop, automatic: false, ...more });
const priceOf = (...args) => read(...args).offer.price;
const jsonLd = (price) =>
  `<script type="application/ld+json">{"@type":"Product","name":"Teapot","offers":{"price":"${price}","priceCurrency":"USD"}}</script>`;

test.each([
  ['a class', (price) => `<p class="cost">$${price}</p>`],
  ['an id that holds the product number', (price, n) => `<p id="product-price-${1000 + n}">$${price}</p>`],
  [
    'a class that each build renames',
    (price, n) => `<p>$${n}.00</p><div><p class="Price_now__a${n}K9z">$${price}</p></div>`,
  ],
  [
    'a label in a table',
    (price, n) =>
      `<table>${'<tr><td>Deposit</td><td>$1.00</td></tr>'.repeat(n)}<tr><td>Ours</td><td>$${price}</td></tr></table>`,
  ],
  ['a part of a text', (price, n) => `<p>Others ask $${99 + n}.00, we ask $${price} today</p>`],
  ['a number beside an icon', (price) => `<div class="tag"><i class="coin"></i><b>${price}</b></div>`],
  ['an attribute', (price) => `<div id="app" data-final-price="${price}"></div>`],
  ['hidden text', (price) => `<span hidden id="unit-price">${price}</span>`],
  [
    'embedded JSON, in cents',
    (price, n) =>
      `<script type="application/json">{"items":{"${4000 + n}":{"price":{"gross":${price.replace('.', '')}}}}}</script>`,
  ],
  ['a variable in a script', (price) => `<script>var shownPrice = ${price}; draw();</script>`],
])('one example teaches %s', (_, body) => {
  expect(priceOf(page(body('31.50', 2)), taught(page(body('24.90', 1)), { price: '24.9' }))).toBe('31.50');
});

describe('a taught locator notices a sale', () => {
  const rules = taught(page('<div class="box"><p class="cost">$24.90</p></div>', jsonLd('24.90')), {
    price: '24.90',
  });
  test.each([
    ['<p class="cost"><del>$24.90</del> <ins>$19.00</ins></p>', '19.00'],
    ['<p class="cost" style="text-decoration: line-through">$24.90</p><p class="now">$19.00</p>', '19.00'],
    ['<p class="cost">Was $24.90</p><p>Now $19.00</p><p>You save $5.90</p>', '19.00'],
    ['<p class="cost">$24.90</p><p class="now">$19.00</p>', '19.00'],
    ['<p class="cost"><s>$24.90</s></p>', null],
  ])('%s, with stale data', (body, price) => {
    expect(priceOf(page(`<div class="box">${body}</div>`, jsonLd('24.90')), rules)).toBe(price);
  });
});

const state = (product) => `<script type="application/json">${JSON.stringify({ product })}</script>`;
const coins = (price) => `<i class="coin"></i><b>${price}</b>`;

test.each([
  ['JSON', (price, sale) => state({ price, salePrice: sale ?? null })],
  [
    'JSON that keeps a list price',
    (list, sale) => state({ pricing: { list, current: sale ?? list }, priceNote: '' }),
  ],
  [
    'attributes',
    (price, sale) => `<buy-box data-price="${price}" data-sale-price="${sale ?? ''}"></buy-box>`,
  ],
  [
    'bare numbers, crossed out',
    (price, sale) =>
      `<p class="tag">${sale ? `<del>${coins(price)}</del>` : ''}<span>${coins(sale ?? price)}</span></p>`,
  ],
  [
    'bare numbers, by name',
    (price, sale) =>
      `<p class="tag">${sale ? `<span class="num was">${coins(price)}</span>` : ''}<span class="num">${coins(sale ?? price)}</span></p>`,
  ],
])('a sale in %s is followed, whether or not the example was on sale', (_, body) => {
  for (const sale of [undefined, '19.50']) {
    const rules = taught(page(body('24.90', sale)), { price: sale ?? '24.90' });
    const prices = [body('31.50'), body('31.50', '28.25')].map((one) => priceOf(page(one), rules));
    expect(prices).toEqual(['31.50', '28.25']);
  }
});

test('an example can say that the sale price in the data is not in force', () => {
  const rules = taught(page(state({ price: '24.90', salePrice: '19.50' })), { price: '24.90' });
  expect(priceOf(page(state({ price: '31.50', salePrice: '28.25' })), rules)).toBe('31.50');
});

test.each([
  [
    (price) =>
      `<div class="box">${price ? `<span class="cost">$${price}</span>` : 'Sold out'} <small>Wrapped: $4.90</small></div>`,
  ],
  [
    (price) =>
      `<p class="tag">${price ? `<span class="num">${coins(price)}</span>` : 'Sold out'}</p><p><span class="num">4.5</span></p>`,
  ],
])('a sold-out page without its price does not give the next number (%#)', (body) => {
  const rules = taught(page(body('24.90')), { price: '24.90' });
  const soldOut = page(body(null)).replace('<button>Add to cart</button>', '');
  expect([priceOf(page(body('31.50')), rules), priceOf(soldOut, rules)]).toEqual(['31.50', null]);
});

test('a class that has passed to another amount gives no price while the data names one that is shown', () => {
  const buy = (price) => `<div class="buy"><span class="price">$${price}</span></div>`;
  const rules = taught(page(buy('24.90'), jsonLd('24.90')), { price: '24.90' });
  const { offer, locating } = read(
    page(
      `<p><b>$31.50</b></p>${'<p>Glazed by hand in our own works.</p>'.repeat(6)}${buy('29.00')}`,
      jsonLd('31.50'),
    ),
    rules,
  );
  expect([offer.price, locating]).toEqual([null, 'lost']);
});

test("a page that has lost its price does not give a recommendation's", () => {
  const rules = taught(THEMES.classic(itemOf(1)), { price: itemOf(1).price });
  const { offer, locating } = read(
    THEMES.classic(itemOf(2)).replace(/<div class="buy-box">.*?<\/div>/, ''),
    rules,
  );
  expect([offer.price, locating]).toEqual([null, 'lost']);
});

test('a second example keeps the locators common to both pages', () => {
  const body = (list, net) =>
    page(
      `<p class="list">$${list}</p><hr><p>Delivered in a day by our own vans.</p><p class="net">$${net}</p>`,
    );
  const first = taught(body('10.00', '10.00'), { price: '10' });
  const both = taught(body('12.00', '15.00'), { price: '15' }, first);
  expect([priceOf(body('20.00', '30.00'), first), priceOf(body('20.00', '30.00'), both)]).toEqual([
    '20.00',
    '30.00',
  ]);
  expect(JSON.stringify(both)).not.toContain('.list');
});

test('two templates each keep a set of their own', () => {
  const [a, b] = [itemOf(1), itemOf(2)];
  const rules = taught(
    THEMES.redesigned(b),
    { price: b.price },
    taught(THEMES.classic(a), { price: a.price }),
  );
  expect(rules.taught.price).toHaveLength(2);
  for (const theme of Object.values(THEMES)) expect(priceOf(theme(itemOf(8)), rules)).toBe(itemOf(8).price);
  expect(JSON.stringify(rules)).not.toMatch(/css-|3kd9X/);
});

test('a negative example removes the locators that point at it, and bars automatic extraction from it', () => {
  const mistaken = taught(misleadingPage('80.00', '9.00'), { price: '9' });
  const rules = taught(misleadingPage('80.00', '9.00'), { wrongPrice: '9' }, mistaken);
  expect(rules.taught.price).toEqual([]);
  const later = misleadingPage('70.00', '8.00', 'Grinder', jsonLd('8.00'));
  expect(priceOf(later, null, { automatic: true })).toBe('8.00');
  expect(priceOf(later, rules, { automatic: true })).not.toBe('8.00');
  expect(priceOf(later, taught(misleadingPage('80.00', '9.00'), { price: '9' }, rules))).toBe('8.00');
});

test('a value that is nowhere on the page, or crossed out, is refused with the amounts that are there', () => {
  const html = page('<p class="cost"><del>$24.90</del> $19.00</p>');
  const amounts = [{ amount: '19.00' }, { amount: '24.90' }];
  expect(tell(html, { price: '5' })).toMatchObject({ refusal: 'nowhere', amounts });
  expect(tell(html, { price: '24.90' })).toMatchObject({ refusal: 'crossed-out', amounts });
});

test("availability and title are taught alike, in the shop's own words too", () => {
  const body = (name, stock) =>
    page(`<h2 class="model">${name}</h2><p class="cost">$5.00</p><p class="depot">${stock}</p>`);
  const html = body('Mk I', 'The shelf is bare');
  const element = Number(
    /data-pw="(\d+)" class="depot"/.exec(viewOf(Buffer.from(html), options, UNGUIDED).markup)[1],
  );
  const rules = taught(html, { title: 'Mk I', availability: 'OutOfStock', picks: { availability: element } });
  const offerOf = (...args) => read(body(...args), rules, { automatic: true }).offer;
  expect(offerOf('Mk II', 'The shelf is bare')).toMatchObject({
    title: 'Mk II',
    availability: 'OutOfStock',
    price: '5.00',
  });
  expect(offerOf('Mk III', 'Pre-order').availability).toBe('PreOrder');
});

test('locators that agreed with the extractor give no price once they stop agreeing', () => {
  const rules = taught(page('<p class="a">$24.90</p>'), { price: '24.90' });
  const moved = page(
    '<p class="price">$24.90</p><p>A long line about the teapot stands here.</p><p class="a">$3.00</p>',
    jsonLd('24.90'),
  );
  const { offer, explanation } = read(
    moved,
    { ...rules, taught: { price: [{ ...rules.taught.price[0], locators: [{ css: '.a' }] }] } },
    { automatic: true },
  );
  expect([offer.price, explanation.reason]).toEqual([null, expect.stringContaining('speaks for another')]);
});

test.each([
  [{ css: '.trade b' }, '80.00'],
  [{ css: 'p:contains("trade account")' }, '80.00'],
  [{ css: 'main', regex: 'you pay \\$([\\d.]+)' }, '80.00'],
  [{ regex: 'amount-due">\\$([\\d.]+)' }, '80.00'],
  [{ json: '$.offers.price' }, '77.00'],
  [{ css: '.nothing' }, null],
])('the hand-written %j reads %s', (locator, price) => {
  const own = { ...NO_RULES, selectors: { price: [locator] } };
  expect(
    priceOf(misleadingPage('80.00', '9.00', 'Teapot', jsonLd('77.00')), null, { own, automatic: true }),
  ).toBe(price);
});

test.each([
  [{}, 'css'],
  [{ css: 'p[' }, 'css'],
  [{ css: 'p:nonsense' }, 'css'],
  [{ css: '<p>' }, 'css'],
  [{ json: 'offers.price' }, 'json'],
  [{ json: '$[?match(@.a, "(a+)+")]' }, 'json'],
  [{ regex: '(a)\\1' }, 'regex'],
])('%j is refused for its %s', (locator, field) => {
  expect(faultOfLocator(locator)?.field).toBe(field);
});

test.each([
  ['<p>Nur 1.249,50 Taler</p>', { clues: [{ word: 'Taler', currency: 'EUR' }] }, '1249.50 EUR'],
  ['<p class="price">$12.00</p>', { currency: 'NZD' }, '12.00 NZD'],
  ['<p class="price">€12.00</p>', { currency: 'NZD' }, '12.00 EUR'],
  ['<p class="price">1.250</p>', { locale: 'de-DE', currency: 'EUR' }, '1250.00 EUR'],
  [
    '<p class="price">Guild: $9.00</p><p class="price">Others: $12.00</p>',
    { discardWords: ['GUILD'] },
    '12.00 USD',
  ],
])('%s with %j is %s', (body, tuning, expected) => {
  const { price, currency } = read(page(body), null, { tuning, automatic: true }).offer;
  expect(`${price} ${currency}`).toBe(expected);
});

test.each([
  [
    'text far from the title',
    (price) => misleadingPage(price, '9.00', 'Teapot', '<p>Lorem ipsum dolor.</p>'.repeat(200)),
  ],
  ['an attribute', (price) => page(`<div data-final="x" data-our-cost="${price}"></div>`)],
  ['a script', (price) => page(`<script>var shownPrice = ${price};</script>`)],
  [
    'JSON that gains a sale',
    (price) => page(state({ price: '80.00', ...(price < 80 && { salePrice: price }) })),
  ],
  [
    'an element that gains a sale',
    (price) => page(`<p data-price="80.00"${price < 80 ? ` data-sale-price="${price}"` : ''}></p>`),
  ],
])('the pattern of a price taught in %s holds until that changes', (_, html) => {
  const { pattern } = read(html('80.00'), taught(html('80.00'), { price: '80' }));
  expect(['80.00', '60.00'].map((price) => matchesPattern(pattern, Buffer.from(html(price))))).toEqual([
    true,
    false,
  ]);
});

test("the picker's view holds nothing that runs or loads", () => {
  const pieces = [
    '<script>a()</script>',
    '<img src=x onerror=a()>',
    '<a href="javascript:a()">',
    '<svg onload=a()>',
    '</svg>',
    '<iframe src=x>',
    '<form action=x>',
    '<meta http-equiv=refresh content=0>',
    "<p title='\"><script>' data-x='\"><script>'>",
    '&lt;script&gt;',
    '<noscript>',
    '<!--',
    '-->',
    '<xmp>',
    '<style>',
    '$5.00',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (some) => {
      const { markup } = viewOf(Buffer.from(some.join('')), options, UNGUIDED);
      expect(markup.replace(/"[^"]*"/g, '""')).not.toMatch(
        /<(?:script|svg|iframe|form|meta|xmp|style)|<[^<>]* (?:on\w+|src|href|action)=/,
      );
    }),
    { seed: 7, numRuns: 300 },
  );
});
