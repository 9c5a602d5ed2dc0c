import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createLogger, createMetrics } from '#base/telemetry';
import { newId } from '#features/events';
import { createDeliver, newDelivery, newWebhook } from '#features/notify';
import { createAddressGuard, createPoster } from '#reading/fetch';
import { openStore } from '#store';
import { testEvent } from '../../../../libs/features/notify/webhook.js';
import { newDatabaseUrl } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';

const HOUR = 3_600_000;
const store = openStore(newDatabaseUrl(), { keepPagesMs: 60_000, onWaiting: console.error });
const loopback = async () => [{ address: '127.0.0.1', family: 4 }];
const poster = createPoster({ guard: createAddressGuard(['127.0.0.1'], loopback) });
const parts = { store, post: poster.post, log: createLogger('silent', 'worker') };
beforeAll(() => store.ready);
afterAll(() => Promise.all([store.close(), poster.close()]));

const answering =
  (status, body = '', headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body);

async function hooked(format, url) {
  const webhook = newWebhook(newId(), newId(), url, store.now(), { format });
  await store.watchlists.insert({ id: webhook.watchlistId, name: 'Cakes' });
  await store.webhooks.insert([webhook]);
  // Each run is a worker that knows nothing of the others.
  const run = () =>
    createDeliver(
      { ...parts, metrics: createMetrics() },
      new AbortController().signal,
    )({ webhookId: webhook.id });
  return {
    ...webhook,
    run,
    async send(count = 1) {
      for (let made = 0; made < count; made++) {
        const event = testEvent(newId(), webhook, store.now());
        await store.events.insert(event);
        await store.deliveries.insert(newDelivery(event, webhook));
      }
      await run();
    },
    stored: () => store.webhooks.get(webhook.id),
    deliveries: async () => (await store.deliveries.list({ webhookId: webhook.id }, { limit: 100 })).items,
  };
}
const receiverThat = async (answer) => Object.assign(await startReceiver(), { answer });

test.each(['json', 'slack'])(
  '%s: a Retry-After holds all for that URL, and costs it no retry',
  async (format) => {
    const receiver = await receiverThat(answering(429, '', { 'retry-after': '600' }));
    const [first, sibling] = [await hooked(format, receiver.url), await hooked(format, receiver.url)];
    await first.send(3);
    receiver.answer = answering(204);
    await first.send();
    await sibling.send();
    expect(receiver.requests).toHaveLength(1);
    expect(await sibling.deliveries()).toMatchObject([{ status: 'pending', failures: 0, attempts: [] }]);

    await store.webhooks.update(sibling.id, { heldUntil: store.now() });
    await sibling.run();
    expect(await sibling.deliveries()).toMatchObject([{ status: 'delivered' }]);
  },
);

test("Discord's 404 is the last request, and all that was meant for it goes to the mended URL", async () => {
  const [gone, mended] = [await receiverThat(answering(404, 'Unknown Webhook')), await startReceiver()];
  const webhook = await hooked('discord', gone.url);
  await webhook.send();
  await webhook.send();
  expect(gone.requests).toHaveLength(1);
  expect(await webhook.stored()).toMatchObject({
    disabledAt: expect.any(Date),
    refusal: { httpStatus: 404, answer: 'Unknown Webhook' },
  });

  await store.webhooks.update(webhook.id, { url: mended.url, disabledAt: null });
  expect(await store.deliveries.replayFailed(webhook.id, store.now())).toBe(2);
  await webhook.run();
  expect(await webhook.deliveries()).toMatchObject([{ status: 'delivered' }, { status: 'delivered' }]);
});

test('a refused message fails alone, and shows on the webhook until another arrives', async () => {
  const receiver = await receiverThat(answering(400, 'invalid_blocks'));
  const webhook = await hooked('slack', receiver.url);
  await webhook.send();
  expect(await webhook.stored()).toMatchObject({ disabledAt: null, refusal: { answer: 'invalid_blocks' } });
  receiver.answer = answering(200, 'ok');
  await webhook.send();
  expect((await webhook.stored()).refusal).toBeNull();
  expect((await webhook.deliveries()).map(({ status }) => status).sort()).toEqual(['delivered', 'failed']);
});

test('a final answer from the former URL neither disables a mended webhook nor fails its delivery', async () => {
  const receiver = await startReceiver();
  const webhook = await hooked('discord', receiver.url);
  receiver.answer = async (response) => {
    await store.webhooks.update(webhook.id, { url: `${receiver.url}/new` });
    answering(404)(response);
  };
  await webhook.send();
  expect((await webhook.stored()).disabledAt).toBeNull();
  expect(await webhook.deliveries()).toMatchObject([{ status: 'pending' }]);
});

test('a receiver that echoes the request and its secret gets none of it into the log', async () => {
  const receiver = await startReceiver();
  const { port } = new URL(receiver.url);
  const webhook = await hooked('json', `http://ann:hunter2@eo7k2.example.com:${port}/t0ken?key=s3same`);
  receiver.answer = (response) => {
    const { url, headers } = response.req;
    const echo = [url, headers.host, headers.authorization, headers['webhook-signature'], webhook.secret];
    answering(500, `Bad: ${echo.join(' ')}`)(response);
  };
  await webhook.send();
  const [{ error, answer }] = (await webhook.deliveries())[0].attempts;
  expect(error).toBe(`***.example.com:${port} answered HTTP 500.`);
  expect(answer.match(/\w+/g)).toEqual(['Bad', 'key', 'example', 'com', port, 'Basic']);
});

test.each([HOUR, -HOUR])("a worker whose clock is off by %i ms goes by MongoDB's", async (offMs) => {
  const receiver = await receiverThat(answering(500));
  const webhook = await hooked('json', receiver.url);
  const before = store.now();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + offMs });
  onTestFinished(() => void vi.useRealTimers());
  await webhook.send();
  // The wait is made long, so that it cannot end during the test.
  const [delivery] = await webhook.deliveries();
  const verdict = { ...delivery, nextAttemptAt: new Date(+before + HOUR / 2) };
  await store.deliveries.record([{ delivery, verdict }], delivery.attempts[0]);
  const requests = receiver.requests.length;
  await webhook.run();
  vi.useRealTimers();

  expect(receiver.requests).toHaveLength(requests);
  expect(receiver.requests[0].verify(webhook.secret).type).toBe('webhook.test');
  for (const time of [delivery.attempts[0].at, delivery.nextAttemptAt])
    expect(Math.abs(time - before)).toBeLessThan(HOUR / 2);
});

test('the backlog that raises PricewatchDeliveriesStuck leaves out a paused webhook', async () => {
  async function backlog() {
    await store.census.take(store.now(), { shopRate: 1, movers: 0 });
    return (await store.census.last()).pendingDeliveries;
  }
  const before = await backlog();
  const webhook = await hooked('json', (await startReceiver()).url);
  await store.webhooks.update(webhook.id, { paused: true });
  await webhook.send(2);
  expect(await backlog()).toBe(before);
  await store.webhooks.update(webhook.id, { paused: false });
  expect(await backlog()).toBe(before + 2);
});
