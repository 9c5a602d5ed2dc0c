import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { HOSTILE } from '../../libs/reading/offer/hostile.js';
import { ADMIN_TOKEN } from '../../support/client.js';
import { sumOf } from '../../support/command.js';
import { useInstallation } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

const installation = useInstallation(['serve'], { PRICEWATCH_LOG_LEVEL: 'debug' });
const { api } = installation;

test('poisonous pages each end in a reason after one try, and the page beside them is read', async () => {
  const bomb = gzipSync(Buffer.alloc(25_000_000));
  const shop = await startShop({
    '/bomb': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb),
    '/deep': '<div>'.repeat(200_000),
    '/loop': (_, response) => response.writeHead(302, { location: '/loop' }).end(),
    '/heavy': HOSTILE.prices[0](50_000),
    '/good': productPage('12.00'),
  });
  const watches = Object.keys(shop.pages).map((path) => ({ url: `${shop.origin}${path}` }));
  const list = await api.post('/v1/watchlists', { name: 'Poison', every: '300d', watches });
  const checked = await Promise.all(
    list.watches.map(({ id }) => api.watchWhen(id, ({ status }) => status !== 'pending')),
  );
  expect(checked.map(({ reason, latest }) => reason ?? latest.price)).toEqual([
    expect.stringMatching(/limit of 20000000 bytes/),
    expect.stringMatching(/nests elements deeper/),
    expect.stringMatching(/redirect/),
    '40.00',
    '12.00',
  ]);

  const [serve] = installation.processes;
  await until(
    'the queue to be empty',
    async () => sumOf(await serve.metrics(), 'pricewatch_queue_depth') === 0,
  );
  const once = shop.requests.map(({ path }) => path).filter((path) => path !== '/loop');
  expect(once.sort()).toEqual(['/bomb', '/deep', '/good', '/heavy']);
});

test('a body past the limit is refused, and the limit is named', async () => {
  const { status, body } = await api.request('POST', '/v1/watchlists', { name: 'x'.repeat(10 * 2 ** 20) });
  expect([status, body.detail]).toEqual([413, 'The body is over the limit of 10485760 bytes.']);
});

test('no secret reaches the log, the metrics, an error or the delivery log', async () => {
  const [shop, receiver] = await Promise.all([startShop({ '/': productPage('9.00') }), startReceiver()]);
  receiver.answer = (response) => void response.socket.destroy();
  const list = await api.post('/v1/watchlists', {
    name: 'Secrets',
    every: '300d',
    alert: { below: '10' },
    webhooks: [{ url: `${receiver.url.replace('//', '//user:open-sesame@')}?key=in-the-query` }],
    watches: [{ url: shop.origin }],
  });
  const { token } = await api.post('/v1/tokens', { name: 'Secret', role: 'read' });
  const [serve] = installation.processes;
  await until('a failed delivery in the log', () => serve.output.stdout.includes('"outcome":"retrying"'));

  const { id, secret } = list.webhooks[0];
  const told = [
    (await api.request('POST', '/v1/watchlists', `{"token": ${token}}`)).text,
    (await api.request('GET', `/v1/webhooks/${id}/deliveries`)).text,
    await serve.metrics(),
    serve.output.stdout,
    serve.output.stderr,
  ].join('\n');
  for (const hidden of [ADMIN_TOKEN, token, secret, 'open-sesame', 'in-the-query'])
    expect(told).not.toContain(hidden);
});

test("the API's metrics name shops only to the holder of a token", async () => {
  const shop = await startShop();
  await api.post('/v1/watchlists', { name: 'Gone', every: '300d', watches: [{ url: shop.origin }] });
  const { token } = await api.post('/v1/tokens', { name: 'Prometheus', role: 'read' });
  const scrape = (bearer) =>
    fetch(`${installation.url}/metrics`, { headers: { authorization: `Bearer ${bearer}` } });
  await until('a shop in the metrics', async () =>
    (await (await scrape(token)).text()).includes('{shop="127.0.0.1'),
  );

  const open = await installation.processes[0].metrics();
  expect(open).toMatch(/^process_cpu_seconds_total .*^pricewatch_watches_overdue /ms);
  expect(open).not.toContain('127.0.0.1');
  expect((await scrape('wrong')).status).toBe(401);
});
