import { describe, expect, test } from 'vitest';
import { BUY, jsonLd, offer, page, product, read, SHOP_URL } from './pages.js';

const name = 'Teapot Luna';
const json = (data, attributes = '') =>
  `<script type="application/json" ${attributes}>${JSON.stringify(data)}</script>`;
const specification = (price, more = {}) => ({
  '@type': 'UnitPriceSpecification',
  price,
  priceCurrency: 'USD',
  ...more,
});
const flight = (text) => `<script>self.__next_f.push([1,${JSON.stringify(text)}])</script>`;

describe('a price that only the markup has', () => {
  test.each(
    Object.entries({
      'JSON-LD joined by @id': jsonLd({
        '@graph': [{ '@type': 'Product', name, offers: { '@id': '#o' } }, offer('40.50', { '@id': '#o' })],
      }),
      'JSON-LD under mainEntity': jsonLd({
        '@type': 'ItemPage',
        mainEntity: { '@type': 'Product', name, offers: offer('40,50') },
      }),
      'JSON-LD with a sign in the price': product(offer('$40.50')),
      'JSON-LD with list and member prices': product({
        '@type': 'Offer',
        priceSpecification: [
          specification(60, { priceType: 'https://schema.org/StrikethroughPrice' }),
          specification(35, { validForMemberTier: { '@id': '#gold' } }),
          specification(40.5),
        ],
      }),
      'JSON-LD with a shipping rate': product(
        offer(40.5, { shippingDetails: { shippingRate: { value: 5, currency: 'USD' } } }),
      ),
      'JSON-LD with a related product first':
        jsonLd({ '@type': 'Product', name: 'Copper kettle', offers: offer(9) }) + product(offer(40.5)),
      'JSON-LD with a comment, single quotes and a trailing comma': `<script type="application/ld+json">{/* seo */ '@type':'Product','name':'${name}',"offers":{"price":"40.50",},}</script>`,
      'JSON-LD with a bare quote': `<script type="application/ld+json">{"@type":"Product","name":"${name}","description":"A 6" pot, "fine" work","offers":{"@type":"Offer","price":"40.50"}}</script>`,
      'two objects in one JSON-LD script': `<script type="application/ld+json">{"@type":"WebSite"}{"@type":"Product","name":"${name}","offers":{"price":40.5}}</script>`,
      'an AggregateOffer of one price': product({
        '@type': 'AggregateOffer',
        lowPrice: 40.5,
        highPrice: 40.5,
      }),
      'an AggregateOffer of variants': product({ '@type': 'AggregateOffer', lowPrice: 40.5, highPrice: 60 }),
      microdata:
        '<div itemscope itemtype="http://schema.org/Product"><div itemprop="offers" itemscope itemtype="http://schema.org/Offer"><meta itemprop="price" content="40.50"></div></div>',
      RDFa: '<div vocab="https://schema.org/" typeof="Product"><div property="offers" typeof="Offer"><span property="price" content="40.50"></span></div></div>',
      OpenGraph:
        '<meta property="product:price:amount" content="60"><meta property="product:sale_price:amount" content="40.50">',
      'a Twitter card':
        '<meta name="twitter:label1" content="Price"><meta name="twitter:data1" content="$40.50">',
      'Next.js data': json(
        {
          props: {
            pageProps: {
              related: [{ name: 'Teapot Lunar', price: 9.5 }],
              product: { name, price: { current: { value: 40.5 }, was: { value: 60 } } },
            },
          },
        },
        'id="__NEXT_DATA__"',
      ),
      'a Next.js stream':
        flight('1:I["x"]\n5:["$","div",null,{"product":{"title":"Teapot Lu') +
        flight('na","price":{"amount":"40.50","currencyCode":"USD"}}}]\n'),
      'Nuxt 3 data': json(
        [['Reactive', 1], { product: 2 }, { name: 3, price: 4 }, name, 40.5],
        'id="__NUXT_DATA__"',
      ),
      'Nuxt 2 data': `<script>window.__NUXT__=(function(a,b,c){return {layout:c,data:[{product:{name:a,price:b,old:void 0}}]}}("${name}",40.5,"default"));</script>`,
      'an Apollo cache': `<script>window.__APOLLO_STATE__=${JSON.stringify({ 'Product:1': { name, price: { __ref: 'Money:1' } }, 'Money:1': { centAmount: 4050, fractionDigits: 2 } })}</script>`,
      'state in a string': `<script>window.state = JSON.parse(${JSON.stringify(JSON.stringify({ item: { name, priceInCents: 4050 } }))});</script>`,
      'a data layer': `<script>dataLayer.push({event: 'view_item', ecommerce: {currency: 'USD', items: [{item_name: '${name}', price: 40.5}]}});</script>`,
      'VTEX state': json({
        productName: name,
        items: [{ itemId: '1', sellers: [{ commertialOffer: { ListPrice: 60, Price: 40.5 } }] }],
      }),
      'Wix state': json({ catalog: { product: { name, price: 60, discountedPrice: 40.5 } } }),
      'state in an attribute': `<div data-page='${JSON.stringify({ props: { product: { name, sale_price: '40.50', price: '60.00' } } })}'></div>`,
      'a price attribute': '<span data-price-amount="40.50"></span>',
      "Shopify's analytics":
        '<script>window.ShopifyAnalytics = {}; var meta = {"product":{"variants":[{"id":1,"price":4050}]}};</script>',
      "a Shopify theme's variable": `<script>window.product = ${JSON.stringify({ title: name, handle: 'teapot', price: 4050, variants: [{ id: 1, price: 4050, compare_at_price: null }] })};</script>`,
      PrestaShop: `<div id="product-details" data-product='{"name":"${name}","price_amount":40.5}'></div>`,
      Squarespace:
        '<script>Static.SQUARESPACE_CONTEXT = {"product":{"variants":[{"onSale":false,"price":{"decimalValue":"40.50"},"salePrice":{"decimalValue":"9.00"}}]}};</script>',
    }),
  )('%s', (_, markup) => {
    expect(read(page(markup + BUY)).offer.price).toBe('40.50');
  });

  test.each(
    Object.entries({
      "another product's state": json({ product: { name: 'Copper kettle', price: 9.5 } }),
      'a whole number that may count cents': json({ product: { name, price: 4050 } }),
      'an offer only for members': product(offer(30, { validForMemberTier: 'gold' })),
    }),
  )('is not taken from %s', (_, markup) => {
    expect(read(page(markup + BUY)).offer.price).toBeNull();
  });
});

describe('a JSON response', () => {
  test.each([
    [{ '@type': 'Product', name, offers: offer(40.5) }, '40.50'],
    [{ data: { product: { title: name, price: { amount: '40.50', currency: 'USD' } } } }, '40.50'],
    [{ sku: 'T1', price: 40.5, currency: 'USD' }, '40.50'],
    [
      {
        name,
        prices: { price: '4050', regular_price: '6000', currency_code: 'USD', currency_minor_unit: 2 },
      },
      '40.50',
    ],
    [{ title: name, handle: 'teapot', variants: [{ id: 1, price: 4050, compare_at_price: null }] }, '40.50'],
    [
      [
        { name, price: 40.5 },
        { name: 'Cup', price: 5 },
      ],
      null,
    ],
    [{ error: 'unknown' }, null],
  ])('%j', (body, price) => {
    expect(read(JSON.stringify(body)).offer.price).toBe(price);
  });
});

describe('variants', () => {
  const group = jsonLd({
    '@type': 'ProductGroup',
    name,
    hasVariant: [
      { '@type': 'Product', sku: 'T-S', size: 'Small', offers: offer(30, { url: `${SHOP_URL}?v=11` }) },
      { '@type': 'Product', sku: 'T-L', size: 'Large', offers: offer(50, { url: `${SHOP_URL}?v=12` }) },
    ],
  });
  const shopify = json({
    title: name,
    handle: 'teapot',
    variants: [
      { id: 11, price: 3000, compare_at_price: null },
      { id: 12, price: 5000, compare_at_price: null },
    ],
  });
  const woo = `<form data-product_variations='${JSON.stringify([
    { attributes: { attribute_size: 'small' }, display_price: 30 },
    { attributes: { attribute_size: 'large' }, display_price: 50 },
  ])}'></form>`;
  const magento = `<script type="text/x-magento-init">${JSON.stringify({
    '#product_addtocart_form': {
      configurable: {
        spConfig: {
          attributes: {
            93: {
              options: [
                { id: '5', products: ['1'] },
                { id: '6', products: ['2'] },
              ],
            },
          },
          optionPrices: { 1: { finalPrice: { amount: 30 } }, 2: { finalPrice: { amount: 50 } } },
        },
      },
    },
  })}</script>`;
  const state = json({
    product: {
      name,
      variants: [
        { id: 'a1', price: 30 },
        { id: 'b2', price: 50 },
      ],
    },
  });

  test.each([
    ['?v=12', '50.00', group],
    ['?size=large', '50.00', group],
    ['#T-L', '50.00', group],
    ['?utm_content=large', '30.00', group],
    ['', '30.00', group],
    ['?variant=12', '50.00', shopify],
    ['?attribute_size=large', '50.00', woo],
    ['#93=6', '50.00', magento],
    ['?sku=b2', '50.00', state],
    [
      '?size=l',
      '50.00',
      '<select name="size"><option value="s" selected>S – $30.00</option><option value="l">L – $50.00</option></select>',
    ],
    [
      '?size=l',
      '50.00',
      '<select name="size"><option value="s" data-price="30.00">S</option><option value="l" data-price="50.00">L</option></select>',
    ],
    [
      '?size=l',
      null,
      '<select name="size"><option value="s">S</option><option value="l">L</option></select>',
    ],
  ])('%s costs %s (%#)', (suffix, price, markup) => {
    expect(read(page(`<p class="price">$30.00</p>${markup}${BUY}`), SHOP_URL + suffix).offer.price).toBe(
      price,
    );
  });

  test('without one in the URL, the selected one counts', () => {
    const picker = '<select><option>Small</option><option selected>Large</option></select>';
    expect(read(page(group + picker + BUY)).offer).toMatchObject({ price: '50.00', sku: 'T-L' });
  });

  test('a range gives way to the selected one', () => {
    const picker = '<select><option>Small</option><option selected>Large</option></select>';
    expect(read(page(`<p class="price">$30.00 – $50.00</p>${group}${picker}${BUY}`)).offer.price).toBe(
      '50.00',
    );
  });
});
