import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, card, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { openMarket, UNDER } from '../../support/market.js';

describeWith('chromium', 'Pricing on the web page', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);

  test('from a first rule, through a typo and a second tab, to a file of approved prices', async () => {
    const market = await openMarket(api);
    await Promise.all([market.add('A', '78.00'), market.add('B', '70.00'), market.add('C', '99.00')]);
    await market.settled();
    const page = await browser.signIn(`${market.screen}/pricing`, { expects: [400, 412] });
    await link(page, 'Set up rules').click();
    await button(page, 'Add a rule').click();
    const typed = {
      Name: 'Under',
      'Distance as an amount': '0,01',
      'Least margin': '15 %',
      'Price ending': ',9o',
    };
    for (const [label, text] of Object.entries(typed))
      await page.getByLabel(label, { exact: true }).fill(text);
    await button(page, 'Try it').click();
    await page.getByText('Must be a decimal string, such as "0.90".').waitFor();
    await page.getByLabel('Price ending').fill(',90');
    await button(page, 'Try it').click();
    await card(page, 'Suggested today').getByText('2 cuts, 1 rise').waitFor();
    expect((await api.get(`${market.path}/pricing`)).rules).toEqual([]);
    await button(page, 'Save the rules').click();
    await page.getByRole('row', { name: /€72\.90.*Margin 15\.1%.*At the margin floor/ }).waitFor();
    expect((await api.get(`${market.path}/pricing`)).rules).toEqual([UNDER]);

    await button(page.getByRole('row', { name: /€98\.90/ }), 'Edit').click();
    await page.getByLabel('New price').fill('59,90');
    await button(page.getByRole('dialog'), 'Approve').click();
    await page.getByText('€59.90 is under the cost.').waitFor();
    await page.getByLabel('Yes, approve €59.90').check();
    await button(page.getByRole('dialog'), 'Approve').click();
    await button(page, 'Approved (1)').waitFor();
    await link(page, 'Pricing').hover();
    await page.getByLabel('Select all on this page').check();
    await button(page.getByRole('region', { name: 'Selection' }), 'Approve').dblclick();
    await button(page, 'Approved (3)').waitFor();
    const download = page.waitForEvent('download');
    await button(page, 'Download the file for WooCommerce').click();
    expect(await readFile(await (await download).path(), 'utf8')).toBe(
      'SKU,Regular price\nA,77.90\nB,72.90\nC,59.90\n',
    );

    await link(page, 'Rules').click();
    await button(page, 'Remove: Under').click();
    await market.setRules({ ...UNDER, name: 'Theirs' });
    await button(page, 'Save the rules').click();
    await page.getByText('Someone has saved other rules meanwhile.').waitFor();
    await button(page, 'Discard').click();
    await button(page, 'Remove: Theirs').waitFor();
  });

  test('a price typed under the cost asks first', async () => {
    const market = await openMarket(api);
    const { id } = await market.add('A', '78.00');
    const page = await browser.signIn(`${market.screen}/products/${id}`);
    await page.getByText('Margin 31.2%').waitFor();
    await button(page, 'Edit').first().click();
    await page.getByLabel('Our price').fill('61.87');
    await button(page, 'Save').click();
    await page.getByText('Is under the cost.', { exact: false }).first().waitFor();
    expect((await api.get(`/v1/products/${id}`)).price).toBe('89.90');
    await page.getByLabel('Yes, this price is under the cost').check();
    await button(page, 'Save').click();
    await page.getByText('Saved.', { exact: true }).waitFor();
    expect((await api.get(`/v1/products/${id}`)).price).toBe('61.87');
  });
});
