import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function productPage(
  price: string,
  { title = 'Lemon cake', sku = 'LC-1', currency = 'USD', inStock = true } = {},
) {
  const availability = `https://schema.org/${inStock ? 'InStock' : 'OutOfStock'}`;
  const offers = { '@type': 'Offer', price, priceCurrency: currency, availability };
  return `<!doctype html><html lang="en"><head><title>${title}</title>
<meta name="csrf-token" content="${randomUUID()}">
<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: title, sku, offers })}</script>
</head><body><main><h1>${title}</h1><p class="price">${price} ${currency}</p>
${inStock ? '<button>Add to cart</button>' : '<p>Sold out</p>'}</main></body></html>`;
}

export const BOT_WALL = `<!doctype html><html><head><title>Just a moment...</title></head>
<body><h1>Verify you are human</h1><p>Enable JavaScript and cookies to continue. Plans from $5.00</p></body></html>`;

/** A shop whose pages are HTML, or handlers. It logs each request but those for robots.txt. */
export async function startShop(pages: Record<string, string | RequestListener> = {}) {
  const requests: { path: string; atMs: number; headers: object }[] = [];
  const server = await listen((request, response) => {
    const path = request.url ?? '';
    if (path !== '/robots.txt') requests.push({ path, atMs: performance.now(), headers: request.headers });
    const page = pages[path];
    if (typeof page === 'function') page(request, response);
    else response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  return { ...server, pages, requests };
}

/** Two amounts of which a style sheet may cross one out, and no markup. */
export const twinPage = (first: string, second: string, title = 'Lemon cake', head = '') =>
  `<!doctype html><html lang="en-US"><head><title>${title}</title>${head}</head><body><main><h1>${title}</h1>
<p class="price"><span class="a">$${first}</span> <span class="b">$${second}</span></p><button>Add to cart</button></main></body></html>`;
