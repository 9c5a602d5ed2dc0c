import { randomInt, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { build } from 'vite';
import { listen } from '../shop.js';

export const FRAMEWORKS = ['react', 'vue', 'lit'];

const bundles = new Map<string, Promise<string>>();

async function bundle(framework: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    mode: 'production',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      lib: { entry: join(import.meta.dirname, `${framework}.js`), formats: ['iife'], name: 'shop' },
    },
  });
  return output[0].code;
}

export const json =
  (body: unknown, status = 200) =>
  (_, response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** A page that has only a script. */
export const shellOf = (code: string, body = '<main></main>') =>
  `<!doctype html><html lang="en-US"><head><title>Shop</title></head><body>${body}<script type="module">
const get = async (...args) => (await fetch(...args)).json();
const show = (price) => document.querySelector('main').innerHTML = '<h1>Kettle</h1><p class="price">$' + Number(price).toFixed(2) + '</p><button>Add to cart</button>';
${code}</script></body></html>`;

/** A shop whose pages, `/p/<name>-<id>`, are all one empty shell. Every answer has fresh tokens and counts. */
export async function startScriptShop(framework: string) {
  if (!bundles.has(framework)) bundles.set(framework, bundle(framework));
  const code = await bundles.get(framework);
  const products = new Map<
    string,
    { name: string; listCents: number; saleCents: number | null; inStock: boolean }
  >();
  const requests: string[] = [];

  function dataAt(path: string, id: string) {
    const { inStock, ...product } = products.get(id) ?? {};
    if (path.startsWith('/api/stock')) return { inStock, checkedAt: new Date().toISOString() };
    if (path.startsWith('/api/products'))
      return { product: { id, ...product }, requestId: randomUUID(), viewers: randomInt(1e9) };
    // One of them has the product's own price.
    return [product.listCents, randomInt(1000, 9000)].map((priceCents) => ({ name: 'Teapot', priceCents }));
  }

  const server = await listen((request, response) => {
    const path = request.url ?? '';
    if (path === '/robots.txt') return response.writeHead(404).end();
    requests.push(path);
    if (path.startsWith('/api/')) return json(dataAt(path, /\d+$/.exec(path)[0]))(request, response);
    if (path === '/app.js')
      return response
        .writeHead(200, {
          'content-type': 'text/javascript; charset=utf-8',
          'cache-control': 'max-age=31536000',
        })
        .end(code);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(
      `<!doctype html><html lang="en-US"><head><title>Shop</title><meta name="csrf-token" content="${randomUUID()}"></head>
<body><div id="app"></div><img src="/logo.png"><script src="/app.js"></script></body></html>`,
    );
  });

  return {
    ...server,
    requests,
    /** Adds a product. What is returned can be changed. */
    sell(id: number, name: string, listCents: number, more = {}) {
      const product = { name, listCents, saleCents: null, inStock: true, ...more };
      products.set(String(id), product);
      return Object.defineProperty(product, 'url', {
        value: `${server.origin}/p/${name.toLowerCase().replaceAll(' ', '-')}-${id}`,
      });
    },
  };
}
