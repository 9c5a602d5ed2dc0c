import { describe, expect, test } from 'vitest';
import { useInstallation } from '../../../support/installation.js';
import { productPage, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const { api } = useInstallation();

async function watching(pages, fields = {}) {
  const shop = await startShop(pages);
  const watches = [{ url: `${shop.origin}/a` }];
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '300d', watches, ...fields });
  const watch = await api.watchWhen(list.watches[0].id, ({ status }) => status !== 'pending');
  const eventTypes = async () => (await api.all(`/v1/events?watchId=${watch.id}`)).map(({ type }) => type);
  return { shop, list, watch, id: watch.id, eventTypes };
}

describe.concurrent('checks', () => {
  test('a one-off query goes through the tiers, and check-now takes no shared reading', async () => {
    const { shop, id, watch } = await watching({ '/a': productPage('10.00') });
    const price = (query = '') => api.get(`/v1/price?url=${encodeURIComponent(watch.url)}${query}`);
    expect(watch.latest.tier).toBe('scratch');
    expect(await price()).toMatchObject({
      price: '10.00',
      tier: 'social',
      observedAt: watch.latest.observedAt,
    });
    expect(await price('&maxAge=0')).toMatchObject({ price: '10.00', tier: 'pattern' });
    shop.pages['/a'] = productPage('9.00');
    expect((await api.checkNow(id)).latest).toMatchObject({ price: '9.00', tier: 'scratch' });
    expect(shop.requests).toHaveLength(4);
    const logged = await api.all(`/v1/watches/${id}/checks`);
    expect(logged.map(({ price }) => price)).toEqual(['9.00', '9.00', '10.00']);
  });

  test('a 304 renews the reading, and check-now asks for none', async () => {
    const { shop, id, list, watch } = await watching({
      '/a': ({ headers }, response) =>
        headers['if-none-match'] === '"1"'
          ? response.writeHead(304).end()
          : response.writeHead(200, { etag: '"1"' }).end(productPage('10.00')),
    });
    const checked = await api.checkNow(id);
    await api.patch(`/v1/watchlists/${list.id}`, { every: '1s' });
    const { latest } = await api.watchWhen(id, (one) => one.latest.observedAt > checked.latest.observedAt);
    await api.delete(`/v1/watchlists/${list.id}`);
    expect(shop.requests.slice(1, 3).map(({ headers }) => headers['if-none-match'])).toEqual([
      undefined,
      '"1"',
    ]);
    expect(latest.price).toBe(watch.latest.price);
  });

  test('a new URL keeps the history, and its lower price for another product is no drop', async () => {
    const { shop, id, eventTypes } = await watching({
      '/a': productPage('10.00'),
      '/b': productPage('8.00', { sku: 'B' }),
    });
    await api.patch(`/v1/watches/${id}`, { url: `${shop.origin}/b` });
    await api.watchWhen(id, ({ latest }) => latest.price === '8.00');
    expect(await api.all(`/v1/watches/${id}/history`)).toMatchObject([{ price: '8.00' }, { price: '10.00' }]);
    expect(await eventTypes()).toEqual([]);
  });

  test('a reading of the old URL that ends after the change is not stored', async () => {
    const { shop, id } = await watching({ '/a': productPage('10.00'), '/b': productPage('12.00') });
    const held = new Promise((resolve) => {
      shop.pages['/a'] = (_, response) => resolve(response);
    });
    await api.post(`/v1/watches/${id}/check`);
    const response = await held;
    await api.patch(`/v1/watches/${id}`, { url: `${shop.origin}/b` });
    response.end(productPage('7.00'));
    await api.watchWhen(id, ({ unconfirmed }) => unconfirmed?.price === '12.00');
    await api.checkNow(id);
    expect(await api.all(`/v1/watches/${id}/history`)).toMatchObject([
      { price: '12.00' },
      { price: '10.00' },
    ]);
  });

  test('another product at the same URL is announced as that', async () => {
    const { shop, id, eventTypes } = await watching({ '/a': productPage('10.00') });
    shop.pages['/a'] = productPage('5.00', { sku: 'OTHER' });
    await api.checkNow(id);
    expect(await until('the event', async () => (await eventTypes())[0])).toBe('watch.product_changed');
    expect(await eventTypes()).toHaveLength(1);
  });

  test('a price that one request shows is neither stored nor announced, though a one-off query tells it', async () => {
    const { shop, id, watch, eventTypes } = await watching({ '/a': productPage('499.00') });
    shop.pages['/a'] = productPage('199.00');
    const asked = await api.get(`/v1/price?maxAge=0&url=${encodeURIComponent(watch.url)}`);
    const glimpsed = await api.checkOnce(id);
    expect([asked.price, glimpsed.latest.price, glimpsed.unconfirmed.price]).toEqual([
      '199.00',
      '499.00',
      '199.00',
    ]);
    expect(Date.parse(glimpsed.dueAt) - Date.parse(glimpsed.checkedAt)).toBe(60_000);

    shop.pages['/a'] = productPage('499.00');
    expect(await api.checkOnce(id)).toMatchObject({ latest: { price: '499.00' }, unconfirmed: null });
    expect(await api.all(`/v1/watches/${id}/history`)).toHaveLength(1);
    expect(await eventTypes()).toEqual([]);
  });

  test('a page is requested under the URL that was given', async () => {
    const paths = ['/a?z=1&utm_source=feed&sig=a%2Fb', '/a?sig=a%2Fb&z=1'];
    const shop = await startShop({ [paths[0]]: productPage('89.00'), [paths[1]]: productPage('99.00') });
    const prices = paths.map(async (path) => {
      const watches = [{ url: shop.origin + path }];
      const list = await api.post('/v1/watchlists', { name: 'Given', every: '300d', watches });
      return (await api.watchWhen(list.watches[0].id, ({ status }) => status !== 'pending')).latest?.price;
    });
    expect(await Promise.all(prices)).toEqual(['89.00', '99.00']);
  });

  test('a paused list has no turns until it is resumed, but can be checked now', async () => {
    const { shop, id, list, watch } = await watching({ '/a': productPage('10.00') });
    await api.patch(`/v1/watchlists/${list.id}`, { paused: true });
    await api.watchWhen(id, ({ dueAt }) => dueAt === null);
    expect(await api.post(`/v1/watchlists/${list.id}/check`)).toEqual({ requested: 1 });
    await api.watchWhen(id, ({ checkedAt, dueAt }) => checkedAt > watch.checkedAt && dueAt === null);

    await api.patch(`/v1/watchlists/${list.id}`, { paused: false, cron: '* * * * * *' });
    await until('scheduled checks', () => shop.requests.length >= 4);
    await api.delete(`/v1/watchlists/${list.id}`);
  });

  test.each([
    ['gone', {}, /404/],
    [
      'disallowed',
      { '/robots.txt': 'User-agent: *\nDisallow: /a', '/a': productPage('1.00') },
      /robots\.txt/,
    ],
    [
      'disallowed',
      { '/a': (_, response) => response.writeHead(302, { location: 'http://127.0.0.2:9/' }).end() },
      /PRICEWATCH_ALLOW_PRIVATE/,
    ],
    ['no-price', { '/a': '<h1>Lemon cake</h1><p>Price on request</p>' }, /\w/],
  ])('%s is a status with a reason, and no price', async (status, pages, reason) => {
    expect((await watching(pages)).watch).toMatchObject({
      status,
      reason: expect.stringMatching(reason),
      latest: null,
    });
  });
});
