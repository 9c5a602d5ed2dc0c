import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, expect, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, FAR_HOST, link, useBrowser } from '../../support/browser.js';
import { ADMIN_TOKEN } from '../../support/client.js';
import { useInstallation } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { CATALOGUE, DESIGNS, startSearchableShop } from '../../support/searchable-shops.js';
import { productPage, startShop, twinPage } from '../../support/shop.js';
import { until } from '../../support/until.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SOURCE = readFileSync(new URL('../../../apps/web/shell/list-screens.tsx', import.meta.url), 'utf8');

/** Goes to a screen without loading the page again, and waits until all of it is there. */
async function show(page, path) {
  await page.evaluate(async (to) => {
    history.pushState(null, '', to);
    await new Promise(requestAnimationFrame);
  }, path);
  await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.loading'));
}

const faultsByAxe = (page, within = 'html') =>
  page.evaluate(async (selector) => {
    const { violations } = await axe.run(selector, { iframes: false, resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }, within);

/** What can be clicked, but not reached by Tab. */
const beyondTheKeyboard = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('body *')]
      .filter((element) => {
        const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps'))?.[1];
        return props?.onClick && !element.closest('.chart') && element.tabIndex < 0;
      })
      .map((element) => element.outerHTML),
  );

describeWith('chromium', 'Access to the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);
  let screens: string[];

  beforeAll(async () => {
    const shop = await startShop({ '/cake': productPage('20.00'), '/twin': twinPage('50.00', '40.00') });
    const [rival, receiver] = [await startSearchableShop(DESIGNS.boxes), await startReceiver()];
    const webhooks = [{ url: receiver.url, format: 'slack' }];
    const list = await api.post('/v1/watchlists', {
      name: 'Cakes',
      every: '300d',
      currency: 'USD',
      webhooks,
    });
    const path = `/v1/watchlists/${list.id}`;
    const product = await api.post(`${path}/products`, {
      sku: 'K',
      price: '25',
      cost: '10',
      map: '22',
      name: CATALOGUE[1].name,
      brand: CATALOGUE[1].brand,
    });
    const watches = [];
    for (const page of ['cake', 'twin', 'gone']) {
      const { id } = await api.post(`${path}/watches`, {
        url: `${shop.origin}/${page}`,
        productId: product.id,
      });
      watches.push(await api.watchWhen(id, ({ status }) => status !== 'pending'));
    }
    await api.put(`/v1/watches/${watches[0].id}/example`, { title: 'Lemon cake' });
    await api.put(`/v1/shops/${watches[0].shop}/profile`, { rate: 90 });
    await api.post(`/v1/webhooks/${list.webhooks[0].id}/test`);
    await api.post(`${path}/digests`, { cron: '0 9 1 1 *', webhookId: list.webhooks[0].id });
    const search = await api.post(`${path}/discoveries`, { kind: 'match', shops: [rival.origin] });
    await until('a proposal', async () => (await api.all(`${path}/proposals`)).length > 0);

    const feed = await api.post(`${path}/feeds`, { url: `${shop.origin}/feed`, every: '1d' });
    const range = await api.post(`${path}/assortments`, { url: shop.origin, every: '1d' });

    await api.put(`${path}/pricing`, { rules: [{ name: 'Level', follow: 'cheapest' }] });
    for (const list of ['suggestions', 'reports/violations'])
      await until(list, async () => (await api.all(`${path}/${list}`)).length > 0);

    await api.post('/v1/people', { email: 'ada@example.com', role: 'editor', watchlistIds: [list.id] });

    // Taken from the routes, so that a new screen cannot be forgotten.
    const subjects = {
      products: product.id,
      watches: watches[0].id,
      find: search.id,
      ranges: range.id,
      feeds: feed.id,
      shops: watches[0].shop,
      webhooks: list.webhooks[0].id,
    };
    const routes = [...SOURCE.matchAll(/<Route path="([^"]+)"/g)].map(([, route]) =>
      route.replace(/:\w+/, subjects[/(\w+)\/:/.exec(route)?.[1]]),
    );
    expect(routes.length).toBeGreaterThan(14);
    routes.push(...['matrix', 'violations'].map((report) => `/reports?report=${report}`));
    screens = [
      ...routes.map((route) => `/lists/${list.id}${route}`),
      '/lists/new',
      '/tokens',
      '/people',
      '/audit',
    ];
    return () => [shop, rival, receiver].map((server) => server.close());
  });

  test.each([
    ['light', 1280, '100%'],
    ['dark', 360, '150%'],
  ])(
    'every screen passes axe-core and fits: %s, %i px wide, text at %s',
    async (colorScheme, width, fontSize) => {
      const page = await browser.open('/', { colorScheme, viewport: { width, height: 800 }, expects: [404] });
      await page.getByLabel('Token').fill(ADMIN_TOKEN);
      await page.evaluate(AXE);
      await page.evaluate(
        (size) => Object.assign(document.documentElement.style, { fontSize: size }),
        fontSize,
      );
      expect(await faultsByAxe(page)).toEqual([]);
      await page.keyboard.press('Enter');
      await button(page, 'Sign out').waitFor();

      for (const screen of screens) {
        await show(page, screen);
        const overflow = (await page.evaluate(() => document.documentElement.scrollWidth)) - width;
        expect([await faultsByAxe(page), await beyondTheKeyboard(page), overflow], screen).toEqual([
          [],
          [],
          0,
        ]);
        for (const opener of width > 400 ? await page.locator('[aria-haspopup=dialog]').all() : []) {
          await opener.press('Enter');
          await page.locator('dialog button').first().waitFor();
          expect(await faultsByAxe(page, 'dialog'), `${screen}: ${await opener.textContent()}`).toEqual([]);
          await page.keyboard.press('Escape');
          await page.locator('dialog').waitFor({ state: 'detached' });
          expect(await opener.evaluate((element) => element === document.activeElement)).toBe(true);
        }
      }
    },
  );

  test('a reader sees no button that changes anything', async () => {
    const { token } = await api.post('/v1/tokens', { name: 'Reports', role: 'read' });
    const page = await browser.signIn('/', { token, expects: [404] });
    await page.getByText('Token “Reports” · Reader').waitFor();
    const names = new Set();
    for (const screen of screens) {
      await show(page, screen);
      const controls = page.locator(
        'main :is(button:not(.segments *, .link), a.button, input:enabled:not([type=search], [type=date]))',
      );
      for (const name of await controls.allTextContents()) names.add(name);
    }
    expect([...names].sort()).toEqual(['CSV', 'Delivery log', 'Details', 'Export', 'Rules', 'View', 'XLSX']);
  });

  test('by the keyboard alone, over plain HTTP: a token is made, used and revoked, and Sign out says what stays', async () => {
    const origin = installation.url.replace('127.0.0.1', FAR_HOST);
    const page = await browser.open(`${origin}/#token=${ADMIN_TOKEN}`, { expects: [401] });
    async function tabTo(control) {
      await control.waitFor();
      for (let presses = 0; presses < 60; presses++) {
        if (await control.evaluate((element) => element === document.activeElement))
          return page.keyboard.press('Enter');
        await page.keyboard.press('Tab');
      }
      throw new Error(`Tab does not reach ${control}.`);
    }
    await tabTo(link(page, 'Tokens'));
    await tabTo(button(page, 'Make a token'));
    await page.getByLabel('Name').waitFor();
    for (const key of [...'Intern', 'Tab', 'ArrowDown']) await page.keyboard.press(key);
    await tabTo(button(page, 'Make the token'));
    const token = await page.getByLabel('The new token').inputValue();
    await tabTo(button(page, 'Done'));
    expect(await page.evaluate(() => document.cookie + JSON.stringify(localStorage))).not.toMatch(
      /pricewatch-|token/i,
    );

    const intern = await browser.signIn('/', { token, expects: [401] });
    await intern.getByText('Token “Intern” · Editor').waitFor();
    await tabTo(button(page.getByRole('row', { name: 'Intern' }), 'Revoke'));
    await tabTo(button(page.getByRole('dialog'), 'Revoke'));
    await page.getByText('“Intern” is revoked.').waitFor();
    await intern.getByText('Your session has ended.').waitFor();

    await tabTo(button(page, 'Sign out'));
    await page.getByText('The token “admin” itself still works').waitFor();
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });
});
