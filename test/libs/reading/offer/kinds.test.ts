import { describe, expect, test } from 'vitest';
import { BUY, jsonLd, offer, page, product, read, SHOP_URL, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const withState = (variants) =>
  page(
    `${PRICE}${BUY}<script type="application/json">${JSON.stringify({ product: { name: 'Teapot Luna', variants } })}</script>`,
  );
const radios = (name, ...labels) =>
  `<div>${labels
    .map(
      (label, at) =>
        `<label><input type="radio" name="${name}" value="${5550001 + at}" ${at ? '' : 'checked'}>${label}</label>`,
    )
    .join('')}</div>`;
const footer = (html, note) => html.replace('</body>', `<footer><p>${note}</p></footer></body>`);
const inStock = product(offer(40, { availability: 'https://schema.org/InStock' }));
const sure = (price) => ({ price, doubts: [] });
const NO_PRICE = { status: 'no-price', price: null };

// Each case: the page, what it must give, and what follows the page's address.
const KINDS = {
  'the URL names a variant': {
    'by a fragment, in the markup': [
      page(PRICE + BUY + product([offer(40, { sku: 'TL-S' }), offer(62, { sku: 'TL-L' })])),
      { ...sure('62.00'), sku: 'TL-L' },
      '#TL-L',
    ],
    'by a code in the path, in the markup': [
      page(PRICE + BUY + product([offer(40, { sku: '771201' }), offer(62, { sku: '771202' })])),
      sure('62.00'),
      '-771202.html',
    ],
    'by a size in the path, in the state': [
      withState([
        { slug: '500ml', price: 40 },
        { slug: '900ml', price: 62.5 },
      ]),
      sure('62.50'),
      '/900ml',
    ],
    'whose option has its price in whole units': [
      page(
        `${PRICE}<select name="size"><option value="s" data-price="40" selected>S</option><option value="l" data-price="62">L</option></select>${BUY}`,
      ),
      sure('62.00'),
      '#size=l',
    ],
    'whose price in the state is an unrounded conversion': [
      withState([
        { id: '771201', price: 40 },
        { id: '771202', price: 46.16321459 },
      ]),
      { price: '40.00' },
      '-771202.html',
    ],
    'that the picker does not list': [
      page(PRICE + radios('id', 'Small', 'Large') + BUY),
      NO_PRICE,
      '?variant=5550009',
    ],
    'that the picker has selected': [
      page(PRICE + radios('id', 'Small', 'Large') + BUY),
      sure('40.00'),
      '?variant=5550001',
    ],
    'of another size than the one declared and shown': [
      page(PRICE + BUY + product(offer(40, { url: `${SHOP_URL}/1-l` }))),
      NO_PRICE,
      '/2-l',
    ],
  },
  'the headline needs something': {
    'a subscription that is selected': [
      page(radios('plan', 'Subscribe and save $34.00', 'One-time purchase $40.00') + BUY),
      sure('40.00'),
    ],
    'a subscription in a table': [
      page(
        `<table><tr><th>Im Abo</th><td>34,00 €</td></tr><tr><th>Einmalige Lieferung</th><td>40,00 €</td></tr></table><button>In den Warenkorb</button>`,
        { lang: 'de' },
      ),
      sure('40.00'),
    ],
    'a trade-in, says a footnote with both prices': [
      page(
        '<p>25,00 €<sup>(1)</sup></p><button>Comprar</button><p>(1) Precio al entregar tu tetera antigua. Precio sin canje: 40,00 €.</p>',
        { lang: 'es' },
      ),
      { price: '40.00' },
    ],
    'a trade-in, says the footer': [
      footer(
        page(`<p class="price">$25.00<sup>1</sup></p>${BUY}`),
        '1 Price after $15.00 credit for a trade-in. Price without trade-in: $40.00.',
      ),
      { price: '40.00' },
    ],
    'a credit, whose amount is no price either': [
      page(
        `<p class="price">$25.00*</p>${BUY}<p>* Price after $15.00 credit with an eligible trade-in. Full price $40.00.</p>`,
      ),
      { price: '40.00' },
    ],
    'a rebate, and there is no other price': [
      page(`<p class="price">$25.00*</p>${BUY}<p>* After mail-in rebate.</p>`),
      NO_PRICE,
    ],
    'a club': [
      page('<p>Sócio do clube R$ 34,00</p><p>Não sócio R$ 40,00</p><button>Comprar</button>', {
        lang: 'pt-BR',
      }),
      sure('40.00'),
    ],
    'a trade account': [
      page(`<p class="price">Trade price $31.00</p><p>Retail $40.00</p>${BUY}`),
      sure('40.00'),
    ],
  },
  'what is left is not the offer': {
    'only used copies': [
      page('<p>Nieuw niet leverbaar</p><p>Als nieuw <b>€ 9,50</b> <button>Bestel</button></p>', {
        lang: 'nl',
      }),
      NO_PRICE,
    ],
    'a new one that can be used': [page(`<p>Can be used daily: $40.00</p>${BUY}`), { price: '40.00' }],
    'the chosen option has no price': [
      page(
        `<select name="cups"><option>3 cups $21.00</option><option>6 cups $29.00</option><option selected>12 cups, unavailable</option></select>${BUY}${product({ '@type': 'AggregateOffer', lowPrice: 21, highPrice: 29 })}`,
      ),
      NO_PRICE,
    ],
  },
  'a label is not beside its amount': {
    'net and gross under one': [
      page('<p>Netto / brutto: 100,00 zł / 123,00 zł</p><button>Do koszyka</button>', { lang: 'pl' }),
      { price: '123.00' },
    ],
    'two currencies under one': [
      page('<p>Стара цена: 51,13 € / 100,00 лв.</p><p>Цена: 40,90 € / 80,00 лв.</p><button>Купи</button>', {
        lang: 'bg',
      }),
      { ...sure('40.90'), currency: 'EUR' },
    ],
    'old and new under a row of labels': [
      page(`<table><tr><th>Now</th><th>Was</th></tr><tr><td>$40.00</td><td>$55.00</td></tr></table>${BUY}`),
      { ...sure('40.00'), regularPrice: '55.00' },
    ],
    'an estimate under a row of labels': [
      page(
        `<table><tr><th>Approx. USD</th><th>Price CAD</th></tr><tr><td>$29.00</td><td>$40.00</td></tr></table>${BUY}`,
        { lang: 'en-CA' },
      ),
      { ...sure('40.00'), currency: 'CAD' },
    ],
  },
  stock: {
    'another size is sold out': [
      page(PRICE + radios('size', 'Small', 'Large – Sold out') + BUY),
      { availability: 'InStock' },
    ],
    'a reminder stands for the buy button': [
      page(`${PRICE}<button>Notify me when available</button>${inStock}`),
      { availability: 'OutOfStock' },
    ],
    'a reminder stands beside the buy button': [
      page(`${PRICE}${BUY}<button>Notify me of price drops</button>${inStock}`),
      { availability: 'InStock' },
    ],
  },
  "schema.org's rules": {
    'a JSON number has no locale': [
      page(product({ price: 12.345, priceCurrency: 'KWD' }), { lang: 'de' }),
      { price: '12.345' },
    ],
    'a delivery charge is no price': [
      page(
        product({
          priceSpecification: [
            { '@type': 'DeliveryChargeSpecification', price: 5, priceCurrency: 'USD' },
            { '@type': 'UnitPriceSpecification', price: 40, priceCurrency: 'USD' },
          ],
        }),
      ),
      sure('40.00'),
    ],
    'a lease is no price': [
      page(product(offer(4, { businessFunction: 'http://purl.org/goodrelations/v1#LeaseOut' }))),
      NO_PRICE,
    ],
    'an expired specification is no price': [
      page(
        product({
          priceCurrency: 'USD',
          priceSpecification: [{ price: 30, validThrough: '2020-01-31' }, { price: 40 }],
        }),
      ),
      sure('40.00'),
    ],
    'a long numeric SKU keeps its digits': [
      page(product(offer(40), { sku: 'LONG' }).replace('"LONG"', '90071992547409931234')),
      { sku: '90071992547409931234' },
    ],
    "a withdrawn product's URL serves the home page": [
      page(tiles('$5.00', '$6.00', '$7.00', '$8.00'), {
        name: 'Welcome',
        head: `<link rel="canonical" href="https://shop.example/">${jsonLd({ '@type': 'WebSite', url: 'https://shop.example/' })}`,
      }),
      { status: 'gone', price: null },
    ],
  },
};

describe.each(Object.entries(KINDS))('%s', (_, cases) => {
  test.each(Object.entries(cases))('%s', (_, [html, due, suffix = '']) => {
    expect(read(html, SHOP_URL + suffix).offer).toMatchObject(due);
  });
});
