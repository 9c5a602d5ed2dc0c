import { expect, test } from 'vitest';
import { extractListing } from '#reading/listing';

const URL = 'https://shop.example/c/mugs?page=2';
const NAMES = ['Blue mug', 'Green mug', 'Tall mug'];
const each = (write, names = NAMES) =>
  names.map((name, at) => write(name, `/p/${name.replace(' ', '-')}`, `$${10 + at}.00`)).join('');
const card = (name, href, price) =>
  `<li class="card"><a href="${href}"><img src="${href}.jpg"></a><h3><a href="${href}">${name}</a></h3><span>${price}</span></li>`;
const grid = `<ul>${each(card)}</ul>`;
const others = `<ul>${each(card, ['Red bowl', 'Big bowl', 'Tin bowl', 'Old bowl'])}</ul>`;
const read = (body) =>
  extractListing(`<html lang="en"><body><h1>Mugs</h1>${body}</body></html>`, { url: URL });
const rowsOf = (body) => read(body).items.map(({ title, price }) => `${title} ${price}`);
const DUE = ['Blue mug 10.00', 'Green mug 11.00', 'Tall mug 12.00'];
const data = NAMES.map((name, at) => ({ name, url: `/p/${at}`, price: 10 + at }));

test('an item has all its fields', () => {
  expect(read(grid).items[0]).toEqual({
    title: 'Blue mug',
    price: '10.00',
    currency: 'USD',
    url: 'https://shop.example/p/Blue-mug',
    image: 'https://shop.example/p/Blue-mug.jpg',
  });
});

test.each([
  [
    'a table',
    `<table><tr><th>Name</th><th>Price</th></tr>${each((name, href, price) => `<tr><td><a href="${href}">${name}</a></td><td>${price}</td></tr>`)}</table>`,
  ],
  [
    'two rows for each product',
    `<table>${each((name, href, price) => `<tr><td><a href="${href}">${name}</a></td></tr><tr><td>${price}</td></tr>`)}</table>`,
  ],
  [
    'terms and definitions',
    `<dl>${each((name, href, price) => `<dt><a href="${href}">${name}</a></dt><dd>${price}</dd>`)}</dl>`,
  ],
  ['rows of a grid', each((...tile) => `<ul class="row">${card(...tile)}</ul>`)],
  [
    'tiles that are links',
    each((name, href, price) => `<a class="tile" href="${href}"><div>${name}</div><div>${price}</div></a>`),
  ],
  [
    'former prices and unit prices',
    `<ul>${each((name, href, price) => card(name, href, `<s>$30.00</s> ${price} <small>$99.00 / kg</small>`))}</ul>`,
  ],
  ['a tile whose classes speak of shipping', grid.replaceAll('"card"', '"card shipping-taxable featured"')],
  [
    'a grid and a list of the same products',
    `<div class="grid">${grid}</div><div class="list">${grid}</div>`,
  ],
  ['a longer carousel', `<div class="swiper">${others}</div>${grid}`],
  ['a longer menu', `<nav>${others}</nav>${grid}`],
  ['longer recommendations', `${grid}<section><h2>You may also like</h2>${others}</section>`],
  [
    'an advert among the tiles',
    `<ul>${card('Red bowl', '/p/x', 'Sponsored</span><span>$5.00')}${each(card)}</ul>`,
  ],
  ['a promotion among the tiles', `<ul>${each(card)}${card('Join our club', '/pages/club', '')}</ul>`],
  ['a list that is hidden until a script has run', `<div style="display:none">${grid}</div>`],
  [
    'an ItemList alone',
    `<script type="application/ld+json">${JSON.stringify({ '@type': 'ItemList', itemListElement: data.map(({ price, ...item }) => ({ item: { '@type': 'Product', ...item, offers: { price } } })) })}</script>`,
  ],
  [
    'embedded state alone',
    `<script type="application/json">${JSON.stringify({ recommended: [...data, ...data], results: data })}</script>`,
  ],
])('%s', (_, body) => {
  expect(rowsOf(body)).toEqual(DUE);
});

test('a product without a price is listed, and so is a lone result', () => {
  expect(rowsOf(`<ul>${each(card)}${card('Tiny mug', '/p/tiny', 'Sold out')}</ul>`)).toEqual([
    ...DUE,
    'Tiny mug null',
  ]);
  expect(rowsOf(`<ul>${each(card, ['Blue mug'])}</ul>`)).toEqual(DUE.slice(0, 1));
});

test.each([
  ['nothing', ''],
  ['suggestions after a notice', `<p>Sorry, no results for "anvil".</p>${others}`],
  ['a German notice', `<p>Leider keine Treffer.</p>${others}`],
  ['a delivery offer', '<p><a href="/delivery">Free delivery over $50.00</a></p>'],
  [
    'filters by price',
    '<ul class="filters"><li><a href="?p=1">$0 - $10</a></li><li><a href="?p=2">$10 - $20</a></li></ul>',
  ],
])('a result is empty with %s', (_, body) => {
  expect(read(body)).toEqual({ items: [], next: null });
});

const section = (name, inner) =>
  `<div class="block"><a href="/help/${name}"><img src="/${name}.jpg">About ${name}</a>${inner}</div>`;

test.each([
  [
    'sections that look alike',
    'https://shop.example/p/teapot',
    section('delivery', '<p>Shipping $4.00</p>') +
      section('us', '<h1>Teapot</h1><p class="price">$24.00</p><button>Add to cart</button>') +
      section('credit', '<p>or $6.00 a month</p>'),
  ],
  [
    'a declared price above other goods',
    'https://shop.example/p/teapot',
    `<script type="application/ld+json">{"@type":"Product","name":"TP-1","offers":{"price":"24.00","priceCurrency":"USD"}}</script><h1>Teapot</h1><p class="price">$24.00</p>${others}`,
  ],
  ['no offer on a marketplace', 'https://www.amazon.com/dp/B000000001', `<h1>Teapot</h1>${others}`],
])("a product's page with %s lists nothing", (_, url, body) => {
  expect(extractListing(`<html lang="en"><body>${body}</body></html>`, { url }).items).toEqual([]);
});

test.each([
  ['<link rel="next" href="?page=3">', '?page=3'],
  ['<link rel="next" href="?page=2"><a href="?page=3">Weiter</a>', '?page=3'],
  ['<a href="?page=1">Précédent</a><a href="?page=3" aria-label="Page suivante"></a>', '?page=3'],
  ['<a href="?page=3">次へ</a>', '?page=3'],
  ['<a href="?page=3">Show more</a><a href="/about">More</a>', '?page=3'],
  ['<p><a href="?page=1">1</a> <b>2</b> <a href="?page=3">3</a> <a href="?page=9">9</a></p>', '?page=3'],
  [
    '<form><input type="hidden" name="c" value="a b"><button name="page" value="3">Next</button></form>',
    '?c=a+b&page=3',
  ],
  [
    '<p class="pager"><a href="?page=1">1</a> <b>2</b> <a class="next disabled" href="?page=3">Next</a></p>',
    null,
  ],
  ['<a href="https://other.example/?page=3">Next</a><a href="javascript:go(3)">Next</a>', null],
  ['<form action="/newsletter"><input name="email"><button>Next</button></form>', null],
])('the next page of %s', (pager, query) => {
  expect(read(grid + pager).next).toBe(query && `https://shop.example/c/mugs${query}`);
});
