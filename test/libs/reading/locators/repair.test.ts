import { expect, test } from 'vitest';
import { readGuided, repair, teach } from '#reading/locators';
import { UNGUIDED } from '#reading/rules';
import { itemOf, THEMES } from '../../../support/themed-shop.js';

const options = { url: 'https://shop.example/p/1' };
const items = Array.from({ length: 15 }, (_, id) => itemOf(id));
const { rules } = teach(Buffer.from(THEMES.classic(items[1])), options, {
  guide: UNGUIDED,
  scope: 'shop',
  teaching: { price: items[1].price, title: items[1].title },
});
const guide = { ...UNGUIDED, shop: rules, automatic: false };
const repaired = (pageOf) =>
  repair(
    items.map((item) => ({
      bytes: Buffer.from(pageOf(item)),
      options,
      price: item.price,
      title: item.title,
    })),
    guide,
  );
const cheaper = (item) => ({ ...item, price: (item.price - 2).toFixed(2) });
const fifth = (change) => (item) => (item.id % 5 === 0 ? change(item) : item);
const bare = (title, body) => `<div class="x"><h1>${title}</h1></div><div class="y"><div>${body}</div></div>`;

test.each([
  ['quietly', fifth(cheaper)],
  ['in a sale', fifth((item) => ({ ...cheaper(item), was: item.price }))],
  ['on half of the pages', (item) => (item.id % 2 ? cheaper(item) : item)],
])('a redesign is repaired while prices change %s', (_, change) => {
  const result = repaired((item) => THEMES.redesigned(change(item)));
  expect(result.kind).toBe('repaired');
  for (const theme of Object.values(THEMES))
    for (const item of [30, 31, 32].map((id) => change(itemOf(id))))
      expect(
        readGuided(Buffer.from(theme(item)), options, { ...guide, shop: result.rules }).offer,
      ).toMatchObject({ price: item.price, title: item.title });
});

test.each([
  ['every price has changed', (item) => THEMES.redesigned({ ...cheaper(item), was: item.price }), /Too few/],
  [
    'only stale data holds the old price',
    (item) => bare(item.title, `$${cheaper(item).price}<i data-price="${item.price}"></i>`),
    /Too few/,
  ],
  ['the pages show other products', (item) => THEMES.redesigned({ ...item, title: 'Gift card' }), /titles/],
  [
    'a list price that never moves stands apart from the selling price',
    (item) =>
      bare(
        item.title,
        `<p class="a">$${item.price}</p></div><p>${'Words. '.repeat(60)}</p><div><p class="b">$${fifth(cheaper)(item).price}</p>`,
      ),
    /Two places/,
  ],
  [
    'each page has it somewhere else',
    (item) =>
      bare(
        item.title,
        `${'<p>$999.00 for the set of pans and pots that goes with it</p>'.repeat(1 + (item.id % 7))}<p>$${item.price}</p>`,
      ),
    /No locator|fails on/,
  ],
])('nothing is guessed when %s', (_, pageOf, reason) => {
  expect(repaired(pageOf)).toMatchObject({ kind: 'broken', reason: expect.stringMatching(reason) });
});

test('a design that draws its currency sign is repaired', () => {
  const drawn = (item) => bare(item.title, `<p class="tag"><i class="coin"></i><b>${item.price}</b></p>`);
  const { rules: shop } = repaired(drawn);
  expect(readGuided(Buffer.from(drawn(itemOf(30))), options, { ...guide, shop }).offer.price).toBe(
    itemOf(30).price,
  );
});

test('where stale data outlives the redesign, the pages that it still fits have a vote', () => {
  const data = ({ title, price }) =>
    `<script type="application/ld+json">{"@type":"Product","name":"${title}","offers":{"price":"${price}"}}</script>`;
  const before = (item) => Buffer.from(data(item) + THEMES.classic(item));
  const after = (item) => Buffer.from(data(item) + THEMES.redesigned(fifth(cheaper)(item)));
  const shop = teach(before(items[1]), options, {
    guide: UNGUIDED,
    scope: 'shop',
    teaching: { price: items[1].price },
  }).rules;
  const result = repair(
    items.map((item) => ({ ...item, bytes: after(item), options })),
    { ...UNGUIDED, shop },
  );
  expect(result.kind).toBe('repaired');
  expect(readGuided(after(itemOf(30)), options, { ...guide, shop: result.rules }).offer.price).toBe(
    cheaper(itemOf(30)).price,
  );
});

test('pages that the locators still read need no repair', () => {
  expect(repaired(THEMES.classic)).toEqual({ kind: 'sound' });
});
