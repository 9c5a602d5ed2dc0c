import { describe, expect, test } from 'vitest';
import { useInstallation } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';
import { productPage, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const { api, skip } = useInstallation(['serve'], { PRICEWATCH_SHOP_RATE: '1000' });

async function hooked(webhookRequest, listRequest = {}) {
  const receiver = await startReceiver();
  const webhooks = [{ url: receiver.url, ...webhookRequest }];
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '30d', webhooks, ...listRequest });
  const path = `/v1/webhooks/${list.webhooks[0].id}`;
  const deliveriesWhen = (count, condition) =>
    until(`${count} deliveries to satisfy ${condition}`, async () => {
      const deliveries = await api.all(`${path}/deliveries`);
      return deliveries.filter(condition).length === count && deliveries;
    });
  async function watchCake() {
    const shop = await startShop({ '/cake': productPage('100.00') });
    const { id } = await api.post(`/v1/watchlists/${list.id}/watches`, { url: `${shop.origin}/cake` });
    await api.watchWhen(id, ({ status }) => status === 'ok');
    return (page) => {
      shop.pages['/cake'] = page;
      return api.checkNow(id);
    };
  }
  return { receiver, list, path, deliveriesWhen, watchCake };
}
const isDelivered = ({ status }) => status === 'delivered';

describe.concurrent('a webhook', () => {
  test('gets only the types that it chose, which its list then sends', async () => {
    const { receiver, list, path, watchCake } = await hooked({ events: ['price.increased'] });
    await api.patch(path, { events: ['price.increased', 'stock.changed'] });
    expect((await api.get(`/v1/watchlists/${list.id}`)).events).toEqual(['price.increased', 'stock.changed']);
    const show = await watchCake();
    await show(productPage('90.00'));
    await show(productPage('95.00'));
    await show('<h1>Lemon cake</h1><p>Sold out</p>');
    await receiver.nth(2);
    expect(receiver.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
      { type: 'price.increased', data: { price: '95.00' } },
      { type: 'stock.changed', data: { price: null, availability: 'OutOfStock' } },
    ]);
  });

  test('in a chat gets a backlog as one message, which is retried and logged for each event', async () => {
    const { receiver, list, path, deliveriesWhen } = await hooked(
      { format: 'discord' },
      { alert: { below: '500' } },
    );
    const prices = Array.from({ length: 120 }, (_, index) => 100 + index);
    const shop = await startShop(
      Object.fromEntries(prices.map((price) => [`/${price}`, productPage(`${price}.00`)])),
    );
    await api.patch(path, { paused: true });
    const watches = prices.map((price) => ({ url: `${shop.origin}/${price}` }));
    await api.post(`/v1/watchlists/${list.id}/watches/batch`, { watches });
    await deliveriesWhen(120, Boolean);
    receiver.answer = (response) => response.writeHead(receiver.requests.length === 1 ? 500 : 204).end();
    await api.patch(path, { paused: false });

    const deliveries = await deliveriesWhen(120, isDelivered);
    for (const { attempts } of deliveries)
      expect(attempts.map(({ httpStatus }) => httpStatus)).toEqual([500, 204]);
    expect(receiver.requests).toHaveLength(2);
    const { content, embeds } = JSON.parse(receiver.requests[1].body);
    expect(content).toBe('Cakes: 120 price drops');
    expect(embeds[0].description).toMatch(/^\*\*Lemon cake\*\*: 100.00 USD, under 500.00.*\nand 100 more$/s);
  });

  test.each(['slack', 'discord', 'teams', 'ntfy'])(
    'in %s gets a test, a drop and its replay',
    async (format) => {
      const { receiver, path, deliveriesWhen, watchCake } = await hooked({ format });
      await api.post(`${path}/test`);
      expect((await receiver.nth(1)).body).toContain('alerts will arrive here');
      await (await watchCake())(productPage('75.00'));
      const [{ eventId }] = await deliveriesWhen(2, isDelivered);
      await api.post(`/v1/events/${eventId}/replay`);
      expect((await receiver.nth(3)).body).toContain('100.00 → 75.00 USD (−25.0%)');
      expect(receiver.requests[1].body).toBe(receiver.requests[2].body);
    },
  );

  test('in a chat takes along what waits for a retry, once the channel is back', async () => {
    const { receiver, path, deliveriesWhen } = await hooked({ format: 'slack' });
    receiver.answer = (response) => response.writeHead(429, { 'retry-after': '600' }).end();
    await api.post(`${path}/test`);
    await deliveriesWhen(1, ({ attempts }) => attempts.length > 0);
    receiver.answer = (response) => response.end('ok');
    await api.post(`${path}/test`);
    await api.patch(path, { heldUntil: null });
    await deliveriesWhen(2, isDelivered);
    expect(receiver.requests).toHaveLength(2);
  });

  test("never shows a chat's path, nor takes the mask for a URL", async () => {
    const { receiver, list, path } = await hooked({ format: 'slack' });
    const masked = `${new URL(receiver.url).origin}/***`;
    const shown = [
      list.webhooks[0],
      (await api.get(`/v1/watchlists/${list.id}`)).webhooks[0],
      await api.get(path),
      await api.patch(path, { format: 'json' }),
    ];
    expect(shown.map(({ url }) => url)).toEqual(Array(4).fill(masked));
    expect((await api.request('PATCH', path, { url: masked })).body.errors[0].field).toBe('url');
  });

  test('is the only way for a digest while no mail server is set', async () => {
    const { list } = await hooked({});
    const request = { cron: '0 8 * * *', emails: ['team@example.com'] };
    const { body } = await api.request('POST', `/v1/watchlists/${list.id}/digests`, request);
    expect(body.detail).toContain('PRICEWATCH_SMTP_URL');
  });
});

// Not beside the others, as it moves their clock too.
test('a webhook gets the low that a cooldown held, if the shop still shows it at the end', async () => {
  const { receiver, watchCake } = await hooked({}, { alert: { cooldown: '6h' } });
  const show = await watchCake();
  await show(productPage('90.00'));
  await show(productPage('80.00'));
  skip(6 * 3_600_000);
  expect(JSON.parse((await receiver.nth(2)).body).data).toMatchObject({ price: '80.00', delayed: true });
});
