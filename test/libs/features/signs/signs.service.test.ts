import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { useInstallation } from '../../../support/installation.js';
import { startLargeShop } from '../../../support/large-shop.js';
import { listMaker } from '../../../support/new-list.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;

async function watching(platform, count, settings, urlOf = (shop, at) => shop.urlOf(at)) {
  const shop = await startLargeShop(platform, count);
  const at = `/v1/shops/${encodeURIComponent(new URL(shop.origin).host)}`;
  if (settings.profile) await api.put(`${at}/profile`, settings.profile);
  shop.robots = settings.robots ?? '';
  const list = await api.post('/v1/watchlists', {
    ...{ name: platform, every: settings.every, currency: 'USD' },
    watches: shop.goods.map((_, n) => ({ url: urlOf(shop, n) })),
  });
  onTestFinished(() => api.delete(`/v1/watchlists/${list.id}`).then(shop.close));
  const loadWhen = (state) =>
    until(`signs to be ${state}`, async () => {
      const { load } = await api.get(at);
      return load?.signs?.state === state && load;
    });
  const watchOf = (n) => list.watches.find(({ url }) => url === urlOf(shop, n));
  return { shop, list, loadWhen, watchOf };
}

test('a shop that cannot keep up is swept unasked, and a changed page goes ahead of its line', async () => {
  const profile = { rate: 5, headers: [{ name: 'accept-language', value: 'de' }] };
  const { shop, list, loadWhen, watchOf } = await watching('shopify', 1000, { every: '3m', profile });
  const [dropped, liedAbout] = [watchOf(998), watchOf(999)];
  const { path } = await listMaker(api)({ currency: 'USD' });
  const product = await api.post(`${path}/products`, { sku: 'C', name: 'Cake p997', price: '20.00' });
  const rival = await api.post(`${path}/watches`, { url: shop.urlOf(997), productId: product.id });
  await Promise.all([dropped, liedAbout, rival].map(({ id }) => api.checkNow(id)));
  const load = await loadWhen('working');
  expect(load.signs).toMatchObject({ sources: ['shopify'], pages: 1000, requests: 4, everySeconds: 75 });
  expect(load.longestWaitSeconds).toBe(405);
  expect(shop.requests.find(({ url }) => url.includes('.json')).headers['accept-language']).toBe('de');

  await until('the position', async () => (await api.get(`/v1/products/${product.id}`)).position.cheapest);
  shop.reprice(998, '15.00');
  shop.goods[999].listed = '1.00';
  // Both are then overdue, behind all the others.
  installation.skip(601_000);
  await api.watchWhen(dropped.id, ({ unconfirmed }) => unconfirmed);
  installation.skip(61_000);
  await api.watchWhen(dropped.id, ({ latest }) => latest.price === '15.00');
  const events = await api.all(`/v1/events?watchlistId=${list.id}&type=price.dropped`);
  expect(events.map(({ data }) => data.price)).toEqual(['15.00']);
  expect(shop.requests.filter(({ url }) => url.endsWith('/p999')).length).toBeGreaterThan(1);
  expect(await api.get(`/v1/watches/${liedAbout.id}`)).toMatchObject({
    latest: { price: '20.00' },
    unconfirmed: null,
  });
  expect(shop.requests.length).toBeLessThan(500);

  const mongodb = new MongoClient(installation.settings.MONGODB_URL);
  onTestFinished(() => mongodb.close());
  expect(await mongodb.db().collection('watches').distinct('_id', { isContender: true })).toEqual([rival.id]);
});

test("a range is swept as often as its watches are due, through their redirects, and set aside if it's noise", async () => {
  const moved = (shop, n) => (n === 0 ? `${shop.origin}/old/p0` : shop.urlOf(n));
  const { shop, list, loadWhen, watchOf } = await watching('sitemap', 20, { every: '1h' }, moved);
  await api.watchWhen(watchOf(0).id, ({ latest }) => latest);
  await api.post(`/v1/watchlists/${list.id}/assortments`, {
    url: `${shop.origin}/sitemap.xml`,
    every: '300d',
  });
  const { signs } = await loadWhen('working');
  expect(signs).toMatchObject({ sources: ['sitemap'], pages: 20, requests: 1, everySeconds: 3600 });

  for (const lastmod of ['2026-02-01', '2026-02-02']) {
    const { sweptAt } = (await loadWhen('working')).signs;
    for (const good of shop.goods) good.lastmod = lastmod;
    installation.skip(3_601_000);
    await until('a sweep', async () =>
      (await api.all('/v1/shops')).some((one) => one.signs?.sweptAt > sweptAt),
    );
  }
  expect((await loadWhen('noisy')).signs.lastSignAt).toBeNull();
});

test('a catalogue that robots.txt forbids is not requested', async () => {
  const robots = 'User-agent: *\nDisallow: /products.json';
  const { shop, loadWhen } = await watching('shopify', 30, { every: '1s', profile: { rate: 10 }, robots });
  expect((await loadWhen('none')).longestWaitSeconds).toBe(6);
  expect(shop.requests.filter(({ url }) => url.includes('products.json'))).toEqual([]);
});
