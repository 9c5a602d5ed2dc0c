import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BSON, MongoClient } from 'mongodb';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { bytesOf, maintain, openBackup, refuseIfUnusable } from '#store';
import { backup } from '../../../apps/cli/backup.js';
import { readSettings } from '../../../apps/cli/settings.js';
import { writeWholeFile } from '../../../apps/cli/whole-file.js';
import { clientOf } from '../../support/client.js';
import { runCommand, spawnCommand } from '../../support/command.js';
import { dumpOf, restore as loadDump } from '../../support/dump.js';
import { startInProcess } from '../../support/in-process.js';
import { newDatabaseUrl, testSettings, useInstallation } from '../../support/installation.js';
import { TEST_KEY } from '../../support/key.js';
import { startReceiver } from '../../support/receiver.js';
import { productPage, startShop } from '../../support/shop.js';

const { api, settings } = useInstallation();
const folder = mkdtempSync(join(tmpdir(), 'pricewatch-backup-'));
afterAll(() => rmSync(folder, { recursive: true }));
const file = join(folder, 'whole');
const mongo = new MongoClient(settings.MONGODB_URL);
afterAll(() => mongo.close());

async function opened(name = file) {
  const handle = await open(name);
  onTestFinished(() => handle.close());
  return openBackup(handle);
}
const restoreInto = (url, source) => maintain(url, (one) => one.restore(source, { forgetsSecrets: false }));

async function start(variables) {
  const service = await startInProcess('serve', variables);
  onTestFinished(service.stop);
  await service.ready().catch((error) => service.stop().then(() => Promise.reject(error)));
  return { ...service, api: clientOf(service.url) };
}

async function newList(paths: string[], more = {}) {
  const shop = await startShop(Object.fromEntries(paths.map((path) => [path, productPage('10.00')])));
  const watches = paths.map((path) => ({ url: `${shop.origin}${path}` }));
  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    every: '1d',
    currency: 'USD',
    watches,
    ...more,
  });
  for (const { id } of list.watches) await api.watchWhen(id, ({ latest }) => latest);
  return { list, shop };
}

let made;
beforeAll(async () => {
  await newList(['/cake']);
  await mongo
    .db()
    .collection('unheardOf')
    .insertOne({ _id: 'a', whole: new BSON.Double(1), long: BSON.Long.fromInt(2) });
  await mongo.db().collection('sessions').insertOne({ _id: 'signed-in' });
  made = await runCommand(['backup', file], settings);
});

test('a backup restores every collection and index, but no session', async () => {
  expect(made).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 watchlist, 0 products, 1 watch,'),
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const target = testSettings();
  const restoring = spawnCommand(['restore', '-'], target);
  restoring.child.stdin.end(readFileSync(file));
  expect(await restoring.exited).toMatchObject({ code: 0 });

  const [original, copy] = await Promise.all(
    [settings, target].map(({ MONGODB_URL }) => dumpOf(MONGODB_URL)),
  );
  for (const name of Object.keys(original).filter((one) => one !== 'shopLoads'))
    expect(copy[name].indexes, name).toEqual(original[name].indexes);
  expect(copy.history.documents).toEqual(original.history.documents);
  expect(copy.sessions.documents).toEqual([]);
  const typed = { whole: { $type: 'double' }, long: { $type: 'long' } };
  expect(
    await mongo
      .db(new URL(target.MONGODB_URL).pathname.slice(1))
      .collection('unheardOf')
      .countDocuments(typed),
  ).toBe(1);
  await expect(restoreInto(target.MONGODB_URL, await opened())).rejects.toThrow(
    /is not empty: it has .*watchlists/,
  );
});

test('a file that is cut off, changed, foreign or too new is refused', async () => {
  const bytes = readFileSync(file);
  const places = [0, 19, 20, 24, bytes.length >> 1, bytes.length - 33, bytes.length - 32, bytes.length - 1];
  const bad = [
    ...places.map((at) => bytes.subarray(0, at)),
    ...places.map((at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1)),
    Buffer.concat([bytes, Buffer.alloc(1)]),
  ];
  for (const content of bad) {
    writeFileSync(join(folder, 'bad'), content);
    await expect(opened(join(folder, 'bad'))).rejects.toThrow(/not a backup|cut off or damaged/);
  }
  writeFileSync(join(folder, 'bad'), 'pricewatch backup 2\n');
  await expect(opened(join(folder, 'bad'))).rejects.toThrow('has format 2');
  const { header } = await opened();
  expect(() => refuseIfUnusable({ ...header, schema: header.schema + 1 }, TEST_KEY)).toThrow(
    'newer pricewatch',
  );
});

test('a backup that fails leaves what was there', async () => {
  writeFileSync(join(folder, 'notes'), 'Not a backup');
  const [bytes, names] = [readFileSync(file), readdirSync(folder)];
  const backUp = (variables, name = file) => backup(name, readSettings(variables));
  await expect(backUp({ MONGODB_URL: newDatabaseUrl() })).rejects.toThrow('holds no installation');
  await expect(backUp({ PRICEWATCH_DATA_DIR: join(folder, 'typo') })).rejects.toThrow('holds no database');
  await expect(backUp(settings, join(folder, 'notes'))).rejects.toThrow('is not a backup');
  async function* failing() {
    yield { kind: 'D', bson: Buffer.alloc(1_000_000) };
    throw new Error('MongoDB went away');
  }
  await expect(writeWholeFile(file, bytesOf(failing()))).rejects.toThrow('went away');
  expect([readFileSync(file), readdirSync(folder)]).toEqual([bytes, names]);
});

test('a restore waits for the service to stop, and one that broke off is not started on', async () => {
  const target = testSettings();
  const url = target.MONGODB_URL;
  const [fresh, source] = await Promise.all([start(target), opened()]);
  await expect(maintain(url, (one) => one.takeBackup())).rejects.toThrow('is empty');
  await expect(restoreInto(url, source)).rejects.toThrow('pricewatch is running');
  await fresh.stop();

  async function* frames() {
    yield* source.frames();
    throw new Error('Broken off');
  }
  await expect(restoreInto(url, { ...source, frames })).rejects.toThrow('Broken off');
  await expect(start(target)).rejects.toThrow('has not finished');
  await expect(maintain(url, (one) => one.takeBackup())).rejects.toThrow('has not finished');
  await restoreInto(url, source);
  expect((await (await start(target)).api.get('/v1/watchlists')).items).toHaveLength(1);
});

test('the data of the first schema is backed up as it is, and migrated after its restore', async () => {
  const { collections, replies, watchId } = JSON.parse(
    readFileSync(new URL('../../dumps/schema-1.json', import.meta.url), 'utf8'),
  );
  const [url, target, old] = [newDatabaseUrl(), testSettings(), join(folder, 'old')];
  await loadDump(url, collections);
  await maintain(url, async (one) => writeWholeFile(old, bytesOf((await one.takeBackup()).frames)));
  await restoreInto(target.MONGODB_URL, await opened(old));
  const restored = await start(target);
  const path = `/v1/watches/${watchId}/history`;
  expect(await restored.api.get(path)).toMatchObject(replies[path]);
});

test('what happens during a backup is in it whole, or not at all', async () => {
  const receiver = await startReceiver();
  const { list, shop } = await newList(['/drops', '/deleted'], { webhooks: [{ url: receiver.url }] });
  const [dropping, deleted] = list.watches;
  const product = await api.post(`/v1/watchlists/${list.id}/products`, { sku: 'A', price: '5' });
  let late;
  const before = {
    async watches() {
      late = (await newList(['/late'])).list;
      await api.patch(`/v1/products/${product.id}`, { price: '6' });
    },
    async history() {
      shop.pages['/drops'] = productPage('8.00');
      await api.checkNow(dropping.id);
      await receiver.nth(1);
      await api.delete(`/v1/watches/${deleted.id}`);
    },
  };
  async function* disturbed(frames) {
    for await (const frame of frames) {
      if (frame.kind === 'C') await before[BSON.deserialize(frame.bson).name]?.();
      yield frame;
    }
  }
  const busy = join(folder, 'busy');
  await maintain(settings.MONGODB_URL, async (one) =>
    writeWholeFile(busy, bytesOf(disturbed((await one.takeBackup()).frames))),
  );
  const target = testSettings();
  await restoreInto(target.MONGODB_URL, await opened(busy));
  const copy = await dumpOf(target.MONGODB_URL);
  for (const { id } of [deleted, late, late.watches[0]])
    expect(JSON.stringify([copy.watchlists, copy.watches, copy.history])).not.toContain(id);
  expect(copy.history.documents.filter(({ watchId }) => watchId === product.id)).toMatchObject([
    { price: '5.00' },
  ]);

  const restored = await start(target);
  await restored.api.checkNow(dropping.id);
  expect((await receiver.nth(2)).id).toBe(receiver.requests[0].id);
  expect(await restored.api.all(`/v1/events?watchId=${dropping.id}`)).toHaveLength(1);
  const history = await restored.api.all(`/v1/watches/${dropping.id}/history`);
  expect(history.map(({ price }) => price)).toEqual(['8.00', '10.00']);
});

test('two products that had one SKU in turn are both restored', async () => {
  const { list } = await newList([]);
  const [first, second] = [
    await api.post(`/v1/watchlists/${list.id}/products`, { sku: 'X' }),
    'f'.repeat(24),
  ];
  const source = await maintain(settings.MONGODB_URL, async (one) => {
    const { header, frames } = await one.takeBackup();
    const all = [];
    for await (const frame of frames) {
      const content = BSON.deserialize(frame.bson);
      if (frame.kind !== 'S') all.push(frame);
      if (content._id === first.id)
        all.push({ kind: 'D', bson: BSON.serialize({ ...content, _id: second }) });
    }
    return { header, frames: () => all };
  });
  const url = newDatabaseUrl();
  expect((await restoreInto(url, source)).notes).toEqual([expect.stringContaining(first.id)]);
  const { documents } = (await dumpOf(url)).products;
  expect(documents.filter(({ watchlistId }) => watchlistId === list.id).map(({ sku }) => sku)).toEqual([
    `X-${first.id}`,
    'X',
  ]);
});
