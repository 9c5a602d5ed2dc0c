import { describe, expect, test } from 'vitest';
import { clientOf } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';
import { productPage, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;
const answering =
  (status, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end();

async function hooked(answer = answering(204)) {
  const receiver = Object.assign(await startReceiver(), { answer });
  const list = await api.post('/v1/watchlists', {
    name: 'Cakes',
    every: '1h',
    webhooks: [{ url: receiver.url }],
  });
  const [webhook] = list.webhooks;
  const path = `/v1/webhooks/${webhook.id}`;
  const deliveryWhen = (condition) =>
    until(`a delivery to satisfy ${condition}`, async () =>
      (await api.all(`${path}/deliveries`)).find(condition),
    );
  return { receiver, list, webhook, path, deliveryWhen, send: () => api.post(`${path}/test`) };
}

describe.concurrent('deliveries', () => {
  test.each([[500], [302]])(
    'a %i is retried under the same id, and each attempt is logged',
    async (status) => {
      const { receiver, webhook, send, deliveryWhen } = await hooked(
        answering(status, { location: '/elsewhere' }),
      );
      await send();
      const first = await receiver.nth(1);
      receiver.answer = answering(200);
      const second = await receiver.nth(2);
      expect([second.id, second.body]).toEqual([first.id, first.body]);
      expect(second.verify(webhook.secret).type).toBe('webhook.test');
      const { attempts } = await deliveryWhen(({ status }) => status === 'delivered');
      expect(attempts.map(({ httpStatus }) => httpStatus)).toEqual([status, 200]);
    },
  );

  test('Retry-After sets the next attempt, until an admin ends the hold', async () => {
    const { receiver, path, send, deliveryWhen } = await hooked(answering(429, { 'retry-after': '600' }));
    await send();
    const { nextAttemptAt, attempts } = await deliveryWhen(({ attempts }) => attempts.length > 0);
    expect(new Date(nextAttemptAt) - new Date(attempts[0].at)).toBeGreaterThanOrEqual(600_000);
    receiver.answer = answering(204);
    expect(await api.post(`${path}/replay`)).toEqual({ replayed: 1 });
    expect((await deliveryWhen(Boolean)).nextAttemptAt).toBe((await api.get(path)).heldUntil);
    await api.patch(path, { heldUntil: null });
    await deliveryWhen(({ status }) => status === 'delivered');
  });

  test('a 410 disables the webhook until it is enabled, and what failed can be replayed', async () => {
    const { receiver, path, send, deliveryWhen } = await hooked(answering(410));
    const { eventId } = await send();
    await deliveryWhen(({ status }) => status === 'failed');
    expect((await api.get(path)).disabled).toBe(true);
    expect((await api.request('POST', `${path}/replay`)).status).toBe(409);

    receiver.answer = answering(204);
    await api.patch(path, { disabled: false });
    await api.post(`/v1/events/${eventId}/replay`);
    expect((await receiver.nth(2)).id).toBe(eventId);
  });

  test("only an admin sees a receiver's reason, and a new URL mends the webhook", async () => {
    const { receiver, path, send, deliveryWhen } = await hooked((response) =>
      response.writeHead(410).end('Moved house'),
    );
    const { eventId } = await send();
    expect((await deliveryWhen(({ status }) => status === 'failed')).attempts[0].answer).toBe('Moved house');
    expect((await api.get(path)).refusal).toMatchObject({ httpStatus: 410, answer: 'Moved house' });
    const { token } = await api.post('/v1/tokens', { name: 'Editor', role: 'editor' });
    for (const shown of [path, `${path}/deliveries`, `/v1/events/${eventId}`]) {
      const { text } = await clientOf(installation.url, token).request('GET', shown);
      expect(text).toContain('answered HTTP 410');
      expect(text).not.toContain('Moved house');
    }
    expect(await api.patch(path, { url: `${receiver.url}/new` })).toMatchObject({
      disabled: false,
      refusal: null,
    });
  });

  test('a paused webhook keeps its deliveries for later', async () => {
    const [paused, other] = [await hooked(), await hooked()];
    await api.patch(paused.path, { paused: true });
    await paused.send();
    await other.send();
    await other.deliveryWhen(({ status }) => status === 'delivered');
    expect(paused.receiver.requests).toEqual([]);
    await api.patch(paused.path, { paused: false });
    await paused.deliveryWhen(({ status }) => status === 'delivered');
  });

  test('both secrets verify during a rotation, and only the new one without an overlap', async () => {
    const { receiver, webhook, path, send } = await hooked();
    const second = await api.post(`${path}/rotate-secret`);
    await send();
    for (const { secret } of [webhook, second])
      expect((await receiver.nth(1)).verify(secret).type).toBe('webhook.test');

    const third = await api.post(`${path}/rotate-secret`, { overlap: '0s' });
    await send();
    const request = await receiver.nth(2);
    expect(request.verify(third.secret).type).toBe('webhook.test');
    for (const { secret } of [webhook, second]) expect(() => request.verify(secret)).toThrow(/signature/);
  });

  test('a receiver that hangs delays no other', async () => {
    const { receiver: hanging, list, path } = await hooked(() => null);
    const healthy = await startReceiver();
    await api.post(`/v1/watchlists/${list.id}/webhooks`, { url: healthy.url });
    const paths = Array.from({ length: 40 }, (_, index) => `/${index}`);
    const shop = await startShop(Object.fromEntries(paths.map((one) => [one, productPage('5.00')])));
    const watches = paths.map((one) => ({ url: shop.origin + one, alert: { below: '6' } }));
    await api.post(`/v1/watchlists/${list.id}/watches/batch`, { watches });

    await healthy.nth(paths.length);
    // At eight requests at a time, each left to time out, it cannot have been given them all.
    expect(hanging.requests.length).toBeLessThan(paths.length);
    expect(await api.all(`${path}/deliveries?status=pending`)).toHaveLength(paths.length);
    hanging.close();
  });
});
