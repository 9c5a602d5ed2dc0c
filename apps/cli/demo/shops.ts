import { randomUUID } from 'node:crypto';

export interface DemoShop {
  name: string;
  path: string;
  /** In cents. */
  regular: number;
  page(cents: number): string;
}

const format = (locale: string, currency: string, cents: number) =>
  new Intl.NumberFormat(locale, { style: 'currency', currency }).format(cents / 100);

/** Like real pages, these differ at every request, though not in anything that matters. */
const layout = (lang: string, title: string, head: string, body: string) => `<!doctype html>
<html lang="${lang}"><head><meta charset="utf-8"><title>${title}</title>
<meta name="csrf-token" content="${randomUUID()}">${head}</head><body>${body}</body></html>`;

function bakery(cents: number): string {
  const offers = {
    '@type': 'Offer',
    price: (cents / 100).toFixed(2),
    priceCurrency: 'USD',
    availability: 'https://schema.org/InStock',
  };
  const product = {
    '@context': 'https://schema.org',
    '@type': 'Product',
    name: 'Lemon cake',
    sku: 'LC-1',
    offers,
  };
  const former = cents < 4500 ? `<del>${format('en-US', 'USD', 4500)}</del> ` : '';
  return layout(
    'en-US',
    'Lemon cake | Corner Bakery',
    `<script type="application/ld+json">${JSON.stringify(product)}</script>`,
    `<header>Free shipping over $60.00</header>
<main><h1>Lemon cake</h1><p class="price">${former}<span>${format('en-US', 'USD', cents)}</span></p>
<button>Add to cart</button></main>`,
  );
}

function kitchenware(cents: number): string {
  return layout(
    'de-DE',
    'Wasserkocher Nord 1,7 l',
    '',
    `<main itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Wasserkocher Nord 1,7 l</h1>
<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
<meta itemprop="price" content="${(cents / 100).toFixed(2)}"><meta itemprop="priceCurrency" content="EUR">
<strong>${format('de-DE', 'EUR', cents)}</strong> <small>zzgl. 4,95 € Versand</small></div>
<button>In den Warenkorb</button></main>`,
  );
}

function cycles(cents: number): string {
  return layout(
    'en-GB',
    'Touring bike',
    '',
    `<div class="basket">Basket: £0.00</div>
<div class="product"><h1>Touring bike</h1><div class="amount">${format('en-GB', 'GBP', cents)}</div>
<p>or £54.13 per month</p><p>In stock</p><button>Add to basket</button></div>
<aside><h2>You may also like</h2><a href="/pump">Track pump £29.00</a></aside>`,
  );
}

/** Three ways to show a price: JSON-LD, microdata, and no structured data at all. */
export const DEMO_SHOPS: DemoShop[] = [
  { name: 'Corner Bakery', path: '/cakes/lemon', regular: 4500, page: bakery },
  { name: 'Küchenhaus', path: '/p/wasserkocher-nord', regular: 5990, page: kitchenware },
  { name: 'Dale Cycles', path: '/bikes/touring', regular: 129_900, page: cycles },
];
