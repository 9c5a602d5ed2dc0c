import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { startShop } from '../../support/shop.js';
import { chargedPage, misleadingPage } from '../../support/themed-shop.js';

const HOSTILE = `<link rel="stylesheet" href="/theme.css"><img src="/pixel" onerror="parent.postMessage({ picked: 1 }, '*')">
<script>document.body.append('A script ran'); fetch('/stolen?' + parent.localStorage.length)</script>`;

describeWith('chromium', 'Teaching in the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);

  test('a click on "Sold out" means that, Undo takes a click back, and the shop gets every click that stands', async () => {
    const shop = await startShop({ '/a': chargedPage('92.00', 'Kettle', 'Sold out') });
    onTestFinished(shop.close);
    const list = await api.post('/v1/watchlists', {
      name: 'Kettles',
      every: '300d',
      watches: [{ url: `${shop.origin}/a` }],
    });
    const { id, shop: name } = await api.watchWhen(list.watches[0].id, ({ latest }) => latest);
    const page = await browser.signIn(`/lists/${list.id}/watches/${id}/teach`);
    const button = (name) => page.getByRole('button', { name, exact: true });
    async function click(field, text, read) {
      const saved = page.waitForResponse('**/example');
      await button(field).click();
      await page.frameLocator('iframe').getByText(text).click();
      await saved;
      await page.getByText(`Saved. Now read: ${read}`).waitFor();
    }

    await click('Price', '$92.00', '$92.00');
    await click('Stock', 'Sold out', '$92.00 · Out of stock');
    await click('Price', '$4.95', '$4.95');
    await button('Undo').click();
    await page.getByText('Saved. Now read: $92.00').waitFor();
    await button('Try it on the whole shop…').click();
    await page.getByText('This teaches the price and stock').waitFor();
    await button('Apply to the whole shop').click();
    await button('Undo for the whole shop').waitFor();
    expect((await api.get(`/v1/shops/${name}/profile`)).profile.taught).toMatchObject({
      price: [{ examples: [{ value: '92' }] }],
      availability: [{ examples: [{ value: 'OutOfStock' }] }],
    });
  });

  test('one click corrects a misread price; then the whole shop, and its profile', async () => {
    const shop = await startShop({
      '/a': misleadingPage('80.00', '300.00', 'Espresso machine', HOSTILE),
      '/b': misleadingPage('50.00', '200.00', 'Grinder'),
      '/theme.css': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/css' })
          .end('h1 { color: rgb(1, 2, 3) } /* </style><p>Broke out */'),
    });
    onTestFinished(shop.close);
    const watches = ['/a', '/b'].map((path) => ({ url: shop.origin + path }));
    const list = await api.post('/v1/watchlists', { name: 'Coffee', every: '300d', watches });
    const [a, b] = list.watches.map(({ id }) => id);
    for (const id of [a, b]) await api.watchWhen(id, ({ status }) => status === 'ok');

    const page = await browser.signIn(`/lists/${list.id}/watches/${a}`, { expects: [400] });
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.getByRole('link', { name: 'Correct it' }).click();
    const picker = page.frameLocator('iframe');
    await picker.getByText('$80.00').click();
    await page.getByText('Saved. Now read: $80.00').waitFor();
    expect((await api.get(`/v1/watches/${a}`)).latest.price).toBe('80.00');

    const inside = await picker.locator('h1').evaluate((heading) => {
      const reaches = (look) => {
        try {
          return look() !== undefined;
        } catch {
          return false;
        }
      };
      const token = reaches(() => localStorage.length) || reaches(() => parent.document.title);
      return { color: getComputedStyle(heading).color, origin, token, text: document.body.textContent };
    });
    expect(inside).toEqual({
      color: 'rgb(1, 2, 3)',
      origin: 'null',
      token: false,
      text: expect.not.stringMatching(/script ran|Broke out/),
    });
    expect(new Set(shop.requests.map(({ path }) => path))).toEqual(new Set(['/a', '/b', '/theme.css']));

    await button('Try it on the whole shop…').click();
    await page.getByRole('row', { name: /Grinder.*\$200\.00.*\$50\.00/ }).waitFor();
    await button('Apply to the whole shop').click();
    await page.getByText('are being checked again').waitFor();
    await api.watchWhen(b, ({ latest }) => latest.price === '50.00');
    expect(await api.all(`/v1/events?watchlistId=${list.id}`)).toEqual([]);

    await page.goto(`/lists/${list.id}/watches/${b}`);
    await page.getByRole('link', { name: 'Shop profile' }).click();
    const rest = page.getByLabel('The rest of the profile as JSON');
    await page.getByText('Locators, words and search').click();
    await rest.fill('{ "automatic": "yes" }');
    await button('Save').click();
    await page.getByText('“automatic” must be true or false.').waitFor();
    await rest.fill('{}');
    await page.getByLabel('Requests a second').fill('50,5');
    await page.getByLabel('Cookie 1: name').fill('country');
    await page.getByLabel('Cookie 1: value').fill('DE');
    await button('Save').click();
    await page.getByText('2 versions').waitFor();
    const stored = async () => (await api.get(`/v1/shops/${new URL(shop.origin).host}/profile`)).profile;
    expect(await stored()).toMatchObject({ rate: 50.5, cookies: [{ name: 'country', value: '***' }] });

    for (const [version, next, taught] of [
      [1, 3, true],
      [0, 4, false],
    ]) {
      await page
        .getByRole('row', { name: `Version ${version}` })
        .getByRole('button')
        .click();
      await button('Roll back to it').click();
      await page.getByText(`Version ${next}`).waitFor();
      expect((await rest.inputValue()).includes('.amount-due')).toBe(taught);
    }
    await api.watchWhen(b, ({ latest }) => latest.price === '200.00');
  });
});
