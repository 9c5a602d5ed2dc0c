import { productPage, startShop } from '../support/shop.js';

const PAGES_OF_A_SHOP = 10;

/** Three falls, then a rise. No price comes twice, so a price names its step. */
function priceAt(step: number): string {
  return ((900_000 - 100 * step + (step % 4 === 3 ? 250 : 0)) / 100).toFixed(2);
}

const MISBEHAVIOURS = {
  hang: () => null,
  drip(response) {
    response.writeHead(200, { 'content-type': 'text/html' });
    const dripping = setInterval(() => response.write(' '), 100);
    response.on('close', () => clearInterval(dripping));
  },
  reset(response, html) {
    response.writeHead(200, { 'content-type': 'text/html', 'content-length': html.length + 1 });
    response.write(html, () => response.socket?.resetAndDestroy());
  },
};

export const SHOP_FAULTS = Object.keys(MISBEHAVIOURS);

/** What a page may answer to a single request. No two glitches show the same, so none confirms another. */
const GLITCHES = {
  'a wrong price': (response, count) =>
    response.end(productPage(`${10 + (count % 7) * 500}.${10 + (count % 89)}`)),
  'another product': (response, count) => response.end(productPage('19.00', { sku: `OTHER-${count}` })),
  404: (response) => response.writeHead(404).end(),
};

export const SHOP_GLITCHES = Object.keys(GLITCHES);

/** Shops whose pages each follow a script of prices, and note the prices that they have served whole. */
export async function startMarket(pageCount: number) {
  const shops = [];
  const pages = [];
  while (pages.length < pageCount) {
    if (pages.length % PAGES_OF_A_SHOP === 0)
      shops.push({ ...(await startShop()), fault: null, glitches: new Map() });
    const shop = shops.at(-1);
    const path = `/p/${pages.length}`;
    const page = {
      url: `${shop.origin}${path}`,
      step: 0,
      served: [],
      glitches: 0,
      price: () => priceAt(page.step),
    };
    shop.pages[path] = (_, response) => {
      const html = productPage(page.price());
      if (shop.fault) return MISBEHAVIOURS[shop.fault](response, html);
      const glitch = shop.glitches.get(path);
      if (shop.glitches.delete(path)) return GLITCHES[glitch](response, ++page.glitches);
      if (page.served.at(-1) !== page.price()) page.served.push(page.price());
      response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    };
    pages.push(page);
  }
  return {
    shops,
    pages,
    close() {
      for (const shop of shops) shop.close();
    },
  };
}
