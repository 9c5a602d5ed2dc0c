import { execFileSync } from 'node:child_process';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { chatRequest } from '../../libs/features/notify/chat/formats.js';
import { sendEmail } from '../../libs/features/notify/mailer.js';
import { clientOf } from '../support/client.js';
import { startRole } from '../support/command.js';
import { testSettings } from '../support/installation.js';
import { productPage, startShop } from '../support/shop.js';
import { until } from '../support/until.js';
import { describeWith } from './programs.js';
import { freeAddress, PEM_PATH, startServer } from './servers.js';

async function startValkey() {
  const address = await freeAddress();
  const server = await startServer('valkey-server', {
    args: ['DIR/valkey.conf'],
    files: {
      'valkey.conf': `bind 127.0.0.1\nport ${address.split(':')[1]}\ndir DIR/\nsave ""\nrequirepass p@ss`,
    },
    ready: /Ready to accept connections/,
  });
  return { ...server, url: `redis://:p%40ss@${address}` };
}

/** It takes mail only after STARTTLS and a login. */
async function startMailpit() {
  const [smtp, web] = [await freeAddress(), await freeAddress()];
  const server = await startServer('mailpit', {
    args: [
      ...['--smtp', smtp, '--listen', web, '--database', 'DIR/mail.db', '--smtp-auth-file', 'DIR/passwords'],
      ...['--smtp-tls-cert', PEM_PATH, '--smtp-tls-key', PEM_PATH, '--smtp-require-starttls'],
      ...['--disable-version-check', '--smtp-disable-rdns'],
    ],
    files: { passwords: 'prices:p@ss\n' },
    ready: /accessible via/,
  });
  const get = (path: string) => fetch(`http://${web}/api/v1${path}`);
  return { ...server, smtp, get };
}

/** Only the user "prices" may write or read. */
async function startNtfy() {
  const address = await freeAddress();
  const config = { 'listen-http': address, 'auth-file': 'DIR/users.db', 'auth-default-access': 'deny-all' };
  const server = await startServer('ntfy', {
    args: ['serve', '--config', 'DIR/server.yml'],
    files: { 'server.yml': JSON.stringify(config) },
    ready: /Listening on/,
  });
  execFileSync('ntfy', ['user', '--config', `${server.dir}/server.yml`, 'add', '--role=admin', 'prices'], {
    env: { PATH: process.env.PATH, NTFY_PASSWORD: 'p@ss' },
    stdio: 'pipe',
  });
  const headers = { authorization: `Basic ${btoa('prices:p@ss')}` };
  async function messagesOf(topic: string) {
    const lines = await (await fetch(`http://${address}/${topic}/json?poll=1`, { headers })).text();
    return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  }
  return { ...server, address, headers, messagesOf };
}

describeWith(['valkey-server', 'mailpit', 'ntfy'], 'The service on Valkey, with Mailpit and ntfy', () => {
  const started = [];
  let mailpit;
  let ntfy;
  let api;
  beforeAll(async () => {
    for (const start of [startValkey, startMailpit, startNtfy]) started.push(await start());
    [, mailpit, ntfy] = started;
    const settings = testSettings({
      REDIS_URL: started[0].url,
      PRICEWATCH_SMTP_URL: `smtp://prices:p%40ss@${mailpit.smtp}`,
      PRICEWATCH_SMTP_FROM: 'Prices <prices@example.com>',
      PRICEWATCH_DATA_DIR: started[0].dir,
      NODE_EXTRA_CA_CERTS: PEM_PATH,
    });
    const service = await startRole('serve', settings);
    started.push({ stop: () => service.stop('SIGKILL') });
    await service.ready();
    api = clientOf(service.url);
  });
  afterAll(() => Promise.all(started.map(({ stop }) => stop())));

  const listWith = (url: string) =>
    api.post('/v1/watchlists', {
      name: 'Käse',
      every: '1h',
      currency: 'USD',
      webhooks: [{ url, format: 'ntfy' }],
    });

  test('a drop reaches a protected topic, and its digest a mailbox', async () => {
    const shop = await startShop({ '/brie': productPage('100.00', { title: 'Crème brûlée' }) });
    onTestFinished(shop.close);
    const base = `/v1/watchlists/${(await listWith(`http://prices:p%40ss@${ntfy.address}/drops`)).id}`;
    const product = await api.post(`${base}/products`, { sku: 'LC-1', price: '95.00' });
    const watch = await api.post(`${base}/watches`, { url: `${shop.origin}/brie`, productId: product.id });
    const digest = await api.post(`${base}/digests`, {
      cron: '0 0 29 2 *',
      emails: ['team@example.com'],
      attachPositions: true,
    });
    await api.watchWhen(watch.id, ({ status }) => status === 'ok');
    shop.pages['/brie'] = productPage('80.00', { title: 'Crème brûlée' });
    await api.checkNow(watch.id);

    const drop = expect.stringMatching(/Crème brûlée.*100.00 → 80.00 USD/);
    await expect
      .poll(() => ntfy.messagesOf('drops'), { interval: 1000 })
      .toMatchObject([{ title: 'Käse: 1 price drop', message: drop, click: expect.stringMatching(/^http/) }]);

    await api.post(`/v1/digests/${digest.id}/send`);
    await until('the mail', async () => (await mailpit.get('/message/latest')).ok);
    const mail = await (await mailpit.get('/message/latest')).json();
    expect(mail).toMatchObject({
      Username: 'prices',
      To: [{ Address: 'team@example.com' }],
      Subject: 'Käse: digest, 1 price drop',
      Text: drop,
      HTML: drop,
    });
    const workbook = await mailpit.get(`/message/${mail.ID}/part/${mail.Attachments[0].PartID}`);
    expect((await readXlsx(new Uint8Array(await workbook.arrayBuffer()))).sheets[0].rows[1][0]).toBe('LC-1');
  });

  test.each([
    ['a wrong password', 'prices:wrong@', 'drops', /401/],
    ['no password', '', 'drops', /403/],
    ['a name that no topic can have', 'prices:p%40ss@', 'my.drops', /404/],
  ])('ntfy’s answer to %s disables the webhook', async (_, login, topic, status) => {
    const { webhooks } = await listWith(`http://${login}${ntfy.address}/${topic}`);
    const path = `/v1/webhooks/${webhooks[0].id}`;
    await api.post(`${path}/test`);
    await expect.poll(async () => (await api.get(path)).disabled).toBe(true);
    expect(JSON.stringify((await api.get(path)).refusal)).toMatch(status);
  });

  test('the longest message stays a message, not an attachment', async () => {
    const link = { url: `https://shop.example/${'p'.repeat(80)}`, label: 'shop.example' };
    const lines = Array(200).fill({ name: '🧀'.repeat(100), detail: '2.00 → 1.00 EUR', links: [link] });
    const message = {
      title: `${'🧀'.repeat(60)}: 200 price drops`,
      notes: [],
      lines,
      more: 0,
      overview: null,
    };
    const { url, headers, body } = chatRequest('ntfy', `http://${ntfy.address}/sale`, message);
    await fetch(url, { method: 'POST', headers: { ...headers, ...ntfy.headers }, body });
    expect(await ntfy.messagesOf('sale')).toMatchObject([{ title: message.title, message: body }]);
  });

  test('a mail server whose certificate is not trusted gets no mail, and is tried again', async () => {
    const smtp = { url: `smtp://prices:p%40ss@${mailpit.smtp}`, from: 'prices@example.com' };
    const message = { title: 'Cakes', notes: [], lines: [], more: 0, overview: null };
    expect(await sendEmail(smtp, ['team@example.com'], message, new Date())).toEqual({
      sent: 'no',
      error: expect.stringMatching(/self-signed certificate/),
    });
  });
});
