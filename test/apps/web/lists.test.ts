import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { listMaker } from '../../support/new-list.js';
import { startReceiver } from '../../support/receiver.js';
import { productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

describeWith('chromium', 'The lists of the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);
  const newList = listMaker(api);

  test('the page is in the address, an emptied one leads back, and the rows of another search cannot be picked', async () => {
    const watches = Array.from({ length: 52 }, (_, n) => ({
      url: `http://127.0.0.1:9/${n}`,
      label: `Tart ${n}`,
    }));
    const list = await newList({ paused: true, watches });
    const page = await browser.signIn(`${list.screen}/watches?sort=added`);
    await button(page, 'Next').click();
    await link(page, 'Tart 51').click();
    await page.getByRole('heading', { name: 'Tart 51' }).waitFor();
    await page.goBack();
    await page.getByText('52 watches · Page 2 of 2').waitFor();
    await page.evaluate(() => {
      const look = () =>
        document.body.textContent.includes('No watches yet') && console.error('It says that there are none.');
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    });
    await page.getByLabel('Select all on this page').check();
    await button(page, 'Delete').click();
    await button(page.getByRole('dialog', { name: 'Delete 2 watches?' }), 'Delete').click();
    await page.getByText('50 watches', { exact: true }).waitFor();

    const first = page.getByLabel('Select Tart 0 at');
    const { x, y } = await first.boundingBox();
    const held = [];
    await page.route('**/watches?*q=*', (route) => held.push(route));
    await page.getByRole('searchbox').fill('tart 4');
    await until('the search to be sent', () => held[0]);
    await page.mouse.click(x + 5, y + 5);
    expect(await page.locator('input:checked').count()).toBe(0);
  });

  test('a snoozed row stays under the pointer, and a double click counts once', async () => {
    const list = await newList({ currency: 'USD' });
    const shop = await startShop({ '/A': productPage('90.00'), '/B': productPage('80.00') });
    onTestFinished(shop.close);
    for (const brand of ['A', 'B']) {
      const { id } = await api.post(`${list.path}/products`, { sku: brand, brand, price: '100' });
      await api.post(`${list.path}/watches`, { url: `${shop.origin}/${brand}`, productId: id });
    }
    await expect.poll(() => api.get(`${list.path}/overview`)).toMatchObject({ undercut: 2 });
    const page = await browser.signIn(`${list.screen}?by=brand`);
    const { x, y } = await button(page, 'Snooze A').boundingBox();
    await page.mouse.click(x + 30, y + 10);
    await button(page, 'Wake A').waitFor();
    expect([
      await button(page, 'Snooze A').boundingBox(),
      await button(page, 'Snooze A').isDisabled(),
    ]).toMatchObject([{ x, y }, true]);
    await page.mouse.click(x + 30, y + 10);
    await button(page, 'Wake A').dispatchEvent('click', { detail: 2 });
    await button(page, 'Snooze B').click();
    await page.getByText('2 undercut products are snoozed').waitFor();

    await page.goto(`${list.screen}?brand=B`);
    await page.getByText('of 1 product compared').waitFor();
  });

  test('a webhook says what becomes of its messages', async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const answer = (status) =>
      Object.assign(receiver, { answer: (response) => response.writeHead(status).end() });
    const list = await newList({
      webhooks: [{ url: receiver.url, format: 'slack', events: ['stock.changed'] }],
    });
    const [{ id }] = list.webhooks;
    const path = `/v1/webhooks/${id}`;
    await api.patch(list.path, { events: [] });
    await api.post(`${list.path}/digests`, { cron: '0 9 1 1 *', webhookId: id });
    answer(500);
    const { eventId } = await api.post(`${path}/test`);
    await until('a failure', async () => (await api.get(path)).failure);

    const page = await browser.signIn(`${list.screen}/webhooks`, { expects: [409] });
    await page
      .getByRole('row', { name: /Not sent while switched off in Settings: Stock changed Failing/ })
      .waitFor();
    await api.patch(path, { paused: true });
    await button(page, 'Send now').click();
    await page.getByText('The digest waits until the webhook is resumed.').waitFor();
    await link(page, 'Delivery log').click();
    await button(page, 'Replay').click();
    await page.getByText('1 delivery will wait until the webhook is resumed.').waitFor();

    answer(204);
    await api.patch(path, { paused: false });
    await until('the failure to be over', async () => !(await api.get(path)).failure);
    answer(410);
    await api.post(`${path}/test`);
    await until('the webhook to be disabled', async () => (await api.get(path)).disabled);
    expect((await api.request('POST', `/v1/events/${eventId}/replay`, { webhookId: id })).status).toBe(409);
    expect(await api.post(`/v1/events/${eventId}/replay`)).toEqual({ replayed: 0 });
  });
});
