import { describe, expect, test } from 'vitest';
import { useInstallation } from '../../support/installation.js';
import { productPage, startShop } from '../../support/shop.js';

const installation = useInstallation();
const { api } = installation;
const newList = (more = {}) =>
  api.post('/v1/watchlists', { name: 'Cakes', every: '300d', paused: true, ...more });
const made = (kind, body) => async () =>
  `/v1/${kind}/${(await api.post(`/v1/watchlists/${(await newList()).id}/${kind}`, body)).id}`;
const hook = { url: 'http://127.0.0.1:9/hook', format: 'slack' };

async function newDigest() {
  const { id, webhooks } = await newList({ webhooks: [hook] });
  return `/v1/digests/${(await api.post(`/v1/watchlists/${id}/digests`, { cron: '0 9 1 1 *', webhookId: webhooks[0].id })).id}`;
}

const etagOf = async (path) => (await api.request('GET', path)).headers.get('etag');

describe.each([
  [
    'watchlist',
    async () => `/v1/watchlists/${(await newList()).id}`,
    'PATCH',
    (n) => ({ name: `List ${n}` }),
  ],
  ['watch', made('watches', { url: 'http://127.0.0.1:9/' }), 'PATCH', (n) => ({ label: `Rival ${n}` })],
  ['product', made('products', { sku: 'A' }), 'PATCH', (n) => ({ price: `${n}.00` })],
  ['webhook', made('webhooks', hook), 'PATCH', (n) => ({ name: `Channel ${n}` })],
  ['digest', newDigest, 'PATCH', (n) => ({ cron: `${n} 9 1 1 *` })],
  ['profile', async () => '/v1/shops/shop.example/profile', 'PUT', (n) => ({ rate: n })],
])('a %s', (_, make, method, edit) => {
  test('takes one of several edits of the same revision, and is not deleted on an old one', async () => {
    const path = await make();
    const seen = { 'if-match': await etagOf(path) };
    const answers = await Promise.all([1, 2, 3, 4].map((n) => api.request(method, path, edit(n), seen)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412, 412]);
    const won = answers.findIndex(({ status }) => status === 200);
    if (method === 'PATCH') expect((await api.request('DELETE', path, undefined, seen)).status).toBe(412);
    const stored = await api.get(path);
    expect(stored.profile ?? stored).toMatchObject(edit(won + 1));

    const etag = answers[won].headers.get('etag');
    expect([etag, await etagOf(path)]).toEqual([`"${stored.revision}"`, etag]);
    for (const [n, tags] of [
      [5, `"99", W/${etag}`],
      [6, '*'],
    ])
      expect((await api.request(method, path, edit(n), { 'if-match': tags })).status).toBe(200);
    expect((await api.request(method, path, edit(7), { 'if-match': '3' })).status).toBe(400);
  });
});

test('a check is no edit, but a confirmation or an example in another tab is', async () => {
  const shop = await startShop({ '/': productPage('20.00') });
  const { watches } = await newList({ watches: [{ url: shop.origin }] });
  const path = `/v1/watches/${watches[0].id}`;
  const seen = { 'if-match': await etagOf(path) };
  await api.checkNow(watches[0].id);
  const teach = async () => (await api.request('PUT', `${path}/example`, { price: '20' }, seen)).status;
  expect([await teach(), await teach()]).toEqual([200, 412]);
  expect((await api.request('POST', `${path}/confirm`, {}, seen)).status).toBe(412);
});

test('an event that a webhook switches on is an edit of its watchlist, once', async () => {
  const { id } = await newList();
  const tags = [];
  for (let n = 0; n < 2; n++) {
    await api.post(`/v1/watchlists/${id}/webhooks`, { ...hook, events: ['stock.changed'] });
    tags.push(await etagOf(`/v1/watchlists/${id}`));
  }
  expect(tags).toEqual(['"1"', '"1"']);
});

test('a bulk change is refused if it would reach another number of watches than was seen', async () => {
  const { id } = await newList({
    watches: ['a', 'b'].map((path) => ({ url: `http://127.0.0.1:9/${path}` })),
  });
  const path = `/v1/watchlists/${id}/watches`;
  expect(
    (await api.request('POST', `${path}/bulk`, { action: 'delete', filter: {}, expected: 1 })).status,
  ).toBe(409);
  expect(await api.get(`${path}?limit=1&count=true`)).toMatchObject({ items: [{}], total: 2 });
});
