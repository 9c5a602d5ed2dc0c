// Writes a dump of today's schema, with the API's replies for it. Run it once for each schema version,
// and never change a dump: npx tsx --conditions=source test/dumps/write.ts
import { writeFileSync } from 'node:fs';
import { clientOf } from '../support/client.js';
import { dumpOf } from '../support/dump.js';
import { startPublishingShop } from '../support/publishing-shops.js';
import { startReceiver } from '../support/receiver.js';
import { withRig } from '../support/rig.js';
import { CATALOGUE, DESIGNS, startSearchableShop } from '../support/searchable-shops.js';
import { sheetsOf } from '../support/sheets.js';
import { productPage, startShop } from '../support/shop.js';
import { until } from '../support/until.js';

await withRig({ PRICEWATCH_SHOP_RATE: '100' }, async (rig) => {
  const [serve] = await rig.start('serve');
  const api = clientOf(serve.url);
  const shop = await startShop({ '/cake': productPage('125.00') });
  const [receiver, gone] = await Promise.all([startReceiver(), startReceiver()]);
  gone.answer = (response) => void response.writeHead(410).end();

  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    cron: '0 9 1 1 *',
    timezone: 'Europe/Warsaw',
    currency: 'USD',
    alert: { dropPercent: 5 },
    comparison: { vatPercent: 8, rates: { GBP: '1.3' }, shops: [{ shop: 'a.example', shipping: '5' }] },
    webhooks: [{ url: receiver.url }, { url: gone.url, format: 'slack' }],
    watches: [
      { url: `${shop.origin}/cake`, label: 'Żółty' },
      { url: `${shop.origin}/gone`, alert: { below: '5' } },
    ],
  });
  const [{ id: watchId }, { id: webhookId, secret }] = [list.watches[0], list.webhooks[0]];
  for (const { id } of list.watches) await api.watchWhen(id, ({ status }) => status !== 'pending');
  const product = await api.post(`/v1/watchlists/${list.id}/products`, {
    sku: 'LC-1',
    name: 'Cake',
    price: '110',
    size: 1,
  });
  await api.patch(`/v1/watches/${watchId}`, { productId: product.id });
  await api.post(`/v1/watchlists/${list.id}/digests`, {
    cron: '0 9 1 1 *',
    webhookId: list.webhooks[1].id,
    paused: true,
  });
  shop.pages['/cake'] = productPage('99.00');
  await api.checkNow(watchId);
  await until(
    'the deliveries',
    async () =>
      (await api.all('/v1/events'))[0]?.deliveries.filter(({ status }) => status !== 'pending').length === 2,
  );
  const shopPath = `shops/${new URL(shop.origin).host}`;
  await api.put(`/v1/watches/${watchId}/example`, { price: '99.00', scope: 'shop' });
  await api.put(`/v1/watches/${watchId}/example`, { price: '99.00' });
  const rival = await startSearchableShop(DESIGNS.boxes);
  const [{ name, brand }] = CATALOGUE;
  await api.post(`/v1/watchlists/${list.id}/products`, { sku: 'R-1', name, brand });
  const discovery = await api.post(`/v1/watchlists/${list.id}/discoveries`, {
    kind: 'match',
    shops: [rival.origin],
  });
  await until(
    'the discovery',
    async () => (await api.get(`/v1/discoveries/${discovery.id}`)).status === 'done',
  );
  shop.pages['/feed'] = 'sku,price\nF-1,5\n';
  const publisher = await startPublishingShop('shopify');
  const feed = await api.post(`/v1/watchlists/${list.id}/feeds`, {
    url: `${shop.origin}/feed`,
    cron: '0 9 1 1 *',
  });
  const range = await api.post(`/v1/watchlists/${list.id}/assortments`, {
    url: publisher.url,
    cron: '0 9 1 1 *',
  });
  for (const path of [`/v1/feeds/${feed.id}`, `/v1/assortments/${range.id}`]) {
    await until(path, async () => (await api.get(path)).lastRun);
    await api.patch(path, { paused: true });
  }
  await sheetsOf({ api, url: serve.url }).load(list.id, `date,url,price\n2020-01-02,${shop.origin}/gone,120`);
  await api.patch(`/v1/products/${product.id}`, { map: '100' });
  await api.put(`/v1/watchlists/${list.id}/pricing`, { rules: [{ name: 'Level', follow: 'cheapest' }] });
  const first = (path, has) =>
    until(path, async () => (await api.all(`/v1/watchlists/${list.id}/${path}`)).find(has));
  const { id: suggestionId } = await first('suggestions', Boolean);
  await api.post(`/v1/watchlists/${list.id}/suggestions/decisions`, { reject: [suggestionId] });
  await first('reports/violations', ({ evidence }) => evidence);
  const { token } = await api.post('/v1/tokens', { name: 'Reports', role: 'read' });
  await api.post('/v1/tokens', {
    name: 'Cakes',
    role: 'editor',
    watchlistIds: [list.id],
    expiresAt: '2100-01-01T00:00:00Z',
  });
  await api.post('/v1/people', { email: 'pricing@example.com', role: 'editor' });
  await api.patch(`/v1/watchlists/${list.id}`, { paused: true });
  for (const { id } of list.watches) await api.watchWhen(id, ({ dueAt }) => dueAt === null);

  const replies = {};
  for (const path of [
    'watchlists',
    `watchlists/${list.id}/watches`,
    `watches/${watchId}/history`,
    `watchlists/${list.id}/digests`,
    `products/${product.id}/history`,
    'events',
    `webhooks/${webhookId}/deliveries`,
    'tokens',
    'people',
    'audit',
    `feeds/${feed.id}`,
    `assortments/${range.id}`,
    `assortments/${range.id}/items`,
    `${shopPath}/profile`,
    `watchlists/${list.id}/proposals`,
    `watchlists/${list.id}/suggestions?status=rejected`,
    `watchlists/${list.id}/reports/violations`,
  ])
    replies[`/v1/${path}`] = await api.get(`/v1/${path}`);
  await serve.stop();

  const collections = await dumpOf(rig.settings.MONGODB_URL);
  const { version } = collections.meta.documents.find(({ _id }) => _id === 'schema');
  const dump = { watchId, webhookId, secret, token, replies, collections };
  writeFileSync(new URL(`schema-${version}.json`, import.meta.url), JSON.stringify(dump, null, 2), {
    flag: 'wx',
  });
});
process.exit();
