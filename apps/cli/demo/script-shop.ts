import { randomUUID } from 'node:crypto';
import { serveOnLoopback } from './loopback.js';

const SHELL = `<!doctype html><html lang="en-US"><head><title>Trail Supply</title></head><body><main></main>
<script type="module">
const { name, cents } = await (await fetch('/api/products/301')).json();
document.querySelector('main').innerHTML =
  '<h1>' + name + '</h1><p class="price">$' + (cents / 100).toFixed(2) + '</p><button>Add to cart</button>';
</script></body></html>`;

/** A shop whose page is empty until its script has fetched the product. Returns that page's URL. */
export async function openScriptShop(): Promise<string> {
  const origin = await serveOnLoopback(({ url }, response) => {
    const product = { name: 'Trekking stove', cents: 7450, requestId: randomUUID() };
    if (url === '/p/301') response.writeHead(200, { 'content-type': 'text/html' }).end(SHELL);
    else if (url === '/api/products/301')
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(product));
    else response.writeHead(404).end();
  });
  return `${origin}/p/301`;
}
