import { randomUUID } from 'node:crypto';
import { BSON, MongoClient } from 'mongodb';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../../support/client.js';
import { runCommand } from '../../support/command.js';
import { useInstallation } from '../../support/installation.js';
import { listen, productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

const installation = useInstallation(['api', 'api']);
const { api } = installation;
const mongo = new MongoClient(installation.settings.MONGODB_URL);
const records = mongo.db().collection('keyedRequests');
afterAll(() => mongo.close());

const NOWHERE = 'http://127.0.0.1:9';

async function post(path, body, key, { replica = 0, token = ADMIN_TOKEN, headers = {}, signal } = {}) {
  const response = await fetch(`${installation.processes[replica].url}/v1${path}`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'idempotency-key': key,
      ...headers,
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
    signal,
  });
  const last = (await response.text()).trim().split('\n').at(-1);
  return {
    status: response.status,
    body: JSON.parse(last),
    isReplay: response.headers.has('idempotent-replayed'),
  };
}

async function contents() {
  const names = [
    'watchlists',
    'watches',
    'products',
    'webhooks',
    'digests',
    'discoveries',
    'tokens',
    'events',
    'deliveries',
  ];
  return Promise.all(names.map((name) => mongo.db().collection(name).find().toArray()));
}

test('a retry makes nothing twice, also if the first try died before it recorded its reply', async () => {
  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    every: '1h',
    webhooks: [{ url: NOWHERE, format: 'slack' }],
  });
  const [path, webhookId] = [`/watchlists/${list.id}`, list.webhooks[0].id];
  const webhooks = [{ url: `${NOWHERE}/a` }, { url: `${NOWHERE}/b` }];
  const secrets = [];
  for (const [route, body] of [
    ['/watchlists', { name: 'Pies', every: '1h', webhooks, watches: [{ url: NOWHERE }] }],
    ['/tokens', { name: 'Script', role: 'read' }],
    [`${path}/products`, { sku: 'A', price: '5' }],
    [`${path}/webhooks`, webhooks[0]],
    [`${path}/digests`, { cron: '0 8 * * *', webhookId }],
    [`${path}/discoveries`, { kind: 'category', url: NOWHERE }],
    [`/webhooks/${webhookId}/rotate-secret`, {}],
    [`/webhooks/${webhookId}/test`, {}],
  ]) {
    const key = randomUUID();
    const first = await post(route, body, `"${key}"`);
    expect(first.status, route).toBeLessThan(300);
    const stored = await contents();
    expect(await post(route, body, key, { replica: 1 }), route).toEqual({ ...first, isReplay: true });

    secrets.push(...(JSON.stringify(first.body).match(/(?<=pw_|whsec_)[^"]+/g) ?? []));
    const kept = BSON.serialize({ all: await records.find().toArray() });
    for (const secret of secrets) expect(Buffer.from(kept).includes(secret)).toBe(false);

    await records.updateMany({}, { $set: { reply: null, leasedUntil: new Date(0) } });
    expect(await post(route, body, key, { replica: 1 }), route).toEqual(first);
    expect(await contents(), route).toEqual(stored);
  }
  expect(secrets).toHaveLength(5);
});

test('of many tries at once on two replicas, one does the work', async () => {
  const body = { name: 'Once', every: '1h' };
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, n) => post('/watchlists', body, 'at-once', { replica: n % 2 })),
  );
  expect(answers.filter(({ status, isReplay }) => status !== 409 && !isReplay)).toMatchObject([
    { status: 201 },
  ]);
  expect((await api.all('/v1/watchlists')).filter(({ name }) => name === 'Once')).toHaveLength(1);
});

test('a retry gets 409 while the work goes on, and then the reply that its caller did not wait for', async () => {
  let answer;
  const shop = await startShop({ '/': (_, response) => (answer = () => response.end(productPage('5.00'))) });
  onTestFinished(shop.close);
  const { watches } = await api.post('/v1/watchlists', {
    name: 'Slow',
    every: '1h',
    watches: [{ url: shop.origin }],
  });
  const send = (options) => post(`/watches/${watches[0].id}/snapshots`, {}, 'slow', options);
  const leaving = new AbortController();
  const first = send({ signal: leaving.signal }).catch(() => null);
  await until('the request at the shop', () => answer);
  leaving.abort();
  await first;
  expect((await send({ replica: 1 })).status).toBe(409);
  answer();
  await expect.poll(() => send({ replica: 1 })).toMatchObject({ status: 201, isReplay: true });
  expect(shop.requests).toHaveLength(1);
});

test('a key belongs to one request of one token', async () => {
  const { token } = await api.post('/v1/tokens', { name: 'Other', role: 'editor' });
  const body = { name: 'Mine', every: '1h' };
  expect((await post('/watchlists', { name: '' }, 'shared')).status).toBe(400);
  const { id } = (await post('/watchlists', body, 'shared')).body;
  expect((await post('/watchlists', { ...body, name: 'Yours' }, 'shared')).status).toBe(422);
  expect((await post(`/watchlists/${id}/check`, {}, 'shared')).status).toBe(422);
  const others = await post('/watchlists', body, 'shared', { token });
  expect([others.status, others.body.id === id]).toEqual([201, false]);
  expect((await post('/watchlists', body, 'x'.repeat(256))).body.errors[0].field).toContain(
    'idempotency-key',
  );
});

test('an import that streams its progress is answered again with its result', async () => {
  const { id } = await api.post('/v1/watchlists', { name: 'Sheet', every: '1h' });
  const send = (file) =>
    post(`/watchlists/${id}/import`, file, 'sheet', { headers: { accept: 'application/x-ndjson' } });
  const first = await send('sku,price\nA,5');
  expect(first.body.products.created).toBe(1);
  expect(await send('sku,price\nA,5')).toEqual({ ...first, isReplay: true });
  expect((await send('sku,price\nA,6')).status).toBe(422);
});

test('the reference has the header on every POST', async () => {
  const { paths } = await api.get('/openapi.json');
  const posts = Object.entries(paths).filter(([path, { post }]) => post && path.startsWith('/v1'));
  expect(posts.length).toBeGreaterThan(20);
  for (const [path, { post }] of posts)
    expect(post.parameters, path).toContainEqual(
      expect.objectContaining({ in: 'header', name: 'idempotency-key' }),
    );
});

test('the command sends a request again whose reply was lost, and creates one watchlist', async () => {
  let lost = 0;
  const proxy = await listen(async (request, response) => {
    const { method, url } = request;
    const { 'content-length': _, ...headers } = request.headers;
    const body = method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
    const answer = await fetch(installation.url + url, { method, headers, body });
    if (method === 'POST' && lost++ === 0) return response.destroy();
    response
      .writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
      .end(await answer.text());
  });
  onTestFinished(proxy.close);
  const settings = { PRICEWATCH_URL: proxy.origin, PRICEWATCH_TOKEN: ADMIN_TOKEN };
  const args = ['add', NOWHERE, '--list', 'Lost', '--create', '--currency', 'CAD', '--below', '$5'];
  expect(await runCommand(args, settings)).toMatchObject({ code: 0 });
  const lists = (await api.all('/v1/watchlists')).filter(({ name }) => name === 'Lost');
  expect(lists).toHaveLength(1);
  expect(await api.all(`/v1/watchlists/${lists[0].id}/watches`)).toMatchObject([
    { alert: { below: '5', currency: 'CAD' } },
  ]);
});
