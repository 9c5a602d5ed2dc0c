import { listen, productPage } from './shop.js';

const paged = (all, query, size: string) => {
  const [page, count] = [Number(query.get('page')), Number(query.get(size))];
  return all.slice(count * (page - 1), count * page);
};

const CATALOGUES = {
  shopify: (goods, { pathname, searchParams }) =>
    pathname === '/products.json' &&
    JSON.stringify({
      products: paged(goods, searchParams, 'limit').map(({ handle, listed }) => ({
        ...{ handle, title: `Cake ${handle}` },
        variants: [{ id: handle, price: listed, available: true }],
      })),
    }),

  woocommerce: (goods, { origin, pathname, searchParams }) =>
    pathname === '/wp-json/wc/store/v1/products' &&
    JSON.stringify(
      paged(goods, searchParams, 'per_page').map(({ handle, listed }) => ({
        ...{ id: handle, name: `Cake ${handle}`, permalink: `${origin}/products/${handle}` },
        prices: { price: listed.replace('.', ''), currency_code: 'USD' },
      })),
    ),

  sitemap(goods, { origin, pathname }) {
    const entry = ({ handle, lastmod }) =>
      `<url><loc>${origin}/products/${handle}</loc><lastmod>${lastmod}</lastmod></url>`;
    return pathname === '/sitemap.xml' && `<urlset>${goods.map(entry).join('')}</urlset>`;
  },
};

/** A shop of many goods with one catalogue. A good's page shows its `price`, and the catalogue its `listed` one. */
export async function startLargeShop(platform: keyof typeof CATALOGUES, count: number) {
  const goods = Array.from({ length: count }, (_, at) => ({
    ...{ handle: `p${at}`, price: '20.00', listed: '20.00', lastmod: '2026-01-01' },
  }));
  const shop = { goods, robots: '', requests: [] as { url: string; atMs: number; headers: object }[] };
  const server = await listen(({ url = '', headers }, response) => {
    if (url === '/robots.txt') return void response.end(shop.robots);
    shop.requests.push({ url, atMs: performance.now(), headers });
    const [, old, at] = /\/(?:products|(old))\/p(\d+)/.exec(url) ?? [];
    if (old) return void response.writeHead(301, { location: `/products/p${at}` }).end();
    const good = goods[at];
    const body = good
      ? productPage(good.price, { title: `Cake ${good.handle}`, sku: good.handle })
      : CATALOGUES[platform](goods, new URL(url, server.origin));
    response.writeHead(body ? 200 : 404, good && { 'content-type': 'text/html' }).end(body || '');
  });
  return Object.assign(shop, server, {
    urlOf: (at: number) => `${server.origin}/products/p${at}`,
    reprice: (at: number, price: string) =>
      Object.assign(goods[at], { price, listed: price, lastmod: new Date().toISOString() }),
  });
}
