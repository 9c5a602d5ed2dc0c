import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { DESIGNS, startSearchableShop } from '../../support/searchable-shops.js';

describeWith('chromium', 'Finding in the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);

  test('proposals of two shops stand side by side, and search results become watches', async () => {
    const shops = await Promise.all(
      [DESIGNS.boxes, DESIGNS.described].map((design) => startSearchableShop(design)),
    );
    for (const shop of shops) onTestFinished(shop.close);
    const list = await api.post('/v1/watchlists', { name: 'Kettles', every: '300d' });
    const product = await api.post(`/v1/watchlists/${list.id}/products`, {
      sku: 'K',
      name: 'Kettle',
      brand: 'Acme',
      model: 'K100',
    });
    const watches = () => api.all(`/v1/watchlists/${list.id}/watches`);
    const page = await browser.signIn(`/lists/${list.id}/find`);
    const button = (name) => page.getByRole('button', { name, exact: true });
    async function start() {
      await page.getByLabel('Shops').fill(shops.map(({ origin }) => origin).join(', '));
      await button('Estimate').click();
      await page.getByText('at least').waitFor();
      await button('Start').click();
      await page.getByText('Done', { exact: true }).nth(1).waitFor();
    }

    await start();
    await button('Reject Kettle K100').nth(1).click();
    await page.getByText('Rejected 1 proposal.').waitFor();
    await button('Accept all by GTIN or model').click();
    await button('Accept 1 proposal').click();
    await page.getByText('Accepted 1 proposal.').waitFor();
    expect(await watches()).toMatchObject([{ productId: product.id }]);

    await page.getByRole('link', { name: 'Look for something else' }).click();
    await button('Keywords').click();
    await page.getByLabel('Keywords').fill('toaster');
    await page.getByLabel('Highest price').fill('40,00');
    await start();
    await button('Watch all 4').click();
    await page.getByText('Added 4 watches.').waitFor();
    expect(await watches()).toHaveLength(5);
  });
});
