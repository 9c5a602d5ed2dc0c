import { describe, expect, test } from 'vitest';
import { BUY, offer, page, product, read, SHOP_URL, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const saying = (block, options = {}) => page(PRICE + block + BUY, options);
const named = (name) => saying('', { name });
const german = (block) =>
  page(`<p class="price">40,00 €</p>${block}<button>In den Warenkorb</button>`, { lang: 'de' });

const DECLARED_NET = product(
  offer(40, {
    priceCurrency: 'EUR',
    priceSpecification: { price: 40, priceCurrency: 'EUR', valueAddedTaxIncluded: 'false' },
  }),
);

// For each field: a page, and the value that it gives. Null where it only seems to give one.
const CASES = {
  condition: [
    [saying('<p>Condition: New</p>'), 'new'],
    [named('Teapot Luna (refurbished)'), 'refurbished'],
    [
      saying(product(offer(40, { itemCondition: 'https://schema.org/UsedCondition' })), {
        name: 'Used Teapot Luna',
      }),
      'used',
    ],
    [saying('<p>Can be used on any stove.</p>'), null],
  ],
  taxIncluded: [
    [german('<p>inkl. 19 % MwSt.</p>'), true],
    [german('<p>zzgl. MwSt.</p><p>Versand 5,95 € inkl. MwSt.</p>'), false],
    [german(DECLARED_NET), false],
    [german(DECLARED_NET).replace('<body', '<body class="single-product woocommerce"'), null],
    [page(`<p class="price">£40.00 ex VAT</p>${BUY}`), false],
    [page(`<p class="price">£48.00 inc VAT</p><p>£40.00 ex VAT</p>${BUY}`), true],
    [german('<p>inkl. MwSt., zzgl. 4,90 € Versand. Versandkostenfrei ab 50 €</p>'), true],
    [saying(''), null],
  ],
  quantity: [
    [named('Tea lights, pack of 24'), 24],
    [named('Iced tea 6 x 330 ml'), 6],
    [named('Tea tray 20 x 30 cm'), null],
    [named('Rack for 6 pieces'), null],
  ],
  shipping: [
    [saying('<p>Shipping: $4.95</p>'), '4.95'],
    [saying('<p>Free shipping</p>'), '0.00'],
    [saying('<div><p>$9.00</p><p>Delivery express</p></div>'), null],
    [saying('<p>Free shipping on orders over $35</p>'), '0.00'],
    [saying('<p>Free shipping on orders over $50</p>'), null],
    [german('<p>inkl. MwSt., zzgl. 4,90 € Versand. Versandkostenfrei ab 50 €</p>'), '4.90'],
  ],
  couponPrice: [
    [saying('<p>$36.00 with code TEA10</p>'), '36.00'],
    [saying('<p>Members pay $36.00</p>'), null],
    [saying('<p>10% off your first order with code HELLO</p>'), null],
  ],
  brand: [
    [saying(product(offer(40), { brand: { '@type': 'Brand', name: 'Norvik' } })), 'Norvik'],
    [german('<table><tr><th>Marke</th><td>Norvik</td></tr></table>'), 'Norvik'],
    [saying('<p>Brand: N/A</p>'), null],
    [saying(product(offer(40), { brand: 'Pot &amp;amp; Pan' })), 'Pot & Pan'],
    [saying(product(offer(40), { brand: '5120' })), null],
  ],
  model: [
    [saying(product(offer(40), { mpn: 'NV-T17' })), 'NV-T17'],
    [saying('<p>Model number: NV-T17</p>'), 'NV-T17'],
    [saying('<p>Our model wears size M</p>'), null],
  ],
  seller: [
    [saying('<p>Sold by Potter Ltd and fulfilled by Shop</p>'), 'Potter Ltd'],
    [saying('', { after: `<h2>Related</h2>${tiles('$5.00 Sold by Other', '$6.00')}` }), null],
  ],
  regularPrice: [
    [saying('<p>RRP $55.00</p>'), '55.00'],
    [saying('<p>With a tray $55.00</p>'), null],
  ],
};

describe.each(Object.entries(CASES))('%s', (field, cases) => {
  test.each(cases.map(([html, due]) => [due, html]))('is %s (%#)', (due, html) => {
    const { offer, explanation } = read(html);
    expect(offer[field]).toBe(due);
    const chosen = explanation.fields.filter((one) => one.field === field && one.verdict === 'chosen');
    expect(chosen).toEqual(
      due === null ? [] : [expect.objectContaining({ rule: expect.any(String), reason: expect.any(String) })],
    );
  });
});

describe('variants', () => {
  test('each has its own code, price and stock', () => {
    const markup = product([
      offer(40, { name: 'Small', sku: 'TL-S', gtin13: '4006381333931', availability: 'InStock' }),
      offer(62, { name: 'Large', sku: 'TL-L', availability: 'OutOfStock' }),
    ]);
    expect(read(saying(markup)).offer.variants).toEqual([
      { name: 'Small', sku: 'TL-S', gtin: '4006381333931', price: '40.00', availability: 'InStock' },
      { name: 'Large', sku: 'TL-L', gtin: null, price: '62.00', availability: 'OutOfStock' },
    ]);
  });

  test('an offer that is declared twice is none', () => {
    expect(read(saying(product([offer(40, { url: SHOP_URL }), offer(40)]))).offer.variants).toEqual([]);
  });
});

describe('sellers', () => {
  const own = `${PRICE}<p>Sold by Potter</p>${BUY}`;

  test("under a heading follow the page's own", () => {
    const after =
      '<div><h2>Other sellers</h2><div><b>Clay Co</b> <span>Used</span> <span>$31.00</span> <span>+ $4.00 shipping</span></div></div>';
    expect(read(page(own, { after })).offer).toMatchObject({
      price: '40.00',
      doubts: [],
      sellers: [
        { name: 'Potter', price: '40.00' },
        { name: 'Clay Co', price: '31.00', shipping: '4.00', condition: 'used' },
      ],
    });
  });

  test.each(['$31.00', 'for $31', 'USD 31.00', '31.00 $', '1,031.00 USD'])(
    'have no price in their name: %s',
    (price) => {
      const after = `<div><h2>Other sellers</h2><p>Sold by Clay 24 Ltd <b>${price}</b></p></div>`;
      expect(read(page(own, { after })).offer.sellers.map(({ name }) => name)).toEqual([
        'Potter',
        'Clay 24 Ltd',
      ]);
    },
  );

  test('are not a lowest price of used and new offers', () => {
    const amount =
      '<span><span>USD5.40</span><span aria-hidden="true"><span>USD</span><span>5.40</span></span></span>';
    const after = `<div><h2>Other sellers</h2><a><span>New &amp; Used (171) from</span> ${amount}</a></div>`;
    expect(read(page(own, { after })).offer.sellers).toEqual([]);
  });

  test('in a table with a column of sellers', () => {
    const after = `<table><tr><th>Seller</th><th>Price</th></tr><tr><td>Potter</td><td>$40.00</td></tr><tr><td>Clay Co</td><td>$43.00</td></tr></table>`;
    expect(read(page(own, { after })).offer).toMatchObject({
      price: '40.00',
      doubts: [],
      sellers: [
        { name: 'Potter', price: '40.00' },
        { name: 'Clay Co', price: '43.00' },
      ],
    });
  });
});
