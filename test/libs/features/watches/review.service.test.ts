import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { productPage, startShop, twinPage } from '../../../support/shop.js';

const installation = useInstallation();
const { api } = installation;

async function watched(pages, paths = Object.keys(pages)) {
  const shop = await startShop(pages);
  onTestFinished(shop.close);
  const list = await api.post('/v1/watchlists', {
    name: shop.origin,
    every: '300d',
    currency: 'USD',
    events: ['product.undercut'],
  });
  async function add(path, more = {}) {
    const { id } = await api.post(`/v1/watchlists/${list.id}/watches`, { url: shop.origin + path, ...more });
    return api.watchWhen(id, ({ status }) => status !== 'pending');
  }
  const watches = [];
  for (const path of paths) watches.push(await add(path));
  const events = async () =>
    (await api.all(`/v1/events?watchlistId=${list.id}`))
      .map(({ type, data }) => `${type} ${data.price}`)
      .sort();
  const waiting = async () =>
    (await api.all(`/v1/watchlists/${list.id}/watches?doubtful=true`)).map(({ id }) => id);
  return { shop, list, watches, add, events, waiting };
}
const confirm = (id, body) => api.request('POST', `/v1/watches/${id}/confirm`, body);

test('a doubtful drop asks once, is told when confirmed, and the doubt does not return', async () => {
  const { shop, watches, events, waiting } = await watched({ '/a': productPage('100.00') });
  const [{ id }] = watches;
  expect((await confirm(id)).status).toBe(409);

  shop.pages['/a'] = twinPage('100.00', '80.00');
  await api.checkNow(id);
  expect(await api.checkNow(id)).toMatchObject({
    latest: { price: '80.00', doubts: ['assumed-style'] },
    review: { amounts: [{ amount: '80.00' }, { amount: '100.00' }], previous: { price: '100.00' } },
  });
  expect(await waiting()).toEqual([id]);
  expect(await events()).toEqual(['watch.needs_review 80.00']);
  expect(await api.all(`/v1/watches/${id}/history`)).toHaveLength(1);

  expect((await confirm(id, { price: '79' })).status).toBe(409);
  for (const { body } of await Promise.all([confirm(id), confirm(id)]))
    expect(body).toMatchObject({ review: null, latest: { price: '80.00', doubts: [] } });

  shop.pages['/a'] = twinPage('100.00', '70.00');
  expect((await api.checkNow(id)).review).toBeNull();
  expect(await events()).toEqual(['price.dropped 70.00', 'price.dropped 80.00', 'watch.needs_review 80.00']);
});

test('a correction to the last price tells no drop', async () => {
  const { shop, watches, events } = await watched({ '/a': productPage('100.00') });
  const [{ id }] = watches;
  shop.pages['/a'] = twinPage('100.00', '80.00');
  await api.checkNow(id);
  expect(await api.put(`/v1/watches/${id}/example`, { price: '100' })).toMatchObject({
    review: null,
    latest: { price: '100.00', doubts: [] },
  });
  expect((await api.checkNow(id)).review).toBeNull();
  expect(await events()).toEqual(['watch.needs_review 80.00']);
});

test('one answer settles all like it at the shop, and those to come', async () => {
  const pages = {
    '/a': twinPage('55.00', '40.00'),
    '/b': twinPage('25.00', '20.00', 'Plum cake'),
    '/other': productPage('9.00').replace('9.00 USD', '7.00 USD'),
  };
  const { shop, watches, add, waiting } = await watched(pages);
  expect(await waiting()).toHaveLength(3);
  await confirm(watches[0].id, { scope: 'shop' });
  expect(await waiting()).toEqual([watches[2].id]);
  shop.pages['/c'] = twinPage('15.00', '12.00', 'Apple cake');
  expect((await add('/c')).latest).toMatchObject({ price: '12.00', doubts: [] });
});

test("an answer for the shop does not carry a watch's earlier ones", async () => {
  const { shop, watches, waiting } = await watched({
    '/a': productPage('100.00'),
    '/b': productPage('200.00', { title: 'Plum cake' }),
  });
  const [a, b] = watches.map(({ id }) => id);
  Object.assign(shop.pages, { '/a': productPage('4.00'), '/b': productPage('2.00', { title: 'Plum cake' }) });
  for (const id of [a, b]) await api.checkNow(id);
  await confirm(a);
  shop.pages['/a'] = twinPage('4.00', '3.00');
  await api.checkNow(a);
  await confirm(a, { scope: 'shop' });
  expect(await waiting()).toEqual([b]);
});

test("a shop's style sheet is fetched once, and settles its pages", async () => {
  const link = '<link rel="stylesheet" href="/theme.css">';
  const { shop, watches } = await watched(
    {
      '/a': twinPage('55.00', '40.00', 'Lemon cake', link),
      '/b': twinPage('25.00', '20.00', 'Plum cake', link),
      '/theme.css': (_, response) =>
        response.writeHead(200, { 'content-type': 'text/css' }).end('.price .b { display: none }'),
    },
    ['/a', '/b'],
  );
  expect(watches).toMatchObject(['55.00', '25.00'].map((price) => ({ review: null, latest: { price } })));
  expect(shop.requests.filter(({ path }) => path === '/theme.css')).toHaveLength(1);
});

test("the shop's other pages, whose markup confirms the same place, settle a doubt", async () => {
  const declared = (name, price) =>
    twinPage(
      '90.00',
      price,
      name,
      `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name, offers: { price } })}</script>`,
    );
  const { watches } = await watched({
    '/a': declared('Plum cake', '60.00'),
    '/b': twinPage('55.00', '40.00', 'Lemon cake'),
    '/c': declared('Pear cake', '70.00'),
    '/d': twinPage('55.00', '45.00', 'Apple cake'),
  });
  expect(watches.map(({ latest }) => latest.doubts)).toEqual([[], ['assumed-style'], [], []]);
});

test('a price far from its history, or from the market, undercuts nothing until it is confirmed', async () => {
  const pages = { '/a': productPage('110.00'), '/b': productPage('9.00') };
  const { shop, list, add, events } = await watched(pages, []);
  const product = await api.post(`/v1/watchlists/${list.id}/products`, { sku: 'A', price: '100' });
  const near = await add('/a', { productId: product.id });
  const far = await add('/b', { productId: product.id });
  expect(far.latest.doubts).toEqual(['far-from-market']);
  shop.pages['/a'] = productPage('1.10');
  expect((await api.checkNow(near.id)).latest.doubts).toContain('far-from-history');

  const { position } = await api.get(`/v1/products/${product.id}`);
  expect(position.competitors.map(({ leftOut }) => leftOut.code)).toEqual(['doubtful', 'doubtful']);
  expect(await events()).toEqual(['watch.needs_review 1.10', 'watch.needs_review 9.00']);
  await confirm(far.id);
  await expect.poll(events).toContain('product.undercut 9.00');
});

test('the command lists what waits, and settles it', async () => {
  const { list, watches } = await watched({
    '/a': twinPage('55.00', '40.00'),
    '/b': twinPage('25.00', '20.00'),
  });
  const settings = { ...installation.settings, PRICEWATCH_URL: installation.url };
  const run = (...args) => runCommand([...args, '--list', list.id], settings);
  expect((await run('review')).stdout).toMatch(/40\.00 USD +55\.00 +assumed-style/);
  expect((await run('confirm', watches[0].url)).stdout).toContain('Now read: 40.00 USD, InStock');
  expect((await run('confirm', watches[1].id, '25')).stdout).toContain('Now read: 25.00 USD, InStock');
});
