import type { RequestListener } from 'node:http';
import { CATALOGUE, DAYS, type Good } from './catalogue.js';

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

function productPage({ good, shelf }: Stocked): string {
  const { price, isInStock } = shelf.on(DAYS);
  const [amount, former, lower] = [0, 20, -8].map(
    (more) => `${(Number(price) + more).toFixed(2)} ${shelf.currency}`,
  );
  const prices = shelf.isUnclear
    ? `<p class="price"><span class="a">${amount}</span> <span class="b">${lower}</span></p>`
    : `<p>RRP <s>${former}</s></p><p class="price">${amount}</p>`;
  return layout(
    good.fields.name,
    `${prices}
${isInStock ? '<button>Add to cart</button>' : '<p>Sold out</p>'}`,
  );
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
export const serveToday: RequestListener = ({ url = '', headers }, response) => {
  const [path, query] = url.split('?');
  const stock = CATALOGUE.flatMap((good) =>
    good.stocked.filter(({ host }) => headers.host?.startsWith(`${host}:`)).map((shelf) => ({ good, shelf })),
  );
  const send = (page: string) =>
    void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  if (path === '/') return send(layout('Welcome', ''));
  if (path === '/search') return send(resultsPage(stock, new URLSearchParams(query).get('q') ?? ''));
  const shown = stock.find(({ good }) => pathOf(good) === path);
  if (shown && !shown.shelf.trouble) return send(productPage(shown));
  response.writeHead(shown?.shelf.trouble === 'blocked' ? 403 : 404).end();
};
