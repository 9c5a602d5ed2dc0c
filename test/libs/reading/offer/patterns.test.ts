import { beforeAll, describe, expect, test } from 'vitest';
import { readGuided } from '#reading/locators';
import { matchesPattern } from '#reading/page';
import { NO_RULES, UNGUIDED } from '#reading/rules';
import { compareTiers } from '../../../eval/differential.js';
import { readFromScratch } from '../../../support/scratch.js';
import { BUY, offer, page, product, SHOP_URL, tiles } from './pages.js';

const TOKEN = '9b1de4c07a52f3866d0e';
const frame = {
  head: `<script src="/app.js?v=3" nonce="r4nd"></script><script>window.started=1700000000000</script><meta name="csrf" content="${TOKEN}">`,
  before: '<!-- built 2030-01-01 10:00 --><nav><a href="/">Home</a> / <a href="/c/100200">Pots</a></nav>',
  after: `<section class="related">${tiles('$5.25', '$6.75')}</section><p>${'Brews four cups. '.repeat(30)}</p><p>About us</p><p>Contact</p>`,
};
const form = `<form action="/cart?t=${TOKEN}"><input type="hidden" name="form_key" value="x7">${BUY}</form>`;
const framed = (block, head = '') => page(block + form, { ...frame, head: frame.head + head });
const stocked = offer(1040.5, {
  availability: 'https://schema.org/InStock',
  // The day that the request noise writes, so that it changes the time alone.
  priceValidUntil: '2031-02-03T00:00',
});

const FILLER = `"notes":"${'Brews four cups. '.repeat(200)}"`;
const longState = `<script>window.state={${FILLER},"csrf":"${TOKEN}","product":{"name":"Teapot Luna","price":40.50},${FILLER},"now":1700000000};var formKey = "${TOKEN}", serverTime = 1800000000</script>`;
const longIdle = `<script>config={${FILLER},"nonce":"${TOKEN}","mode":"live",${FILLER}}</script>`;

const PAGES = {
  'long scripts': framed('<p>価格</p>', longIdle + longState),
  plain: framed('<p class="price">$1,040.50</p><p>SKU: TL-1</p>'),
  'JSON-LD': framed('<p>$1,040.50</p>', product(stocked, { sku: TOKEN.toUpperCase() })),
  'only JSON-LD': framed('', product(stocked)),
  microdata: framed(
    '<div itemscope itemtype="https://schema.org/Offer"><b itemprop="price" content="40.50">$40.50</b><link itemprop="availability" href="https://schema.org/InStock"></div>',
  ),
  OpenGraph: framed(
    '',
    '<meta property="og:price:amount" content="40.50"><meta property="og:price:currency" content="USD">',
  ),
  state: framed(
    '',
    `<script>window.state={"product":{"name":"Teapot Luna","price":40.50,"available":true},"requestId":"${TOKEN}"}</script>`,
  ),
  'an attribute': framed('<span data-price-amount="10400.50" data-view="100200"></span>'),
  'on sale': framed('<p><s>$55.00</s> <b>$40.50</b></p>'),
  'split cents': framed('<p class="price">€<b>40</b><sup>50</sup></p>'),
  'a currency in a script': framed('<p>$40.50</p>', '<script>config={"currency":"NZD"}</script>'),
  'several bytes to a letter': framed('<p>急須・お茶</p><p>価格 4,050円</p>'),
};

describe.each([
  ['a pattern', { rounds: 4, seed: 1 }],
  ['a taught pattern', { rounds: 2, seed: 2, isTaught: true }],
])('%s against scratch', (_, trials) => {
  const samples = Object.entries(PAGES).map(([id, html]) => ({
    id,
    bytes: Buffer.from(html),
    labels: { url: SHOP_URL },
  }));
  let tallies;
  beforeAll(() => {
    tallies = [...compareTiers(samples, trials)];
  });
  const where = (field, prefix = '') =>
    tallies.flatMap(([name, tally]) =>
      name.startsWith(prefix) ? tally[field].map((id) => `${name}: ${id}`) : [],
    );

  test('never differs', () => {
    expect(where('differences')).toEqual([]);
  });

  test('answers through what differs between requests, and through some random edits', () => {
    // Taught a <meta>, the looser locators read every other one too, the CSRF token's among them.
    const readsTokens = trials.isTaught ? ['OpenGraph'] : [];
    expect(where('steppedAside', 'request')).toEqual(
      readsTokens.flatMap((id) => [`request: nonces and tokens: ${id}`, `request: all at once: ${id}`]),
    );
    expect(new Map(tallies).get('request: all at once').answered).toBe(samples.length - readsTokens.length);
    expect(
      tallies.filter(([name, { answered }]) => name.startsWith('random') && answered).length,
    ).toBeGreaterThan(4);
  });
});

describe('a pattern steps aside when', () => {
  const styled = (body) =>
    framed(
      '<p>$40.50</p><p class="note">Sold out</p>',
      '<style>.note{display:none}.gone .note{display:block}</style>',
    ).replace('<body>', body);
  const picker = (id) =>
    framed(
      `${product([offer(30, { sku: '1700000000001' }), offer(50, { sku: '1700000000002' })])}<input type="hidden" name="id" value="${id}">`,
    );

  test.each([
    ["a price's last day changes", PAGES['JSON-LD'], PAGES['JSON-LD'].replace('2031-02-03', '2020-02-03')],
    ['a class on the body reveals a notice', styled('<body>'), styled('<body class="gone">')],
    [
      'a style rule stops hiding a notice',
      styled('<body>'),
      styled('<body>').replace('display:none', 'color:red'),
    ],
    [
      'a variant whose id looks like a timestamp is selected',
      picker('1700000000001'),
      picker('1700000000002'),
    ],
    [
      'a price is put before the recommendations',
      PAGES.plain,
      PAGES.plain.replace('<section', '<p>Now $9.00</p><section'),
    ],
    ...[
      ['a sale line is put above the breadcrumbs', '<nav>', '<p class="price">Now $900.00</p><nav>'],
      [
        'a new style strikes the price',
        '</head>',
        '<style>.price{text-decoration:line-through}</style></head>',
      ],
      ['a stock tag is added', '</head>', '<meta property="product:availability" content="oos"></head>'],
      ['an idle script gains a currency', 'window.started', 'c={currency:"CAD"};window.started'],
      ['a comment ends early', '<!-- built', '<!--> Now $900.00 built'],
      ['a quote ends a token', 'value="x7"', 'value="x7" itemprop="sku"'],
      ['a script ends early', 'window.started', '</SCRIPT >Now $900.00<script>'],
    ].map(([name, old, next]) => [name, PAGES.plain, PAGES.plain.replace(old, next)]),
    [
      'a token turns into the state of the product',
      PAGES['an attribute'],
      PAGES['an attribute'].replace(
        'w="100200',
        'w="{&quot;name&quot;:&quot;Teapot Luna&quot;,&quot;price&quot;:9.5}',
      ),
    ],
    [
      'a script names another charset',
      PAGES['several bytes to a letter'],
      PAGES['several bytes to a letter'].replace('window.started', '<meta charset="koi8-r">'),
    ],
    ['the page is cut off', PAGES.plain, PAGES.plain.slice(0, PAGES.plain.indexOf('<form'))],
    ['a JSON response changes', '{"name":"Teapot","price":40.5}', '{"name":"Teapot","price":40.55}'],
  ])('%s', (_, before, after) => {
    const { pattern } = readFromScratch(Buffer.from(before), { url: SHOP_URL });
    expect(matchesPattern(pattern, Buffer.from(before))).toBe(true);
    expect(matchesPattern(pattern, Buffer.from(after))).toBe(false);
  });
});

describe('a pattern of long scripts', () => {
  const html = framed('<p>$40.50 für eine Kanne</p>', longIdle + longState);
  const { pattern } = readFromScratch(Buffer.from(html), { url: SHOP_URL });

  test.each([
    ['a longer token', `"csrf":"${TOKEN}`, `"csrf":"${TOKEN}${TOKEN}`, true],
    ['a token in a variable', `= "${TOKEN}`, '= "a1b2c3d4e5', true],
    ['a time in a variable', '= 1800000000', '= 1800000001', true],
    ['other code in an idle one', '"live"', '"test"', true],
    ['a token that is what a rule searches for', `"nonce":"${TOKEN}`, '"nonce":"xPrice1', false],
    ['a token that sets a currency', `"nonce":"${TOKEN}"`, `"nonce":"currency="CAD"`, false],
    ['a time that is none', '"now":1700000000', '"now":39.99', false],
    ['a new price between two stamps', '"price":40.50', '"price":40.10', false],
    ['an early end', '"live"', '</script>', false],
  ])('after %s', (_, old, next, answers) => {
    expect(matchesPattern(pattern, Buffer.from(html.replace(old, next)))).toBe(answers);
  });

  test('steps aside for a page that is cut off anywhere', () => {
    const bytes = Buffer.from(html);
    for (let length = 0; length < bytes.length; length += 37)
      expect(matchesPattern(pattern, Uint8Array.from(bytes.subarray(0, length)))).toBe(false);
  });
});

test.each([
  ['with a byte order mark', (html) => Buffer.from(`\uFEFF${html}`)],
  ['with faulty UTF-8', (html) => Buffer.from(html, 'latin1')],
  ['in Latin-1', (html) => Buffer.from(html.replace('<head>', '<head><meta charset="latin1">'), 'latin1')],
  [
    'of 200 KB',
    (html) =>
      Buffer.from(
        html.replace('<nav>', `${`<!-- 1 --><i title="${'a'.repeat(5000)}"></i>`.repeat(40)}<nav>`),
      ),
  ],
  ['in UTF-16', (html) => Buffer.from(`\uFEFF${html}`, 'utf16le')],
  [
    'with a nonce on each of 600 scripts',
    (html) => Buffer.from(html.replace('<nav>', `${'<script nonce="a">1</script>'.repeat(600)}<nav>`)),
  ],
])('a pattern tells a new token from a new price on a page %s', (_, encode) => {
  const html = framed('<p>Für Tee: $40.50</p>');
  const { pattern } = readFromScratch(encode(html), { url: SHOP_URL });
  expect(matchesPattern(pattern, encode(html.replace('x7', 'y77')))).toBe(true);
  expect(matchesPattern(pattern, encode(html.replace('40.50', '40.10')))).toBe(false);
});

test('a pattern that an earlier version stored steps aside', () => {
  const stored = {
    exact: 'a',
    digest: 'b',
    contentType: null,
    slots: '5 a.3.1',
    tests: [],
    searches: [],
    depth: 3,
  };
  expect(matchesPattern(stored, Buffer.from(PAGES.plain))).toBe(false);
});

test('a pattern steps aside for the same bytes in another charset', () => {
  const bytes = Buffer.from(PAGES['split cents']);
  const { pattern } = readFromScratch(bytes, { contentType: 'text/html; charset=utf-8' });
  expect(matchesPattern(pattern, bytes, 'text/html;charset=utf-8')).toBe(true);
  expect(matchesPattern(pattern, bytes, 'text/html; charset=koi8-r')).toBe(false);
});

test('a pattern steps aside when a slot takes the page past a limit', () => {
  const deep = (code) => Buffer.from(framed(`<p>$40.50</p>${'<div>'.repeat(2000)}<script>${code}</script>`));
  const { pattern } = readFromScratch(deep('1'));
  expect(matchesPattern(pattern, deep('<'))).toBe(true);
  expect(readFromScratch(deep('<'.repeat(600_000))).offer.price).toBeNull();
  expect(matchesPattern(pattern, deep('<'.repeat(600_000)))).toBe(false);
});

test.each([
  ['reads an attribute', { css: 'i', attribute: 'data-n' }, '<i data-n="10000"></i>'],
  ['selects by an attribute', { css: '[data-n="10000"]' }, '<i data-n="10000">$7.00</i>'],
  ['searches the source', { regex: 'cost (\\d+)' }, '<!-- cost 10000 -->'],
])('what no rule reads is open, unless a selector %s', (_, selector, markup) => {
  const [before, after] = [markup, markup.replace('10000', '20000')].map((one) =>
    Buffer.from(framed(`<p>$40.50</p>${one}`)),
  );
  const matchesBy = (own) =>
    matchesPattern(readGuided(before, { url: SHOP_URL }, { ...UNGUIDED, own }).pattern, after);
  expect(matchesBy(null)).toBe(true);
  expect(matchesBy({ ...NO_RULES, selectors: { price: [selector] } })).toBe(false);
});

test('a page without a price has no pattern', () => {
  expect(readFromScratch(Buffer.from(page('<p>Sold out</p>'))).pattern).toBeNull();
});
