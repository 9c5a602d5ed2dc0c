import { explainOffer } from '#reading/offer';

export const SHOP_URL = 'https://shop.example/p/teapot';
export const BUY = '<button>Add to cart</button>';

/** A small product page whose main block holds `block` under the title. */
export function page(
  block,
  { lang = 'en-US', head = '', before = '', after = '', name = 'Teapot Luna' } = {},
) {
  return `<!doctype html><html lang="${lang}"><head><title>${name} | Shop</title>${head}</head><body>${before}
<main><div><h1>${name}</h1>${block}</div>${after}</main></body></html>`;
}

export function jsonLd(data) {
  return `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
}

export function product(offers, more = {}) {
  return jsonLd({ '@type': 'Product', name: 'Teapot Luna', offers, ...more });
}

export function offer(price, more = {}) {
  return { '@type': 'Offer', price, priceCurrency: 'USD', ...more };
}

export function tiles(...prices) {
  const tile = (price, at) =>
    `<li><a href="/p/cup-${at}"><img src="/cup-${at}.jpg"></a><a href="/p/cup-${at}">Cup number ${at}</a> <span class="price">${price}</span></li>`;
  return `<ul>${prices.map(tile).join('')}</ul>`;
}

export function read(html, url = SHOP_URL, more = {}) {
  return explainOffer(html, { url, ...more });
}
