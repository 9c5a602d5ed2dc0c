import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { CATALOGUE, DESIGNS, startSearchableShop } from '../../support/searchable-shops.js';
import { until } from '../../support/until.js';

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
    async function start() {
      await page.getByLabel('Shops').fill(shops.map(({ origin }) => origin).join(', '));
      await button(page, 'Estimate').click();
      await page.getByText('at least').waitFor();
      await button(page, 'Start').click();
      await page.getByText('Done', { exact: true }).nth(1).waitFor();
    }

    await start();
    await button(page, 'Reject Kettle K100').nth(1).click();
    await page.getByText('Rejected 1 proposal.').waitFor();
    await button(page, 'Accept all by GTIN or model').click();
    await button(page, 'Accept 1 proposal').click();
    await page.getByText('Accepted 1 proposal.').waitFor();
    expect(await watches()).toMatchObject([{ productId: product.id }]);

    await page.getByRole('link', { name: 'Look for something else' }).click();
    await button(page, 'Keywords').click();
    await page.getByLabel('Keywords').fill('toaster');
    await page.getByLabel('Highest price').fill('40,00');
    await start();
    await button(page, 'Watch all 4').click();
    await page.getByText('Added 4 watches.').waitFor();
    expect(await watches()).toHaveLength(5);
  });

  test('bulk decisions keep to their search and can be undone, and a search for a product stays with it', async () => {
    const toaster = { ...CATALOGUE[3], brand: 'Acme', name: 'Toaster T200 red' };
    const shops = await Promise.all(
      [1, 2].map(() =>
        startSearchableShop(DESIGNS.boxes, [toaster, { ...toaster, id: 7, name: 'Toaster Mini' }]),
      ),
    );
    for (const shop of shops) onTestFinished(shop.close);
    const list = await api.post('/v1/watchlists', { name: 'Toasters', every: '300d' });
    const path = `/v1/watchlists/${list.id}`;
    const add = (colour) =>
      api.post(`${path}/products`, {
        sku: colour,
        name: `Toaster T200 ${colour}`,
        brand: 'Acme',
        model: 'T200',
      });
    const [black, red] = [await add('black'), await add('red')];
    const closed = await startSearchableShop(DESIGNS.boxes);
    closed.close();
    const searches = [];
    for (const at of [[shops[0], closed], [shops[1]]]) {
      const { id } = await api.post(`${path}/discoveries`, {
        kind: 'match',
        shops: at.map(({ origin }) => origin),
      });
      searches.push(id);
      await until('the search', async () => (await api.get(`/v1/discoveries/${id}`)).status === 'done');
    }
    const open = async () => (await api.all(`${path}/proposals`)).length;
    const watched = async () => (await api.all(`${path}/watches`)).map(({ productId }) => productId);

    const page = await browser.signIn(`/lists/${list.id}/find/${searches[0]}`);
    await button(page, 'Reject these').click();
    await button(page, 'Reject 2 proposals').click();
    await page.getByText('Rejected 2 proposals.').waitFor();
    expect(await open()).toBe(2);
    const [{ id: taken }] = await api.all(`${path}/proposals?status=rejected&productId=${red.id}`);
    const decide = (decision) => api.post(`${path}/proposals/decisions`, { decision, ids: [taken] });
    await decide('accept');
    await button(page, 'Undo 2 decisions').click();
    await page.getByText('Reopened 1 proposal. 1 proposal was decided by someone else').waitFor();
    expect(await watched()).toEqual([red.id]);
    await decide('reopen');
    await page.reload();
    await page.getByText('2 open proposals', { exact: true }).waitFor();
    await button(page, 'Accept the best of each').click();
    await button(page, 'Accept 1 proposal').click();
    await page.getByText('Accepted 1 proposal.').waitFor();
    expect(await watched()).toEqual([red.id]);
    await button(page, 'Undo Toaster T200 red').click();
    await page.getByText('Reopened 1 proposal.').waitFor();
    expect([await open(), await watched()]).toEqual([4, []]);

    await page.goto(`/lists/${list.id}/products/${black.id}`);
    await link(page, 'Find competitors').click();
    await page.getByText('1 of 2 shops failed').waitFor();
    await button(page, 'Keywords').click();
    await page.getByLabel('Keywords').fill('toaster');
    await page.getByLabel('Shops').fill(shops[0].origin);
    await button(page, 'Estimate').click();
    await button(page, 'Start').click();
    await button(page, 'Watch Toaster Mini').click();
    await page.getByText("It is watched as the product's competitor.").waitFor();
    expect(await watched()).toEqual([black.id]);
  });
});
