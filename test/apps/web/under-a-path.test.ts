import { readFile } from 'node:fs/promises';
import { request as forward } from 'node:http';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, card, FAR_HOST, link, useBrowser } from '../../support/browser.js';
import { ADMIN_TOKEN, clientOf } from '../../support/client.js';
import { runCommand } from '../../support/command.js';
import { testSettings, useInstallation } from '../../support/installation.js';
import { startMailServer } from '../../support/mail-server.js';
import { startReceiver } from '../../support/receiver.js';
import { listen, productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

const BASE = '/tools/prices';
let strips = false;
// As nginx does unless told otherwise, it sends the service's own address as Host.
const proxy = await listen((request, response) => {
  const { url, method, headers } = request;
  if (!url.startsWith(BASE)) return void response.writeHead(404).end();
  const target = installation.url + (strips ? url.slice(BASE.length) : url);
  const passed = forward(target, { method, headers: { ...headers, host: new URL(target).host } }, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  request.pipe(passed.on('error', () => response.destroy()));
});
const mail = await startMailServer();
afterAll(() => Promise.all([proxy.close(), mail.close()]));

const proxied = proxy.origin + BASE;
const publicUrl = proxied.replace('127.0.0.1', FAR_HOST);
const installation = useInstallation(['serve'], {
  PRICEWATCH_PUBLIC_URL: `${publicUrl}/`,
  PRICEWATCH_SMTP_URL: mail.url,
  PRICEWATCH_SMTP_FROM: 'prices@example.com',
});
const { api } = installation;

/** A list whose one product has had a drop, and the address that its chat was given. */
async function announcedDrop() {
  const [chat, shop] = [await startReceiver(), await startShop({ '/cake': productPage('100.00') })];
  onTestFinished(() => void [chat.close(), shop.close()]);
  const webhooks = [{ url: chat.url, format: 'ntfy', events: ['price.dropped'] }];
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '30d', currency: 'USD', webhooks });
  const path = `/v1/watchlists/${list.id}`;
  const product = await api.post(`${path}/products`, { sku: 'LC-1', price: '50.00' });
  const watch = await api.post(`${path}/watches`, { url: `${shop.origin}/cake`, productId: product.id });
  await api.watchWhen(watch.id, ({ status }) => status === 'ok');
  const digest = await api.post(`${path}/digests`, {
    cron: '0 0 29 2 *',
    emails: [`${list.id}@example.com`],
  });
  shop.pages['/cake'] = productPage('90.00');
  await api.checkNow(watch.id);
  installation.skip(60_000);
  const screen = `${publicUrl}/lists/${list.id}`;
  return { list, screen, product, watch, digest, clicked: (await chat.nth(1)).headers.click };
}

describe.each([
  ['passes the path on', false],
  ['strips the path', true],
])('behind a proxy that %s', (_, stripping) => {
  test('the API, its description, MCP and the command', async () => {
    strips = stripping;
    const outside = clientOf(proxied);
    const { servers, paths } = await outside.get('/openapi.json');
    expect([servers, '/v1/watchlists' in paths]).toEqual([[{ url: publicUrl }], true]);
    const moved = await fetch(`${proxied}/docs/static/index.html`, { redirect: 'manual' });
    expect(moved.headers.get('location')).toBe(`${BASE}/docs/`);

    const { id } = await outside.post('/v1/watchlists', { name: `Strips: ${strips}`, every: '30d' });
    const feed = await outside.post(`/v1/watchlists/${id}/pricing/feed`);
    expect(feed.url).toBe(publicUrl + feed.path);
    expect(await (await fetch(proxied + feed.path)).text()).toContain('id\tprice');

    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'recent_drops', arguments: { watchlist: id } },
    };
    const answer = await outside.request('POST', '/mcp', call, {
      accept: 'application/json, text/event-stream',
    });
    expect(answer.body.result.structuredContent).toEqual({ drops: [] });
    const listed = await runCommand(['list', 'watchlists'], {
      PRICEWATCH_URL: `${proxied}/`,
      PRICEWATCH_TOKEN: ADMIN_TOKEN,
    });
    expect(listed.stdout).toContain(`Strips: ${strips}`);
  });

  describeWith('chromium', 'the web page', () => {
    const browser = useBrowser(installation);

    test('from the printed link and a chat’s link, through a reload, to the picker, a file and the reference', async () => {
      strips = stripping;
      const { screen, product, watch, clicked } = await announcedDrop();
      const printed = await installation.processes[0].signInLink();
      expect(printed).toContain(`${publicUrl}/#code=`);
      const page = await browser.open(printed);
      await button(page, 'Sign out').waitFor();
      expect(await page.context().cookies()).toMatchObject([{ path: BASE, httpOnly: true }]);

      expect(clicked).toBe(`${screen}/products/${product.id}`);
      await page.goto(clicked);
      await card(page, 'Price history')
        .locator('.recharts-line-curve')
        .first()
        .waitFor({ state: 'attached' });
      const inner = await page.locator('a[href^="/"]').evaluateAll((all) => all.map((a) => a.pathname));
      expect(inner).toContain(`${BASE}/tokens`);
      expect(inner.filter((path) => !path.startsWith(`${BASE}/`))).toEqual([]);

      await link(page, 'Products').click();
      await page.getByRole('searchbox').fill('LC');
      await page.waitForURL(`${screen}/products?*=LC`);
      await page.reload();
      await link(page, 'Import & export').click();
      const download = page.waitForEvent('download');
      await button(page, 'Export watches as CSV').click();
      expect(await readFile(await (await download).path(), 'utf8')).toContain('LC-1');
      await page.goto(`${screen}/watches/${watch.id}/teach`);
      await page.frameLocator('iframe').getByText('90.00').waitFor();

      await link(page, 'API').click();
      await page.getByText('/v1/watchlists', { exact: true }).first().waitFor();
      expect(await page.locator('.servers select').inputValue()).toBe(BASE);
      await page.goto(publicUrl);
      await button(page, 'Sign out').click();
      await page.getByText('You are signed out.').waitFor();
      expect(await page.context().cookies()).toEqual([]);
    });
  });
});

describeWith('chromium', 'past the proxy', () => {
  const browser = useBrowser(installation);

  test('the web page moves under the path, and works', async () => {
    const page = await browser.signIn('/tokens');
    await page.getByRole('heading', { name: 'Tokens' }).first().waitFor();
    expect(page.url()).toBe(`${installation.url}${BASE}/tokens`);
  });
});

test('probes are answered at the root, and the metrics only there', async () => {
  for (const path of ['/healthz', '/readyz', '/metrics'])
    expect((await fetch(installation.url + path)).status).toBe(200);
  for (const path of [`${BASE}healthz`, `${BASE}/metrics`])
    expect((await fetch(installation.url + path)).status).toBe(404);
});

test('a digest by mail links to the product and to the watchlist', async () => {
  const { list, screen, product, digest } = await announcedDrop();
  await api.post(`/v1/digests/${digest.id}/send`);
  const { html, text } = await until('the mail', () => mail.mailsTo(`${list.id}@example.com`)[0]);
  expect(html).toContain(`<a href="${screen}/products/${product.id}">pricewatch</a>`);
  expect(html).toContain(`<a href="${screen}">Open the watchlist</a>`);
  expect(text).toContain(`${screen}/products/${product.id}`);
});

test('a path that the service uses itself stops the start', async () => {
  const settings = testSettings({ PRICEWATCH_PUBLIC_URL: 'https://prices.test/docs', PRICEWATCH_PORT: '0' });
  expect(await runCommand(['api'], settings)).toMatchObject({
    code: 1,
    stderr: 'The path of PRICEWATCH_PUBLIC_URL cannot start with /docs, which pricewatch uses itself.\n',
  });
});
