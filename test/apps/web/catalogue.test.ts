import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, card, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { OURS, startPublishingShop } from '../../support/publishing-shops.js';
import { sheetsOf } from '../../support/sheets.js';
import { startShop } from '../../support/shop.js';

describeWith('chromium', 'Catalogues on the web page', () => {
  const installation = useInstallation();
  const browser = useBrowser(installation);
  const { create, productsOf } = sheetsOf(installation);

  test('from a feed, through a held run and a question, to a match in a range', async () => {
    const [ours, rival, id] = [
      await startShop({ '/feed': `${OURS}\n` }),
      await startPublishingShop('shopify'),
      await create(),
    ];
    onTestFinished(() => [ours, rival].map((shop) => shop.close()));
    const page = await browser.signIn(`/lists/${id}/import`);
    await button(page, 'Add a feed').click();
    await page.getByLabel('URL', { exact: true }).fill(`${ours.origin}/feed`);
    await button(page, 'Add and run').click();
    await card(page, 'Runs')
      .getByRole('row', { name: /OK 3 0 0/ })
      .waitFor();

    ours.pages['/feed'] = OURS.replace(/\nW.*/, '\n').replace(/\nT.*/, '');
    await button(page, 'Run now').click();
    await page.getByRole('row', { name: 'W Archived' }).waitFor();
    await link(page, 'Overview').click();
    await page.getByRole('link', { name: /waits for approval/ }).click();
    await button(page, 'Approve').click();
    await card(page, 'Runs')
      .getByRole('row', { name: /OK 0 0 2/ })
      .waitFor();

    await link(page, 'Import & export').click();
    const buffer = Buffer.from('SKU,Competitor,Price\nK,Shop A,25');
    await page.locator('[type=file]').setInputFiles({ name: 'prices.csv', mimeType: 'text/csv', buffer });
    await button(page, 'It is ours').click();
    await card(page, 'What would change').getByRole('row', { name: 'K Our price – 25.00' }).waitFor();
    expect(await productsOf(id)).toMatchObject([{ sku: 'K', price: null }]);

    await link(page, 'Overview').click();
    await link(page, "Find competitors' pages").click();
    await button(page, "Add a shop's range").click();
    await page.getByRole('dialog').getByLabel('Shop').fill(rival.origin);
    await button(page, 'Add and read').click();
    await button(page, 'Accept Wasserkocher').waitFor();
    await button(page, 'Only they sell').click();
    await link(page, 'Grill pan').waitFor();
  });
});
