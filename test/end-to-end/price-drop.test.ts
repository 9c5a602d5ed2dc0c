import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/client.js';
import { startRole, sumOf } from '../support/command.js';
import { useInstallation } from '../support/installation.js';
import { startReceiver } from '../support/receiver.js';
import { BOT_WALL, productPage, startShop } from '../support/shop.js';
import { until } from '../support/until.js';

const installation = useInstallation(['api', 'scheduler', 'scheduler', 'worker', 'worker'], {}, startRole);
const { api } = installation;

test('five processes send one event for a drop, and none for no change, a rise, a 500 or a bot wall', async () => {
  const shop = await startShop({ '/cake': productPage('100.00') });
  const receiver = await startReceiver();
  const url = `${shop.origin}/cake`;
  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    every: '1s',
    webhooks: [{ url: receiver.url }],
    watches: [{ url, label: 'Theirs' }],
  });
  const [{ id }] = list.watches;
  const [{ secret }] = list.webhooks;

  await api.watchWhen(id, ({ latest }) => latest?.price === '100.00' && latest.tier === 'pattern');
  shop.pages['/cake'] = productPage('125.00');
  await api.watchWhen(id, ({ latest }) => latest.price === '125.00');

  shop.pages['/cake'] = (_, response) => response.writeHead(500).end(productPage('1.00'));
  expect(await api.watchWhen(id, ({ status }) => status === 'unreachable')).toMatchObject({
    latest: { price: '125.00' },
  });
  shop.pages['/cake'] = BOT_WALL;
  expect(await api.watchWhen(id, ({ status }) => status === 'blocked')).toMatchObject({
    latest: { price: '125.00' },
  });
  expect(await api.all('/v1/events')).toEqual([]);

  shop.pages['/cake'] = productPage('99.00');
  const request = await receiver.nth(1);
  expect(request.verify(secret)).toEqual({
    type: 'price.dropped',
    timestamp: expect.stringMatching(/Z$/),
    data: {
      watchId: id,
      watchlistId: list.id,
      url,
      label: 'Theirs',
      title: 'Lemon cake',
      price: '99.00',
      previousPrice: '125.00',
      referencePrice: '125.00',
      currency: 'USD',
      availability: 'InStock',
      reasons: ['lower'],
      observedAt: expect.stringMatching(/Z$/),
      sequence: 1,
    },
  });

  const fetches = shop.requests.length;
  await until('three more checks', () => shop.requests.length >= fetches + 3);
  expect(receiver.requests).toHaveLength(1);
  expect(await api.all(`/v1/events?watchlistId=${list.id}`)).toMatchObject([
    { id: request.id, deliveries: [{ status: 'delivered', attempts: [{ httpStatus: 204 }] }] },
  ]);
  const history = await api.all(`/v1/watches/${id}/history`);
  expect(history.map(({ price }) => price)).toEqual(['99.00', '125.00', '100.00']);

  const metrics = (await Promise.all(installation.processes.map((one) => one.metrics()))).join('\n');
  expect(sumOf(metrics, 'pricewatch_events_total{type="price.dropped"}')).toBe(1);
  expect(sumOf(metrics, 'pricewatch_deliveries_total{outcome="delivered"}')).toBe(1);
  expect(sumOf(metrics, 'pricewatch_checks_total{tier="pattern",status="ok"}')).toBeGreaterThan(1);
  expect(metrics).toContain('pricewatch_queue_depth{queue="checks",state="waiting"}');

  const logs = installation.processes.map(({ output }) => output.stdout + output.stderr).join('');
  expect(logs).toContain(request.id);
  for (const text of [logs, metrics])
    for (const hidden of [secret, ADMIN_TOKEN]) expect(text).not.toContain(hidden);
  await api.delete(`/v1/watchlists/${list.id}`);
});

test('simultaneous askers share one fetch, across processes and watchlists', async () => {
  let answer = null;
  const shop = await startShop({
    '/cake': (_, response) => {
      answer = () => response.end(productPage('20.00'));
    },
  });
  const url = `${shop.origin}/cake`;
  const lists = await Promise.all(
    ['a', 'b', 'c'].map((name) => api.post('/v1/watchlists', { name, every: '30d', watches: [{ url }] })),
  );
  await until('the fetch', () => answer);
  const asked = api.get(`/v1/price?url=${encodeURIComponent(url)}`);
  answer();

  expect(await asked).toMatchObject({ status: 'ok', price: '20.00', tier: 'social' });
  for (const { watches } of lists)
    await api.watchWhen(watches[0].id, ({ latest }) => latest?.price === '20.00');
  expect(shop.requests).toHaveLength(1);
});

test('every role drains and exits cleanly on SIGTERM', async () => {
  const exits = await Promise.all(installation.processes.map((one) => one.stop()));
  expect(exits.map(({ code, stderr }) => ({ code, stderr }))).toEqual(
    exits.map(() => ({ code: 0, stderr: '' })),
  );
});
