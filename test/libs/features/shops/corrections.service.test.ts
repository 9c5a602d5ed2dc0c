import { describe, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../../../support/client.js';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { productPage, startShop } from '../../../support/shop.js';
import { chargedPage } from '../../../support/themed-shop.js';

const installation = useInstallation();
const { api } = installation;

/** A watch with a real history, whose marked rows `history` puts in brackets. */
async function watched(prices = ['100.00', '95.00', '92.00'], more = {}, pageAt = chargedPage) {
  const shop = await startShop({ '/a': pageAt(prices[0]), '/b': pageAt('50.00') });
  const watches = [{ url: `${shop.origin}/a` }];
  const list = await api.post('/v1/watchlists', { name: 'Kettles', every: '300d', watches, ...more });
  const [{ id }] = list.watches;
  const path = `/v1/watches/${id}`;
  await api.watchWhen(id, ({ latest }) => latest);
  const show = (price) => void Object.assign(shop.pages, { '/a': pageAt(price) });
  for (const price of prices.slice(1)) {
    show(price);
    await api.checkNow(id);
  }
  return {
    ...{ id, path, shop, list, show },
    async click(...amounts) {
      for (const price of amounts) await api.put(`${path}/example`, { price });
    },
    undo: () => api.post(`${path}/example/undo`),
    history: async () =>
      (await api.all(`${path}/history`))
        .toReversed()
        .map(({ price, misread }) => (misread ? `(${+price})` : +price))
        .join(' '),
    drops: async () =>
      (await api.all(`/v1/events?watchId=${id}&type=price.dropped`)).map(({ data }) => +data.price),
  };
}

describe.concurrent('corrections', () => {
  test.each([
    [['4.95', '12', '92'], '100 95 92 (4.95) (12) 92', [92, 95]],
    [['4.95', '92', '4.95', '92'], '100 95 92 (4.95) 92 (4.95) 92', [92, 95]],
    [['4.95', '92', '12'], '(100) (95) (92) (4.95) (92) 12', []],
  ])('after %j the history is %s', async (clicks, history, drops) => {
    const watch = await watched();
    await watch.click(...clicks);
    expect([await watch.history(), await watch.drops()]).toEqual([history, drops]);
  });

  test('Undo takes them back one by one, and the alert still knows its peak', async () => {
    const watch = await watched(undefined, { alert: { dropPercent: 10 } });
    await watch.click('4.95', '12');
    expect((await watch.undo()).latest.price).toBe('4.95');
    expect(await watch.undo()).toMatchObject({
      latest: { price: '92.00' },
      rules: null,
      lessons: [],
      lastChange: { from: '95.00' },
    });
    expect(await watch.history()).toBe('100 95 92 (4.95) (12) (4.95) 92');
    expect((await api.request('POST', `${watch.path}/example/undo`)).status).toBe(409);

    watch.show('89.00');
    await api.checkNow(watch.id);
    expect(await watch.drops()).toEqual([89]);
  });

  test.each([
    ['undone', (watch) => watch.undo()],
    ['corrected', (watch) => watch.click('80')],
  ])('a drop during a wrong lesson is announced once that is %s', async (_, mend) => {
    const watch = await watched(['100.00']);
    await watch.click('4.95');
    watch.show('80.00');
    await mend(watch);
    expect(await watch.drops()).toEqual([]);
    await api.checkNow(watch.id);
    expect([await watch.history(), await watch.drops()]).toEqual(['100 (4.95) 80', [80]]);
  });

  test('an amount marked wrong is no last known price, until that is undone', async () => {
    const watch = await watched(['20.00'], {}, (price) =>
      productPage(price).replace(/<script.*<\/script>/, ''),
    );
    expect(await api.put(`${watch.path}/example`, { wrongPrice: '20' })).toMatchObject({
      status: 'no-price',
      latest: null,
    });
    expect(await watch.history()).toBe('(20)');

    const settings = { PRICEWATCH_URL: installation.url, PRICEWATCH_TOKEN: ADMIN_TOKEN };
    expect((await runCommand(['teach', watch.id, '--undo'], settings)).stdout).toContain(
      'Now read: 20.00 USD',
    );
    expect([await watch.history(), await watch.drops()]).toEqual(['20 20', []]);
  });

  test("a lesson for the shop has its other pages checked again, and so has its Undo, which keeps the profile's other changes", async () => {
    const watch = await watched(['100.00']);
    const other = await api.post(`/v1/watchlists/${watch.list.id}/watches`, {
      url: `${watch.shop.origin}/b`,
    });
    const reads = (price) => api.watchWhen(other.id, ({ latest }) => latest?.price === price);
    await reads('50.00');
    await api.put(`${watch.path}/example`, { price: '4.95', scope: 'shop' });
    await reads('4.95');

    const profilePath = `/v1/shops/${other.shop}/profile`;
    await api.put(profilePath, { ...(await api.get(profilePath)).profile, rate: 90 });
    await watch.undo();
    await reads('50.00');
    expect((await api.get(profilePath)).profile).toMatchObject({ rate: 90, taught: {} });
    expect(await api.all(`/v1/watches/${other.id}/history`)).toMatchObject([
      {},
      { misread: true },
      expect.not.objectContaining({ misread: true }),
    ]);
    expect(await api.all(`/v1/events?watchlistId=${watch.list.id}`)).toEqual([]);
  });
});
