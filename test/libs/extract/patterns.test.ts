import { describe, expect, test } from 'vitest';
import { matchesPattern, readFromScratch } from '#extract';
import { compareTiers } from '../../eval/differential.js';
import { BUY, offer, page, product, SHOP_URL, tiles } from './pages.js';

const TOKEN = '9b1de4c07a52f3866d0e';
const frame = {
  head: `<script src="/app.js"></script><script>window.started=1700000000000</script><meta name="csrf" content="${TOKEN}">`,
  after: `<section class="related">${tiles('$5.25', '$6.75')}</section><p>${'Brews four cups. '.repeat(30)}</p><p>About us</p><p>Contact</p>`,
};
const form = `<form action="/cart?t=${TOKEN}"><input type="hidden" name="form_key" value="x7">${BUY}</form>`;
const framed = (block, head = '') => page(block + form, { ...frame, head: frame.head + head });
const stocked = offer(1040.5, {
  availability: 'https://schema.org/InStock',
  priceValidUntil: '2030-01-01T00:00',
});

const PAGES = {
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
    '<script>window.state={"product":{"name":"Teapot Luna","price":40.50,"available":true}}</script>',
  ),
  'on sale': framed('<p><s>$55.00</s> <b>$40.50</b></p>'),
  'split cents': framed('<p class="price">€<b>40</b><sup>50</sup></p>'),
  'a currency in a script': framed('<p>$40.50</p>', '<script>config={"currency":"NZD"}</script>'),
  'several bytes to a letter': framed('<p>急須・お茶</p><p>価格 4,050円</p>'),
};

describe('the pattern tier against scratch', () => {
  const samples = Object.entries(PAGES).map(([id, html]) => ({
    id,
    bytes: Buffer.from(html),
    labels: { url: SHOP_URL },
  }));
  const tallies = [...compareTiers(samples)];

  test('every page has a pattern', () => {
    expect(new Map(tallies).get('noise: none')?.answered).toBe(samples.length);
  });

  test.each(tallies)('%s', (name, { differences, steppedAside }) => {
    expect(differences).toEqual([]);
    if (name.startsWith('noise')) expect(steppedAside).toEqual([]);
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
    ['the page is cut off', PAGES.plain, PAGES.plain.slice(0, PAGES.plain.indexOf('<form'))],
    ['a JSON response changes', '{"name":"Teapot","price":40.5}', '{"name":"Teapot","price":40.55}'],
  ])('%s', (_, before, after) => {
    const { pattern } = readFromScratch(Buffer.from(before), { url: SHOP_URL });
    expect(matchesPattern(pattern, Buffer.from(before))).toBe(true);
    expect(matchesPattern(pattern, Buffer.from(after))).toBe(false);
  });
});

test('a page without a price has no pattern', () => {
  expect(readFromScratch(Buffer.from(page('<p>Sold out</p>'))).pattern).toBeNull();
});
