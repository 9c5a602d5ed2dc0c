import { describe, expect, test } from 'vitest';
import { PAGE_DOUBTS } from '#reading/model';
import { alterAll } from '../../../eval/alterations.js';
import { BUY, offer, page, product, read, SHOP_URL, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const TWINS = '<p class="price"><span class="a">$55.00</span> <span class="b">$40.00</span></p>';
const STATE = '<script>window.state={"product":{"name":"Teapot Luna","price":40.50}}</script>';
const OPTIONS = '<select><option>S $40.00</option><option>L $70.00</option></select>';
const declared = product(offer(40));

// For each doubt: a block that raises it, and one like it that is sure.
const DOUBTS = {
  'assumed-style': [TWINS, `${TWINS}<style>.a{text-decoration:line-through}</style>`],
  'close-rival': [
    '<p>Alpha $40.00</p><p>Beta $46.00</p>',
    `<p>Alpha $40.00</p><p>Beta $46.00</p>${declared}`,
  ],
  'markup-differs': [PRICE + product(offer(47)), `<s>$47.00</s>${PRICE}${product(offer(47))}`],
  'lone-state': [STATE, `${STATE}<p class="price">$40.50</p>`],
  'weak-evidence': [
    `<p>${'Brews four cups. '.repeat(60)}</p><p>Take one home this week for $40.00 and enjoy it</p><p>${'Holds a litre. '.repeat(20)}</p>`,
    PRICE,
  ],
  'on-terms': ['<p class="price">Club price $40.00</p>', `${PRICE}<p>Club price $36.00</p>`],
  'variant-unsure': [OPTIONS, OPTIONS.replace('<option>', '<option selected>')],
};

test('every doubt has fixtures', () => {
  expect(Object.keys(DOUBTS)).toEqual(Object.keys(PAGE_DOUBTS));
});

test.each(Object.entries(DOUBTS))('%s', (doubt, [doubtful, sure]) => {
  expect(read(page(doubtful + BUY)).offer.doubts).toContain(doubt);
  expect(read(page(sure + BUY)).offer).toMatchObject({ status: 'ok', doubts: [] });
});

test.each([
  ['a label that no rule knows', '<p>Zorvel $40.00</p>', 'weak-evidence'],
  ['a footnote that no rule knows', '<p class="price">$40.00*</p><p>* Zorvel quan tibbet.</p>', 'on-terms'],
])('%s is a doubt, unless the markup confirms the price', (_, block, doubt) => {
  expect(read(page(block + BUY)).offer.doubts).toEqual([doubt]);
  expect(read(page(block + BUY + declared)).offer.doubts).toEqual([]);
});

test.each([
  ['34.20', ['on-terms']],
  ['33.50', []],
])('a selected option at %s beside one at 38.00, in words that no rule knows', (price, doubts) => {
  const plans = `<div><label><input type="radio" name="p" checked>Zorvel $${price}</label><label><input type="radio" name="p">Quan $38.00</label></div>`;
  expect(read(page(`<p class="price">$${price}</p>${plans}${BUY}`)).offer).toMatchObject({ price, doubts });
});

test('a linked style sheet may cross out the lower of two amounts', () => {
  const stylesheets = ['.price .b { text-decoration: line-through }'];
  expect(read(page(TWINS + BUY), SHOP_URL, { stylesheets }).offer).toMatchObject({
    price: '55.00',
    doubts: [],
  });
});

test('a page without a price has no doubts', () => {
  expect(read(page('<p>Price on request</p>')).offer).toMatchObject({ price: null, doubts: [] });
});

describe('a sure price never turns into another sure price', () => {
  const frame = { after: `<section class="related"><h2>Related</h2>${tiles('$5.25', '$6.75')}</section>` };
  const pages = [
    PRICE,
    `<s>$55.00</s> ${PRICE}`,
    `<p class="old-price">Was $55.00</p><p class="sale-price">Now $40.00</p>`,
    `<p class="regular-price">$40.00</p><p>Ex VAT: $33.33</p>`,
    `<p class="price-old">$40.00</p><p>Ex VAT: $33.33</p>`,
    `${PRICE}<p>Members pay $34.00</p>`,
    `<p>Subscribe $34.00</p><p>One-time purchase $40.00</p>`,
    `${PRICE}<p>or 4 payments of $10.00</p><p>Shipping $4.95</p>`,
    `<p>Used from $28.00</p>${PRICE}`,
    `${TWINS}<style>.a{text-decoration:line-through}</style>`,
  ].flatMap((block) =>
    ['', declared].map((head) => ({
      id: block + (head && ', declared'),
      bytes: Buffer.from(page(block + BUY, { ...frame, head })),
      labels: { url: SHOP_URL, price: ['40.00'] },
    })),
  );

  test.each(alterAll(pages))('$name', ({ tried, changed }) => {
    expect(tried).toBeGreaterThanOrEqual(pages.length / 2);
    expect(changed).toEqual([]);
  });
});
