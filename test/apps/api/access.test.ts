import { MongoClient } from 'mongodb';
import { expect, test } from 'vitest';
import { clientOf } from '../../support/client.js';
import { useInstallation } from '../../support/installation.js';

const installation = useInstallation(['api']);
const { api } = installation;

async function withRole(role) {
  const { id, token } = await api.post('/v1/tokens', { name: role, role });
  return { id, token, ...clientOf(installation.url, token) };
}

async function operations() {
  const { paths } = await api.get('/openapi.json');
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path.replace(/\{\w+\}/g, 'x')]),
  );
}

test('every route refuses a wrong token, and every write a read-only one', async () => {
  const [stranger, reader] = [clientOf(installation.url, 'wrong'), await withRole('read')];
  const all = await operations();
  expect(all.length).toBeGreaterThan(25);
  for (const [method, path] of all) {
    expect((await stranger.request(method, path)).status, `${method} ${path}`).toBe(401);
    const refused =
      method !== 'GET' ||
      ['/v1/tokens', '/v1/audit', '/v1/audit/export', '/v1/violations/x/evidence'].includes(path);
    expect((await reader.request(method, path)).status === 403, `${method} ${path}`).toBe(refused);
  }
});

test('an editor manages watches, but no webhooks or tokens', async () => {
  const editor = await withRole('editor');
  const webhook = { url: 'http://127.0.0.1:9/hook' };
  const list = await editor.post('/v1/watchlists', { name: 'Mine', every: '1h' });
  const watch = await editor.post(`/v1/watchlists/${list.id}/watches`, { url: 'https://shop.example/a' });
  await editor.delete(`/v1/watches/${watch.id}`);

  for (const [path, body] of [
    ['/v1/watchlists', { name: 'Mine', every: '1h', webhooks: [webhook] }],
    [`/v1/watchlists/${list.id}/webhooks`, webhook],
    ['/v1/tokens', { name: 'More', role: 'admin' }],
  ])
    expect((await editor.request('POST', path, body)).status).toBe(403);
});

test('a token is stored as a hash, never shown again, and void once revoked', async () => {
  const admin = await withRole('admin');
  expect(JSON.stringify(await admin.all('/v1/tokens'))).not.toMatch(/pw_|hash/);
  const mongo = new MongoClient(installation.settings.MONGODB_URL);
  const stored = await mongo.db().collection('tokens').findOne({ _id: admin.id });
  await mongo.close();
  expect(stored.role).toBe('admin');
  expect(JSON.stringify(stored)).not.toContain(admin.token);

  await api.delete(`/v1/tokens/${admin.id}`);
  expect((await admin.request('GET', '/v1/watchlists')).status).toBe(401);
});

test("a webhook's secret and password are in no later reply", async () => {
  const webhooks = [{ url: 'http://user:hunter2@127.0.0.1:9/hook' }];
  const list = await api.post('/v1/watchlists', { name: 'Mine', every: '1h', webhooks });
  expect(list.webhooks[0].secret).toMatch(/^whsec_/);
  for (const path of ['watchlists', `watchlists/${list.id}`, 'webhooks', `webhooks/${list.webhooks[0].id}`]) {
    const { text } = await api.request('GET', `/v1/${path}`);
    expect(text).toContain(list.webhooks[0].id);
    expect(text).not.toMatch(/whsec_|hunter2/);
  }
});

test("only an admin sees the path and query of a webhook's URL", async () => {
  const url = 'http://127.0.0.1:9/in-the-path?key=in-the-query';
  const list = await api.post('/v1/watchlists', { name: 'Mine', every: '1h', webhooks: [{ url }] });
  const [listPath, [{ id }]] = [`/v1/watchlists/${list.id}`, list.webhooks];
  const [reader, editor] = [await withRole('read'), await withRole('editor')];
  const replies = [await editor.request('PATCH', listPath, { name: 'Ours' })];
  for (const path of [
    '/v1/watchlists',
    listPath,
    `${listPath}/webhooks`,
    '/v1/webhooks',
    `/v1/webhooks/${id}`,
  ]) {
    expect((await api.request('GET', path)).text).toContain(url);
    replies.push(await reader.request('GET', path), await editor.request('GET', path));
  }
  for (const { text } of replies) {
    expect(text).toContain('http://127.0.0.1:9/***');
    expect(text).not.toContain('in-the-');
  }
});
