import { describe, expect, test } from 'vitest';
import { extractOffer } from '#reading/offer';
import { BUY, jsonLd, offer, page, product, read, SHOP_URL, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const card = (name, price) =>
  `<div class="c"><h3>${name}</h3><span class="price">${price}</span>${BUY}</div>`;

describe('the main price among others', () => {
  test.each(
    Object.entries({
      'tiles before the product': page(PRICE + BUY, { before: tiles('$5.00', '$6.00') }),
      'tiles between the title and the price': page(tiles('$5.00', '$6.00') + PRICE + BUY),
      'a price above the title': `<title>Teapot Luna</title><html lang="en-US"><div>${PRICE}<h1>Teapot Luna</h1>${BUY}</div>${tiles('$5.00', '$6.00')}`,
      'a price on the line of the title': '<html lang="en-US"><h1>Teapot Luna - <span>$40.00</span></h1>',
      'a logo as the h1': `<title>Teapot Luna - Shop</title><h1><a href="/">Shop</a></h1><p>Deal of the day: mugs $3.00</p><div><h2>Teapot Luna</h2>${PRICE}${BUY}</div>`,
      'a table layout without headings': `<title>Teapot Luna</title><table><tr><td>Specials<br><a href="/x?id=2">Small mug</a><br>$3.00</td><td><font size=5>Teapot Luna</font><br>Price: $40.00<br><input type=submit value="Add to cart"></td></tr></table>`,
      'a cart link in the header': page(PRICE + BUY, {
        before: '<div><a href="/cart">2 items - <span class="price">$18.00</span></a></div>',
      }),
      'a long description before the price': page(
        `<p>${'A fine pot for green tea. '.repeat(120)}</p>${PRICE}${BUY}`,
      ),
      "a brand's logo and link in the price box": page(
        `<div><a href="/acme"><img src="/a.png"></a><a href="/acme">Acme</a>${PRICE}${BUY}</div>`,
      ),
      'a price that links to its explanation': page(`<a href="/help/prices">${PRICE}</a>${BUY}`),
      'add-ons with their own buttons': page(PRICE + BUY + card('Lid', '$5.00') + card('Strainer', '$7.00')),
      'a box named for carousels around the price': page(
        `<div class="product-info recommended">${PRICE}${BUY}</div>`,
      ),
      'a hidden older price': page(`<p class="price" style="display:none">$10.00</p>${PRICE}${BUY}`),
      'a price in a template': page(`<template><p class="price">$10.00</p></template>${PRICE}${BUY}`),
      'a price only for readers without scripts': page(
        `<div id="price"></div><noscript>${PRICE}</noscript>${BUY}`,
      ),
      'a price only in a box that a script reveals': page(
        `<div class="product-price" style="display:none">$40.00</div>${BUY}`,
      ),
      'a price only on the button': page('<button>Add to cart – $40.00</button>'),
      'a price only in a label for screen readers': page(
        `<span class="price" aria-label="$40.00"></span>${BUY}`,
      ),
      'a sponsored box first': page(
        `<div><small>Sponsored</small><p>Kettle Max</p><b class="price">$19.00</b></div>${PRICE}${BUY}`,
      ),
      'a review that names a price': page(PRICE + BUY, {
        after: '<blockquote>I paid $25 last year</blockquote>',
      }),
      'a selected size among buttons': page(
        `<div><button>S $30.00</button><button aria-pressed="true">M $40.00</button><button>L $50.00</button></div>${BUY}`,
      ),
      'a list of details with an active tab': page(
        `<ul><li class="active">Overview</li><li class="price">$40.00</li></ul>${BUY}`,
      ),
      'a model whose name ends in a number and a plus': page(`<p class="price">Luna t7+ $40.00</p>${BUY}`),
      'a price beside a lone tick box': page(
        `<div><span class="price">$40.00</span><input type="checkbox"> Compare</div>${BUY}`,
      ),
    }),
  )('%s', (_, html) => {
    const { offer, explanation } = read(html);
    expect(
      offer.price,
      JSON.stringify(explanation.candidates.map(({ amount, rule }) => [amount, rule])),
    ).toBe('40.00');
  });
});

describe('pages without a price', () => {
  test.each(
    Object.entries({
      'a category of tiles': page(tiles('$5.00', '$6.00', '$7.00'), { name: 'Cups' }),
      'a category of boxes without links': page(
        card('Cup', '$5.00') + card('Mug', '$6.00') + card('Jug', '$7.00'),
        { name: 'Cups' },
      ),
      'a category of two': page(card('Cup', '$5.00') + card('Mug', '$6.00'), { name: 'Cups' }),
      'a category as a table': page(
        `<table>${['Cup', 'Mug', 'Jug', 'Pot'].map((name, at) => `<tr><td>${name} Luna</td><td>$${at + 5}.00</td><td>${BUY}</td></tr>`).join('')}</table>`,
        { name: 'Cups' },
      ),
      'a category that declares its range': page(tiles('$5.00', '$6.00', '$7.00', '$9.00'), {
        head: product({ '@type': 'AggregateOffer', lowPrice: 5, highPrice: 9, priceCurrency: 'USD' }),
      }),
      'a category that declares each product': page(tiles('$5.00', '$6.00'), {
        name: 'Cups',
        head: jsonLd(
          [5, 6].map((price, at) => ({ '@type': 'Product', name: `Cup number ${at}`, offers: offer(price) })),
        ),
      }),
      'a search with one result': page(tiles('$5.00'), { name: 'Search results for cup' }),
      'a category with a price slider': page(
        `<div class="price-range"><span>$5</span> – <span>$90</span></div><p>Sort by</p>${tiles('$5.00', '$6.00', '$7.00', '$90.00')}`,
        { name: 'Cups' },
      ),
      'sold out with one alternative': page(
        '<p>Sold out</p><div><p>How about this one?</p><a href="/p/kettle">Kettle Max</a> <span class="price">$19.00</span></div>',
      ),
      'sold out with a delivery charge': page('<p>Sold out</p><p>Standard delivery $4.95</p>'),
      'on request in German': page('<p>Preis auf Anfrage</p><p>Musterstück 15,00 €</p>', { lang: 'de' }),
      'on request with a placeholder in the markup': page('<p>Call for price</p>', {
        head: product(offer('1.00')),
      }),
      'an article': page(
        '<p>When the first teapots came to Europe they cost as much as $300 in the money of today, and few could buy one.</p>',
      ),
    }),
  )('%s', (_, html) => {
    const { offer, explanation } = read(html);
    expect([offer.status, offer.price], JSON.stringify(explanation.candidates[0])).toEqual([
      'no-price',
      null,
    ]);
  });
});

describe('currency', () => {
  test.each([
    ['https://shop.com.au/p', 'en-US', '$40', '', 'AUD'],
    ['https://shop.com/en-ca/p', 'en', '$40', '', 'CAD'],
    ['https://shop.com/p', 'en', '$40', '', 'USD'],
    [
      'https://shop.com/p',
      'en',
      '$40',
      '<script>Shopify.currency = {"active":"NZD","rate":"1.0"};</script>',
      'NZD',
    ],
    ['https://shop.com/p', 'en', '$40', '<p>All prices in SGD</p>', 'SGD'],
    ['https://shop.com/p', 'es', '$40', '', null],
    ['https://shop.com/p', 'en', '40 kr', '', null],
    ['https://shop.dk/p', 'en', '40 kr', '', 'DKK'],
    ['https://shop.cn/p', 'en', '¥40', '', 'CNY'],
    ['https://shop.com/p', 'ja', '¥40', '', 'JPY'],
    ['https://shop.com/p', 'en', '€40', product(offer(44)), 'EUR'],
    ['https://shop.com/p', 'en', '<span class="price">40.00</span>', '', null],
  ])('%s in %s: %s %s', (url, lang, price, after, currency) => {
    expect(read(page(`<p>${price}</p>${BUY}`, { lang, after }), url).offer.currency).toBe(currency);
  });
});

describe('availability', () => {
  const declared = (availability) =>
    product(offer(40, { availability: `https://schema.org/${availability}` }));
  test.each([
    [BUY, 'InStock'],
    ['', null],
    ['<button disabled>Sold out</button>', 'OutOfStock'],
    ['<p><b>Nicht</b> <i>auf</i> Lager</p>', 'OutOfStock'],
    ['<p>在庫切れ</p>', 'OutOfStock'],
    ['<p>Leider <b>nicht mehr</b> vorrätig</p>', 'OutOfStock'],
    ['<p>Not currently in stock</p>', 'OutOfStock'],
    ['<p>Out of stock, more coming soon</p>', 'OutOfStock'],
    ['<p>Availability: Not available</p>', 'OutOfStock'],
    ['<button>Email me when back in stock</button>', 'OutOfStock'],
    [`<p hidden>Sold out</p>${BUY}`, 'InStock'],
    [`<span class="badge badge--sold-out">Sold out</span>${BUY}`, 'InStock'],
    [`<p>Almost sold out</p>${BUY}`, 'InStock'],
    [`<select><option>S - sold out</option><option selected>M</option></select>${BUY}`, 'InStock'],
    [`<ul class="sizes"><li>S <i>Sold out</i></li><li>M</li></ul>${BUY}`, 'InStock'],
    ['<button>Pre-order</button>', 'PreOrder'],
    [`<p>Available on backorder</p>${BUY}`, 'BackOrder'],
    [`<p>Out of stock</p>${declared('InStock')}`, 'OutOfStock'],
    [BUY + declared('OutOfStock'), 'OutOfStock'],
  ])('%s', (block, availability) => {
    expect(read(page(PRICE + block)).offer.availability).toBe(availability);
  });
});

test('gives every field of the offer', () => {
  const head = product(offer(40), { sku: 'TL-1', gtin13: '4006381333931', image: '/luna.jpg' });
  expect(read(page(`<s>$55.00</s>${PRICE}${BUY}`, { head })).offer).toEqual({
    status: 'ok',
    price: '40.00',
    currency: 'USD',
    regularPrice: '55.00',
    availability: 'InStock',
    title: 'Teapot Luna',
    sku: 'TL-1',
    gtin: '4006381333931',
    image: 'https://shop.example/luna.jpg',
    doubts: [],
    condition: null,
    taxIncluded: null,
    quantity: null,
    shipping: null,
    couponPrice: null,
    brand: null,
    model: null,
    seller: null,
    variants: [],
    sellers: [],
  });
});

test.each([
  ['<p>Art.-Nr.: 47-11B</p><p>EAN: 4006381333931</p>', '47-11B', '4006381333931'],
  ['<p>Use code SAVE10</p><p>EAN: 4006381333932</p>', null, null],
])('reads codes from their labels: %s', (block, sku, gtin) => {
  expect(read(page(PRICE + block)).offer).toMatchObject({ sku, gtin });
});

test.each([
  ['a header', Buffer.from('<h1>Tasse</h1><p>9,50 \x80</p>', 'latin1'), 'text/html; charset=iso-8859-1'],
  [
    'a meta tag',
    Buffer.from('<meta charset=iso-8859-15><h1>Tasse</h1><p>9,50 \xa4</p>', 'latin1'),
    undefined,
  ],
  ['a byte order mark', Buffer.from('\ufeff<h1>Tasse</h1><p>9,50 €</p>', 'utf16le'), undefined],
])('decodes by %s', (_, bytes, contentType) => {
  expect(extractOffer(bytes, { url: SHOP_URL, contentType })).toMatchObject({
    price: '9.50',
    currency: 'EUR',
  });
});
