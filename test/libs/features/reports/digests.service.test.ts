import { readXlsx } from 'hucre/xlsx';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { clientOf } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { startMailServer } from '../../../support/mail-server.js';
import { startReceiver } from '../../../support/receiver.js';
import { productPage, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const mail = await startMailServer();
const rules = new Map();
mail.admit = async (address) => rules.get(address)?.();
afterAll(mail.close);
const refusing = (responseCode) => () =>
  Promise.reject(Object.assign(new Error('Not now'), { responseCode }));
const nthMail = (address, count) =>
  until(`mail ${count} to ${address}`, () => mail.mailsTo(address)[count - 1]);

const installation = useInstallation(['serve', 'scheduler'], {
  PRICEWATCH_SMTP_URL: mail.url,
  PRICEWATCH_SMTP_FROM: 'Prices <prices@example.com>',
});
const { api } = installation;
const YEARLY = '0 0 29 2 *';

async function market(request, title = 'Lemon cake') {
  const receiver = await startReceiver();
  const shop = await startShop({ '/cake': productPage('100.00', { title }) });
  const webhooks = [{ url: receiver.url, format: 'ntfy', events: [] }];
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '1h', currency: 'USD', webhooks });
  const base = `/v1/watchlists/${list.id}`;
  const product = await api.post(`${base}/products`, { sku: 'LC-1', price: '95.00' });
  const watch = await api.post(`${base}/watches`, { url: `${shop.origin}/cake`, productId: product.id });
  await api.watchWhen(watch.id, ({ status }) => status === 'ok');
  const webhookId = list.webhooks[0].id;
  const digest = await api.post(`${base}/digests`, { cron: YEARLY, webhookId, ...request });
  const path = `/v1/digests/${digest.id}`;
  return {
    receiver,
    base,
    path,
    webhookId,
    send: () => api.post(`${path}/send`),
    digestWhen: (condition) =>
      until(`a digest to satisfy ${condition}`, async () => condition(await api.get(path))),
    async setPrice(price) {
      shop.pages['/cake'] = productPage(price, { title });
      const before = (await api.all(`/v1/events?watchId=${watch.id}`)).length;
      await api.checkNow(watch.id);
      await until('the event', async () => (await api.all(`/v1/events?watchId=${watch.id}`)).length > before);
    },
  };
}

describe.concurrent('a digest', () => {
  test('can be weekly, and carry the positions as a workbook, without costs', async () => {
    const { base, path, send } = await market({
      cron: '0 8 * * 1',
      emails: ['weekly@example.com'],
      attachPositions: true,
    });
    expect((await api.request('PATCH', path, { emails: [] })).body.errors).toMatchObject([
      { field: 'attachPositions' },
    ]);
    const [product] = await api.all(`${base}/products`);
    expect((await api.patch(`/v1/products/${product.id}`, { cost: '40' })).marginPercent).toBeGreaterThan(0);
    await send();
    const [{ filename, content }] = (await nthMail('weekly@example.com', 1)).attachments;
    expect(filename).toBe('cakes-positions.xlsx');
    const [header, row] = (await readXlsx(new Uint8Array(content))).sheets[0].rows;
    expect([header[0], row[0]]).toEqual(['sku', 'LC-1']);
    expect(header.filter((name, at) => /cost|margin/i.test(name) && row[at])).toEqual([]);
  });

  test('lists what changed since the last one, and how many products are undercut', async () => {
    const { receiver, base, send, setPrice, digestWhen } = await market(
      { emails: ['team@example.com'] },
      'Tea & cake [pay](https://evil.example)',
    );
    await setPrice('80.00');
    await until('the undercut', async () => (await api.all(`${base}/products?undercut=true`)).length);
    await send();
    const { subject, from, text, html } = await nthMail('team@example.com', 1);
    expect([subject, from.address]).toEqual(['Cakes: digest, 1 price drop', 'prices@example.com']);
    for (const body of [text, html, (await receiver.nth(1)).body]) {
      expect(body).toContain('100.00 → 80.00 USD (−20.0%)');
      expect(body).toContain('Products undercut now: 1 of 1.');
      expect(body).not.toContain('evil.example');
    }
    expect(html).toContain('<b>Tea &amp; cake');

    await digestWhen(({ nextAt }) => new Date(nextAt) > new Date());
    await send();
    expect((await nthMail('team@example.com', 2)).subject).toBe('Cakes: digest, nothing new');
  });

  test('asks about a price that needs a look', async () => {
    const { receiver, send, setPrice } = await market({});
    await setPrice('1.00');
    await send();
    const { body } = await receiver.nth(1);
    expect(body).toContain('is it 1.00 USD? It was 100.00');
    expect(body).toContain('Prices that need a look now: 1.');
  });

  test('fires by its cron, and two schedulers tell each event once', async () => {
    const { receiver, path, setPrice } = await market({ cron: '* * * * * *' });
    const prices = ['90.00', '80.00', '70.00', '60.00'];
    for (const price of prices) await setPrice(price);
    const told = () => receiver.requests.flatMap(({ body }) => body.match(/(?<=→ )[\d.]+/g) ?? []);
    await until('the last drop', () => told().includes('60.00'));
    await receiver.nth(receiver.requests.length + 2);
    await api.delete(path);
    expect(told().sort().reverse()).toEqual(prices);
  });

  test('that fails is retried with all that it owes, and its other channel is not repeated', async () => {
    const { receiver, path, send, setPrice, digestWhen } = await market({ emails: ['down@example.com'] });
    const refuse = vi.fn(refusing(451));
    rules.set('down@example.com', refuse);
    await setPrice('90.00');
    await send();
    await receiver.nth(1);
    await digestWhen(({ lastError }) => lastError?.includes('451 Not now'));
    await until('a retry', () => refuse.mock.calls.length > 1);
    await setPrice('70.00');
    rules.delete('down@example.com');
    // An edit brings the next retry forward.
    await api.patch(path, { paused: false });
    const { text } = await nthMail('down@example.com', 1);
    expect(text.match(/→ [\d.]+/g)).toEqual(['→ 70.00', '→ 90.00']);
    await digestWhen(({ lastError }) => lastError === null);
    expect(receiver.requests).toHaveLength(1);
  });

  test('reaches the others when one address is refused, and names it', async () => {
    rules.set('typo@example.com', refusing(550));
    const { send, digestWhen } = await market({
      webhookId: null,
      emails: ['typo@example.com', 'ok@example.com'],
    });
    await send();
    await nthMail('ok@example.com', 1);
    await digestWhen(({ lastError, lastSentAt }) => lastSentAt && lastError?.includes('typo@example.com'));
  });

  test('that is refused for good waits for its next firing, and only an admin sees for whom', async () => {
    rules.set('s3cret@example.com', refusing(550));
    const { base, path, send, digestWhen } = await market({
      webhookId: null,
      emails: ['s3cret@example.com'],
    });
    const { nextAt } = await api.get(path);
    await send();
    await digestWhen(({ lastError }) => lastError?.includes('s3cret@example.com (550 Not now)'));
    expect(await api.get(path)).toMatchObject({ nextAt, lastSentAt: null });

    const { token } = await api.post('/v1/tokens', { name: 'Editor', role: 'editor' });
    const editor = clientOf(installation.url, token);
    const shown = [await editor.get(path), ...(await editor.all(`${base}/digests`))];
    expect(shown).toMatchObject(
      Array(2).fill({ emails: ['***@example.com'], lastError: expect.any(String) }),
    );
    expect(JSON.stringify([shown, installation.processes.map(({ output }) => output)])).not.toContain(
      's3cret',
    );
  });

  test("that meets a Retry-After holds the webhook's other messages, and waits for it", async () => {
    const { receiver, path, webhookId, send, digestWhen } = await market({});
    receiver.answer = (response) => response.writeHead(429, { 'retry-after': '600' }).end('Slow down');
    await send();
    await digestWhen(({ lastError }) => lastError?.includes('Slow down'));
    await send();
    await digestWhen(({ lastError }) => lastError?.includes('asked for a pause'));
    expect((await api.get(path)).nextAt).toBe((await api.get(`/v1/webhooks/${webhookId}`)).heldUntil);
    expect(receiver.requests).toHaveLength(1);
  });

  test('that a mail server stalls delays no check, chat or other email', async () => {
    let resume;
    rules.set('slow@example.com', () => new Promise((resolve) => (resume = resolve)));
    const [slow, other] = [
      await market({ emails: ['slow@example.com'] }),
      await market({ emails: ['quick@example.com'] }),
    ];
    await slow.send();
    await until('the stall', () => resume);
    await slow.receiver.nth(1);
    await other.setPrice('90.00');
    await other.send();
    await nthMail('quick@example.com', 1);
    rules.delete('slow@example.com');
    resume();
    await nthMail('slow@example.com', 1);
  });

  test('that cannot work is refused by its field, and keeps its webhook', async () => {
    const { base, path, webhookId, receiver } = await market({});
    const signed = await api.post(`${base}/webhooks`, { url: receiver.url });
    for (const [change, field] of [
      [{ cron: '0 8' }, 'cron'],
      [{ timezone: 'Mars/Olympus' }, 'timezone'],
      [{ emails: ['a@example.com\r\nBcc: b@example.com'] }, 'emails[0]'],
      [{ webhookId: null }, 'webhookId'],
      [{ webhookId: signed.id }, 'webhookId'],
      [{ webhookId: (await market({})).webhookId }, 'webhookId'],
    ]) {
      const created = await api.request('POST', `${base}/digests`, { cron: YEARLY, webhookId, ...change });
      const edited = await api.request('PATCH', path, change);
      expect([created, edited].map(({ body }) => body.errors?.[0].field)).toEqual([field, field]);
    }
    expect((await api.request('DELETE', `/v1/webhooks/${webhookId}`)).status).toBe(409);
    await api.delete(base);
    expect((await api.request('GET', path)).status).toBe(404);
  });
});
