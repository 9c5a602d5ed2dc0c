import type { RequestListener } from 'node:http';
import type { Offer } from '#reading/model';
import { CATALOGUE, DAYS, type Good } from './catalogue.js';
import { OUR_HOST, ourFeed, RANGE_HOST, theirRange } from './published.js';

interface Stocked {
  good: Good;
  shelf: Good['stocked'][number];
}

export const pathOf = ({ sku }: Good) => `/products/${sku.toLowerCase()}`;

const layout = (title: string, main: string) => `<!doctype html>
<html lang="en"><head><title>${title}</title></head><body>
<header>Free delivery over 50.00
<form action="/search" role="search"><input type="search" name="q"><button>Search</button></form></header>
<main><h1>${title}</h1>${main}</main></body></html>`;

/** What a page says beside its price, in words or in its markup. */
function aboutOffer(
  { gtin, variants = [], sellers = [], ...facts }: Partial<Offer>,
  name: string,
  price: string,
  currency: string,
): string {
  const offer = (fields: object) => ({
    '@type': 'Offer',
    priceCurrency: currency,
    availability: 'InStock',
    ...fields,
  });
  const offers = variants.length > 0 ? variants.map(offer) : offer({ price, gtin });
  const others = sellers
    .slice(1)
    .map((one) => `<li>Sold by ${one.name?.replace('&', '&amp;')} <b>${one.price} ${currency}</b></li>`);
  return [
    facts.taxIncluded === false && '<p>Price excl. VAT</p>',
    facts.shipping && `<p>plus ${facts.shipping} ${currency} shipping</p>`,
    facts.condition && `<p>Condition: ${facts.condition}</p>`,
    facts.couponPrice && `<p>${facts.couponPrice} ${currency} with code SAVE20</p>`,
    sellers[0] && `<p>Sold by ${sellers[0].name}</p>`,
    '<button>Add to cart</button>',
    sellers[0] && `<section><h2>Other sellers</h2><ul>${others.join('')}</ul></section>`,
    gtin &&
      `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name, offers })}</script>`,
  ]
    .filter(Boolean)
    .join('\n');
}

function productPage({ good, shelf }: Stocked): string {
  const { price, isInStock } = shelf.on(DAYS);
  const [amount, former, lower] = [0, 20, -8].map(
    (more) => `${(Number(price) + more).toFixed(2)} ${shelf.currency}`,
  );
  const prices = shelf.isUnclear
    ? `<p class="price"><span class="a">${amount}</span> <span class="b">${lower}</span></p>`
    : `<p>RRP <s>${former}</s></p><p class="price">${amount}</p>`;
  const title = shelf.twist?.title ?? good.fields.name;
  const about = aboutOffer(shelf.twist?.facts?.(price) ?? {}, title, price, shelf.currency);
  return layout(title, `${prices}\n${isInStock ? about : '<p>Sold out</p>'}`);
}

function resultsPage(stock: Stocked[], keywords: string): string {
  const words = keywords.toLowerCase().split(' ');
  const cards = stock
    .filter(
      ({ good, shelf }) =>
        !shelf.trouble && words.every((word) => good.fields.name.toLowerCase().includes(word)),
    )
    .map(
      ({ good, shelf }) =>
        `<li class="product"><h2><a href="${pathOf(good)}">${good.fields.name}</a></h2><p class="price">${shelf.on(DAYS).price} ${shelf.currency}</p></li>`,
    );
  return layout('Search results', cards.length > 0 ? `<ul>${cards.join('')}</ul>` : '<p>No results.</p>');
}

/** The made-up market's shops as they are today, told apart by their host names. */
export const serveToday =
  (repriced: Map<string, string>): RequestListener =>
  ({ url = '', headers }, response) => {
    const [path, query] = url.split('?');
    const stock = CATALOGUE.flatMap((good) =>
      good.stocked
        .filter(({ host }) => headers.host?.startsWith(`${host}:`))
        .map((shelf) => ({ good, shelf })),
    );
    const send = (page: string) =>
      void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    if (path === '/feed.tsv' && headers.host?.startsWith(OUR_HOST))
      return void response.end(ourFeed(repriced));
    if (path === '/products.json' && headers.host?.startsWith(RANGE_HOST))
      return void response.end(theirRange(Number(new URLSearchParams(query).get('page') ?? 1)));
    if (path === '/') return send(layout('Welcome', ''));
    if (path === '/search') return send(resultsPage(stock, new URLSearchParams(query).get('q') ?? ''));
    const shown = stock.find(({ good }) => pathOf(good) === path);
    if (shown && !shown.shelf.trouble) return send(productPage(shown));
    response.writeHead(shown?.shelf.trouble === 'blocked' ? 403 : 404).end();
  };
