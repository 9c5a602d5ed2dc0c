import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, card, FAR_HOST, link, useBrowser } from '../../support/browser.js';
import { ADMIN_TOKEN } from '../../support/client.js';
import { useInstallation } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { productPage, startShop } from '../../support/shop.js';
import { until } from '../../support/until.js';

async function shopWith(pages) {
  const shop = await startShop(pages);
  onTestFinished(shop.close);
  return shop;
}

describeWith('chromium', 'The web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);
  const newList = (more = {}) => api.post('/v1/watchlists', { name: 'Cakes', every: '1h', ...more });

  test('over plain HTTP from another machine, the API reference shows', async () => {
    const page = await browser.open(`${installation.url.replace('127.0.0.1', FAR_HOST)}/docs`);
    await page.getByText('/v1/watchlists', { exact: true }).first().waitFor();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
  });

  test('from the printed link: a spreadsheet, a drop on the overview and the chart, and a replay', async () => {
    const [rival, other] = [
      await shopWith({ '/cake': productPage('52.00') }),
      await shopWith({ '/cake': productPage('55.00') }),
    ];
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const printed = await installation.processes[0].signInLink();

    const page = await browser.open(printed);
    await page.getByLabel('Name').fill('Bakery');
    await page.getByLabel('Currency', { exact: true }).fill('usd');
    await page.getByLabel('VAT rate').fill('7,5');
    await button(page, 'Create watchlist').click();
    await link(page, 'Import a spreadsheet').click();
    expect((await api.all('/v1/watchlists'))[0].comparison).toMatchObject({ vatPercent: 7.5 });
    expect(page.url()).not.toContain('code=');

    const sheet = `SKU;Name;What we ask;MAP;URL 1;URL 2
LC-1;Our lemon cake;49,90;45,00;${rival.origin}/cake;${other.origin}/cake
LC-2;Our lime cake;ask us;;;
LC-3;Our plum cake;12,00;10,00;;`;
    await page
      .getByLabel('A CSV, XLSX or XML file')
      .setInputFiles({ name: 'cakes.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet) });
    await page.getByLabel('Field for What we ask').selectOption('Our price');
    await page.getByRole('table', { name: 'Rejected rows' }).getByText('ask us').waitFor();
    const listPath = `/v1/watchlists/${(await api.get('/v1/watchlists')).items[0].id}`;
    expect(await api.all(`${listPath}/watches`)).toEqual([]);
    await button(page, 'Import').click();
    await card(page, 'Imported cakes.csv').waitFor();

    await link(page, 'Webhooks').click();
    await button(page, 'Add a webhook').click();
    await page.getByLabel('URL').fill(receiver.url);
    await button(page, 'Save').click();
    const secret = await page.getByLabel('Signing secret').inputValue();
    await button(page, 'Done').click();

    await until('a comparison', async () => (await api.get(`${listPath}/overview`)).compared === 1);
    const watch = (await api.all(`${listPath}/watches`)).find(({ url }) => url.startsWith(rival.origin));
    await api.watchWhen(watch.id, ({ status }) => status === 'ok');
    await link(page, 'Overview').click();
    await page.getByText('Nobody undercuts us').waitFor();
    rival.pages['/cake'] = productPage('44.00');
    await api.checkNow(watch.id);

    await card(page, 'Recent drops').getByText('$44.00').waitFor();
    await card(page, 'Where we are undercut').getByText(watch.shop).waitFor();
    await card(page, 'Widest gaps').getByText('+$5.90').waitFor();
    await button(page, `Snooze ${watch.shop}`).click();
    await page.getByText('1 undercut product is snoozed').waitFor();
    await page.locator('.figure', { hasText: 'Under the minimum' }).getByRole('link').click();
    await link(page, 'Our lemon cake').waitFor();
    expect(await link(page, 'Our plum cake').count()).toBe(0);
    await link(page, 'Our lemon cake').click();
    const chart = card(page, 'Price history').locator('.chart');
    await chart.locator('.mark', { hasText: `Price dropped: ${watch.shop}, $44.00` }).waitFor();
    expect(await chart.locator('.recharts-line-curve').count()).toBe(3);

    const first = await receiver.nth(1);
    await link(page, 'Webhooks').click();
    await link(page, 'Delivery log').click();
    await button(page.getByRole('row', { name: /Price dropped/ }), 'Replay').click();
    const again = await receiver.nth(2);
    expect(again.id).toBe(first.id);
    expect(again.verify(secret).data).toMatchObject({ price: '44.00', previousPrice: '52.00' });

    const second = await browser.open(printed, { expects: [401] });
    await second.getByText('This sign-in link has been used').waitFor();
  });

  test('a pasted URL is read, saved with a threshold and explained, and its title stays text', async () => {
    const title = '<img src=/planted onerror=alert(1)> Cake';
    const shop = await shopWith({ '/cake': productPage('20.00', { title: title.replace('<', '&lt;') }) });
    const { id } = await newList();

    const page = await browser.signIn(`/lists/${id}/watches/new`);
    await page.getByLabel('URL').fill(`${shop.origin}/cake`);
    await page.keyboard.press('Enter');
    await card(page, title).getByText('$20.00').waitFor();
    await page.getByLabel('Alert below (USD)').fill('18,50');
    await page.keyboard.press('Enter');

    await page.getByRole('heading', { level: 1, name: title }).waitFor();
    await card(page, 'Why this price')
      .getByRole('row', { name: /\$20\.00 Chosen/ })
      .waitFor();
    await page.getByText('Below $18.50').waitFor();
    expect(await page.locator('main img').count()).toBe(0);
    expect(await api.all(`/v1/watchlists/${id}/watches`)).toMatchObject([{ alert: { below: '18.50' } }]);
  });

  test('on a phone, watches are searched, paused beyond the page in view, and exported', async () => {
    const shop = await shopWith({});
    const watches = Array.from({ length: 60 }, (_, n) => ({
      url: `${shop.origin}/${n}`,
      label: n < 55 ? `Tart ${n}` : `Scone ${n}`,
    }));
    const { id } = await newList({ watches });

    const page = await browser.signIn(`/lists/${id}/watches`, { viewport: { width: 360, height: 740 } });
    await page.getByRole('searchbox').fill('tart');
    await page.waitForURL(/q=tart/);
    await link(page, 'Scone 59').waitFor({ state: 'detached' });
    await page.getByRole('checkbox', { name: /Select Tart 54/ }).check();
    await button(page, 'Select all 55 that match').click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByText('Selected: 55 watches (with “tart”)').waitFor();
    await button(page, 'Pause').click();
    await page.getByText('Paused 55 watches.').waitFor();
    expect(await api.all(`/v1/watchlists/${id}/watches?paused=false`)).toHaveLength(5);

    await link(page, 'Import & export').click();
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export watches as CSV').click(),
    ]);
    expect(await readFile(await file.path(), 'utf8')).toContain('Scone 59');
  });

  test('a dialog is worked by the keyboard, and saving it keeps an alert without conditions', async () => {
    const shop = await shopWith({ '/': productPage('20.00') });
    const { id, watches } = await newList({ watches: [{ url: shop.origin, alert: {} }] });
    await api.watchWhen(watches[0].id, ({ status }) => status === 'ok');

    const page = await browser.signIn(`/lists/${id}/watches/${watches[0].id}`);
    await button(page, 'Edit').press('Enter');
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('Next door\n');
    await page.getByRole('heading', { name: 'Next door' }).waitFor();
    expect(await page.locator(':focus').textContent()).toBe('Edit');
    expect((await api.get(`/v1/watches/${watches[0].id}`)).alert).toEqual({});
  });

  test('a wrong token and a wrong field are each refused with the reason', async () => {
    const { id } = await newList();
    const page = await browser.open(`/lists/${id}/settings`, { expects: [400, 401, 422] });
    await page.getByLabel('Token').fill('not-the-token');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText(/token/).waitFor();
    await page.getByLabel('Token').fill(ADMIN_TOKEN);
    await page.keyboard.press('Enter');

    const every = page.getByLabel('Every', { exact: true });
    await every.fill('now and then');
    await page.keyboard.press('Enter');
    await page.getByText('Nothing was saved').waitFor();
    expect(await every.getAttribute('aria-invalid')).toBe('true');
  });

  test('a new price is shown as waiting, until a second check confirms it', async () => {
    const shop = await shopWith({ '/cake': productPage('52.00') });
    const { id, watches } = await newList({ watches: [{ url: `${shop.origin}/cake` }] });
    await api.watchWhen(watches[0].id, ({ latest }) => latest);
    shop.pages['/cake'] = productPage('45.00');
    const page = await browser.signIn(`/lists/${id}/watches/${watches[0].id}`);
    const note = page.getByText(/The page showed \$45\.00/);
    await button(page, 'Check now').click();
    await note.waitFor();
    expect(await page.locator('.figures').textContent()).toContain('$52.00');
    await button(page, 'Check now').click();
    await note.waitFor({ state: 'detached' });
    expect(await page.locator('.figures').textContent()).toContain('$45.00');
  });

  test('a second click after a lost reply creates no second watchlist', async () => {
    const page = await browser.signIn('/lists/new', { expects: [504] });
    const lose = async (route) => {
      await route.fetch();
      await route.fulfill({ status: 504 });
    };
    await page.getByLabel('Name').fill('Only one');
    await page.route('**/v1/watchlists', lose, { times: 1 });
    await button(page, 'Create watchlist').click();
    await page.getByText('HTTP 504').waitFor();
    await button(page, 'Create watchlist').click();
    await page.waitForURL(/lists\/\w{24}/);
    expect((await api.all('/v1/watchlists')).filter(({ name }) => name === 'Only one')).toHaveLength(1);
  });

  test("the market's form says which shop is read without the secrets, and names it", async () => {
    const market = { cookies: [{ name: 'sid', value: 'hush' }], shops: [] };
    const { id } = await newList({ paused: true, watches: [{ url: 'http://127.0.0.1:9/' }] });
    await api.patch(`/v1/watchlists/${id}`, { market });
    const page = await browser.signIn(`/lists/${id}/settings`);
    const note = card(page, 'Market').getByText(/Read without.*127.0.0.1:9/);
    await note.waitFor();
    await page.getByLabel('Shops that get').fill('127.0.0.1:9\nshop.example');
    await button(page, 'Save the market').click();
    await note.waitFor({ state: 'detached' });
    expect((await api.get(`/v1/watchlists/${id}`)).market.shops).toEqual(['127.0.0.1:9', 'shop.example']);
  });

  test('its policy admits only scripts of its own', async () => {
    const policy = (await fetch(installation.url)).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'; script-src 'self';");
    expect(policy).not.toContain('unsafe');
  });
});
