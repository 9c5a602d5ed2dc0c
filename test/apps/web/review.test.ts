import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { startShop, twinPage } from '../../support/shop.js';

describeWith('chromium', 'Needs a look', () => {
  const installation = useInstallation();
  const { api } = installation;
  const browser = useBrowser(installation);

  test('one click confirms a watch or corrects a shop, and a second click hits nothing else', async () => {
    const shop = await startShop({
      '/a': twinPage('55.00', '40.00', 'Lemon cake'),
      '/b': twinPage('25.00', '20.00', 'Plum cake'),
      '/c': twinPage('15.00', '12.00', 'Pear cake'),
    });
    onTestFinished(shop.close);
    const watches = Object.keys(shop.pages).map((path) => ({ url: shop.origin + path }));
    const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '300d', watches });
    const [a, b, c] = list.watches.map(({ id }) => id);
    for (const id of [a, b, c]) await api.watchWhen(id, ({ review }) => review);

    const page = await browser.signIn(`/lists/${list.id}`);
    await page.getByRole('link', { name: 'Have a look' }).click();
    const card = (name) => page.getByRole('region', { name });
    const confirm = page.getByRole('button', { name: 'This is right: $40.00', exact: true });
    const before = await confirm.boundingBox();
    await confirm.click();
    await card('Lemon cake').getByText('Settled').waitFor();
    expect(await confirm.isDisabled()).toBe(true);
    expect(await confirm.boundingBox()).toEqual(before);

    await page.getByRole('button', { name: 'For all like it at this shop: $25.00' }).click();
    await card('Pear cake').getByText('Settled').waitFor();
    const read = async (id) => (await api.watchWhen(id, ({ review }) => !review)).latest.price;
    expect([await read(b), await read(c)]).toEqual(['25.00', '15.00']);
    await page.reload();
    await page.getByText('Nothing needs a look').waitFor();
  });
});
