import { expect, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, card, hintOf, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { listMaker } from '../../support/new-list.js';
import { productPage, startShop } from '../../support/shop.js';
import { GTINS, germanPage } from '../../support/unlike-pages.js';

describeWith('chromium', 'Comparing on the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);

  test('a left-out competitor leads to the terms, whose form joins two edits, and then shows its steps', async () => {
    const list = await listMaker(api)({
      comparison: { shops: [{ shop: 'a.example' }, { shop: 'b.example' }] },
    });
    const product = await api.post(`${list.path}/products`, { sku: 'K', price: '79.90', gtin: GTINS.kettle });
    const shop = await startShop({
      '/pounds': productPage('55.00', { currency: 'GBP' }),
      '/filter': germanPage('39.00', { gtin: GTINS.filter }),
    });
    for (const path of Object.keys(shop.pages)) {
      const { id } = await api.post(`${list.path}/watches`, {
        url: `${shop.origin}${path}`,
        productId: product.id,
      });
      await api.watchWhen(id, ({ latest }) => latest);
    }
    const page = await browser.signIn(`${list.screen}/products/${product.id}`, { expects: [412] });
    await link(page, 'Open the terms').click();

    await page.getByLabel('Currency 1').fill('pfd');
    await page.getByLabel('EUR for 1').first().fill('1,15');
    await page.getByLabel('Shipping').nth(1).fill('0');
    await button(page, 'Save').click();
    await expect
      .poll(() => hintOf(page.getByLabel('Currency 1')))
      .toBe('Must be a currency code, such as GBP.');
    await page.getByLabel('Currency 1').fill('gbp');
    await api.patch(list.path, { comparison: { vatPercent: 19, shops: [{ shop: 'b.example' }] } });
    await button(page, 'Save').click();
    await page.getByText('Saved.', { exact: true }).waitFor();
    expect((await api.get(list.path)).comparison).toEqual({
      vatPercent: 19,
      rates: { GBP: '1.15' },
      shops: [{ shop: 'b.example', shipping: '0' }],
    });

    await page.goBack();
    const row = page.getByRole('row', { name: '£55.00 × 1.15, our own rate' });
    await row.getByText('€63.25').waitFor();
    const history = card(page, 'Price history');
    await history.getByLabel('Legend').getByText('127.0.0.1').waitFor();
    await button(history, 'As shown').click();
    await history.getByText('Not drawn, as their prices are not in EUR').waitFor();
    await row.getByRole('button', { name: 'Exclude' }).click();
    await page.getByText('Someone has excluded it.').waitFor();

    // A long reason must not squeeze its link into a column of letters.
    const { width, height } = await link(page, 'Have a look').boundingBox();
    expect(width).toBeGreaterThan(height);
    await link(page, 'Have a look').click();
    await page.getByText(`Its GTIN is ${GTINS.filter}`).waitFor();
    await button(page, 'It is another product').click();
    await expect
      .poll(() => api.get(`${list.path}/overview`))
      .toMatchObject({ doubtfulWatches: 0, compared: 0 });
  });
});
