import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { Binary, MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { keySourceOf } from '../../../apps/cli/secret-key.js';
import { readSettings } from '../../../apps/cli/settings.js';
import { judgeKey } from '../../../libs/store/secrets/adoption.js';
import { cipherOf } from '../../../libs/store/secrets/cipher.js';
import { clientOf } from '../../support/client.js';
import { runCommand } from '../../support/command.js';
import { startInProcess } from '../../support/in-process.js';
import { testSettings } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { listen, productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

const OTHER_KEY = 'another-key-another-key-another-key';

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pricewatch-key-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function start(settings, role = 'serve') {
  const service = await startInProcess(role, settings);
  onTestFinished(service.stop);
  await service.ready().catch((error) => service.stop().then(() => Promise.reject(error)));
  return { ...service, api: clientOf(service.url) };
}

/** Every byte of every collection. */
async function rawOf(url: string) {
  const mongo = new MongoClient(url);
  const raw = {};
  for (const collection of await mongo.db().collections())
    raw[collection.collectionName] = Buffer.concat(
      await collection.find({}, { raw: true }).toArray(),
    ).toString();
  await mongo.close();
  return raw;
}

/** Gives an installation every kind of secret, and has each used by a server that quotes it. */
async function plant(api) {
  const shop = await startShop({ '/cake': productPage('10.00') });
  const quoting = await listen(async (request, response) => {
    await text(request);
    const { url, headers } = request;
    response.writeHead(400).end(`No ${url} ${headers['x-key']}`);
  });
  const [host, elsewhere] = [new URL(shop.origin).host, new URL(quoting.origin).host];
  const sent = (name) => ({
    headers: [
      { name: 'X-Key', value: `PLANTED-${name}-header` },
      { name: 'Accept-Language', value: 'de' },
    ],
    cookies: [{ name: 'login', value: `PLANTED-${name}-cookie` }],
  });
  const route = {
    proxy: `http://user:PLANTED-proxy@${elsewhere}`,
    renderer: `${quoting.origin}/render?token=PLANTED`,
  };
  for (const name of ['former', 'profile']) await api.put(`/v1/shops/${host}/profile`, sent(name));
  await api.put(`/v1/shops/${elsewhere}/profile`, route);
  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    every: '1h',
    market: sent('market'),
    webhooks: ['json', 'slack'].map((format) => ({ url: `${quoting.origin}/PLANTED-${format}`, format })),
    watches: [{ url: `${shop.origin}/cake` }, { url: `${quoting.origin}/cake` }],
  });
  await api.post('/v1/watchlists', { name: 'Proxied', every: '1h', market: { proxy: route.proxy } });
  const { secret } = await api.post(`/v1/webhooks/${list.webhooks[0].id}/rotate-secret`, {});
  const feed = await api.post(`/v1/watchlists/${list.id}/feeds`, {
    url: `http://me:PLANTED-password@${elsewhere}/feed.csv?key=PLANTED-query`,
    headers: sent('feed').headers,
    every: '1d',
  });
  await api.post(`/v1/watchlists/${list.id}/digests`, {
    cron: '0 9 1 1 *',
    emails: ['PLANTED@chat.example'],
  });
  for (const { id } of list.webhooks) await api.post(`/v1/webhooks/${id}/test`);
  await until('the feed to fail', async () => (await api.get(`/v1/feeds/${feed.id}`)).lastRun);
  for (const { id } of list.watches) await api.watchWhen(id, ({ status }) => status !== 'pending');
  for (const { id } of list.webhooks)
    await until(
      'an attempt',
      async () => (await api.get(`/v1/webhooks/${id}/deliveries`)).items[0]?.attempts[0],
    );
  return { list, shop, host, secret, sent };
}

const dropAt = ({ requests }) =>
  until('the drop', () => requests.find(({ body }) => body.includes('price.dropped')));

const MAIL = { PRICEWATCH_SMTP_URL: 'smtp://127.0.0.1:9', PRICEWATCH_SMTP_FROM: 'a@example.com' };
const PLAIN = /planted|whsec_/i;
const showing = (raw) =>
  Object.keys(raw)
    .filter((name) => PLAIN.test(raw[name]))
    .sort();

test('secrets from before the key are sealed, and go on working', async () => {
  const settings = testSettings({ ...MAIL, PRICEWATCH_DATA_DIR: newFolder() });
  const keyless = { ...settings, PRICEWATCH_SECRET_KEY: '' };
  const before = await start(keyless);
  const { list, shop, secret } = await plant(before.api);
  expect(before.output.stdout).toContain('Secrets are stored unencrypted');
  await before.stop();
  expect(showing(await rawOf(settings.MONGODB_URL))).toEqual(
    'digests feeds markets profileVersions shops watchlists webhooks'.split(' '),
  );

  const { api } = await start(settings);
  expect(showing(await rawOf(settings.MONGODB_URL))).toEqual([]);
  const receiver = await startReceiver();
  await api.patch(`/v1/webhooks/${list.webhooks[0].id}`, { url: receiver.url });
  shop.pages['/cake'] = productPage('8.00');
  await api.checkNow(list.watches[0].id);
  expect(shop.requests.at(-1).headers.cookie).toBe('login=PLANTED-market-cookie');
  const drop = await dropAt(receiver);
  for (const one of [secret, list.webhooks[0].secret]) expect(drop.verify(one).data.price).toBe('8.00');

  await expect(start(keyless, 'worker')).rejects.toThrow(/encrypted, and there is no key in .*secret-key/);
  await expect(start({ ...settings, PRICEWATCH_SECRET_KEY: OTHER_KEY })).rejects.toThrow(
    'PRICEWATCH_SECRET_KEY holds another key',
  );
});

test('no secret shows in the database or a backup, and all else outlives the key', async () => {
  const folder = newFolder();
  const settings = testSettings({ ...MAIL, PRICEWATCH_DATA_DIR: folder });
  const first = await start(settings);
  const { list, shop, host, sent } = await plant(first.api);
  const file = join(folder, 'backup');
  await runCommand(['backup', file], settings);
  const bytes = readFileSync(file);
  const backup = gunzipSync(bytes.subarray(bytes.indexOf('\n') + 1, -32)).toString();
  expect(backup).toContain('Cakes');
  expect(showing({ ...(await rawOf(settings.MONGODB_URL)), backup })).toEqual([]);
  await first.stop();

  const lost = { ...settings, PRICEWATCH_SECRET_KEY: OTHER_KEY };
  const elsewhere = testSettings({ PRICEWATCH_SECRET_KEY: OTHER_KEY });
  const [right, asked, refused] = await Promise.all([
    runCommand(['forget-secrets', '--yes'], settings),
    runCommand(['forget-secrets'], lost),
    runCommand(['restore', file], elsewhere),
  ]);
  expect(right.stderr).toContain('The key is not lost');
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining(list.webhooks[0].id) });
  expect(refused.stderr).toContain('holds another key');
  expect(await rawOf(elsewhere.MONGODB_URL)).toEqual({});
  const done = await Promise.all([
    runCommand(['forget-secrets', '--yes'], lost),
    runCommand(['restore', file, '--forget-secrets'], elsewhere),
  ]);
  for (const { stdout } of done) expect(stdout).toContain(host);
  expect((await (await start(elsewhere, 'api')).api.get(`/v1/watchlists/${list.id}`)).name).toBe('Cakes');

  const { api } = await start(lost);
  const [[watch], [webhook]] = [list.watches, list.webhooks];
  const requests = shop.requests.length;
  shop.pages['/cake'] = productPage('8.00');
  expect(await api.checkNow(watch.id)).toMatchObject({
    reason: expect.stringContaining('lost with the key'),
    latest: { price: '10.00' },
  });
  expect(shop.requests).toHaveLength(requests);

  await api.put(`/v1/shops/${host}/profile`, sent('profile'));
  await api.patch(`/v1/watchlists/${list.id}`, { market: sent('market') });
  await api.checkNow(watch.id);
  const receiver = await startReceiver();
  const edited = await api.patch(`/v1/webhooks/${webhook.id}`, { url: receiver.url });
  expect(edited.failure.error).toContain('signing secret was lost');
  const { secret } = await api.post(`/v1/webhooks/${webhook.id}/rotate-secret`, {});
  const drop = await dropAt(receiver);
  expect(drop.verify(secret).data).toMatchObject({ price: '8.00', previousPrice: '10.00' });
});

const [plain, offered, sealed] = ['plain', 'offered', 'sealed'].map((state) => ({
  state,
  keyId: state === 'plain' ? null : 'a',
}));
test.each([
  ['a setting, or the folder of the database', plain, 'sure', 'a', false, 'seal'],
  ['another key', sealed, 'sure', 'b', false, 'keep'],
  ['the first start of serve', null, 'likely', null, true, 'seal'],
  ['a role, or a container without a volume', null, 'unsure', null, true, 'plain'],
  ['serve after such a one', plain, 'likely', 'a', true, 'keep'],
  ['an upgrade', null, 'likely', null, false, 'offer'],
  ['the start after it', offered, 'likely', 'a', false, 'seal'],
  ['the start after it, in a new folder', offered, 'likely', null, false, 'plain'],
  ['a worker on another machine', offered, 'unsure', null, false, 'plain'],
  ['a worker on the same one', offered, 'unsure', 'a', false, 'keep'],
])('the key, for %s', (_, record, trust, keyId, isEmpty, verdict) => {
  expect(judgeKey(record, { trust, keyId, isEmpty })).toBe(verdict);
});

test('serve makes one private key file, and does not rely on the disk of a pod', () => {
  const variables = { PRICEWATCH_DATA_DIR: newFolder() };
  const sourceOf = (more = {}) => keySourceOf(readSettings({ ...variables, ...more }), { isServe: true });
  expect(sourceOf().make()).toBe(sourceOf().make());
  expect(statSync(sourceOf().where).mode & 0o777).toBe(0o600);
  expect(sourceOf({ MONGODB_URL: 'mongodb://a', KUBERNETES_SERVICE_HOST: 'b' }).trust).toBe('unsure');
});

test('a sealed text opens only unchanged, and under its key', () => {
  const cipher = cipherOf('a');
  const bytes = Buffer.from(cipher.seal('Żółty').value());
  expect(cipher.open(new Binary(bytes))).toBe('Żółty');
  expect(() => cipherOf('b').open(new Binary(bytes))).toThrow('another key');
  bytes[14] ^= 1;
  expect(() => cipher.open(new Binary(bytes))).toThrow('damaged');
});
