import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '../../libs/store/migrations.js';
import { clientOf } from '../support/client.js';
import { restore } from '../support/dump.js';
import { startInProcess } from '../support/in-process.js';
import { testSettings } from '../support/installation.js';
import { startReceiver } from '../support/receiver.js';
import { productPage, startShop } from '../support/shop.js';

const folder = new URL('.', import.meta.url);
const names = readdirSync(folder).filter((name) => name.endsWith('.json'));

test("today's schema has a dump", () => {
  expect(names).toContain(`schema-${MIGRATIONS.length}.json`);
});

test.each(names)('%s opens whole, and its watch goes on where it was', async (name) => {
  const { watchId, webhookId, secret, token, replies, collections } = JSON.parse(
    readFileSync(new URL(name, folder), 'utf8'),
  );
  const settings = testSettings();
  await restore(settings.MONGODB_URL, collections);
  const serve = await startInProcess('serve', settings);
  onTestFinished(serve.stop);
  await serve.ready();
  const api = clientOf(serve.url);
  // Until schema 10, a cost could be found from a suggestion's id, so the upgrade gives each a new one.
  const isUnsalted = collections.pricings?.documents.some(({ salt }) => !salt);
  for (const [path, reply] of Object.entries(replies)) {
    if (isUnsalted && path.includes('/suggestions'))
      for (const item of reply.items) item.id = expect.not.stringMatching(item.id);
    await expect.poll(() => api.get(path), { message: path, timeout: 30_000 }).toMatchObject(reply);
  }
  expect((await clientOf(serve.url, token).get(`/v1/watches/${watchId}`)).latest.price).toBe('99.00');

  const [shop, receiver] = await Promise.all([startShop({ '/cake': productPage('80.00') }), startReceiver()]);
  await api.patch(`/v1/webhooks/${webhookId}`, { url: receiver.url });
  await api.patch(`/v1/watches/${watchId}`, { url: `${shop.origin}/cake` });
  await api.checkNow(watchId);
  const { data } = (await receiver.nth(1)).verify(secret);
  expect(data).toMatchObject({ price: '80.00', previousPrice: '99.00' });
  // A dump that records its lineage is noticed to be a restored one, and its numbers jump.
  if (collections.meta.documents.some(({ _id }) => _id === 'lineage'))
    expect(data.sequence).toBeGreaterThan(2);
  else expect(data.sequence).toBe(2);
});
