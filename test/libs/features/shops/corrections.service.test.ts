import { describe, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../../../support/client.js';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { productPage, startShop } from '../../../support/shop.js';
import { chargedPage } from '../../../support/themed-shop.js';
import { until } from '../../../support/until.js';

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

  const forShop = (price) => (watch) => api.put(`${watch.path}/example`, { price, scope: 'shop' });
  const click = (price) => (watch) => watch.click(price);
  const undo = (watch) => watch.undo();
  const profile =
    (method, path, body) =>
    ({ shop }) =>
      api[method](`/v1/shops/${new URL(shop.origin).host}/profile${path}`, body);

  test.each([
    ['undone', [click('4.95')], undo],
    ['corrected', [click('4.95')], click('80')],
    ['corrected at a shop with a profile', [profile('put', '', { rate: 90 }), click('4.95')], click('80')],
    ['corrected at a taught shop', [forShop('100'), click('4.95')], click('80')],
    ['marked as wrong', [click('4.95')], (watch) => api.put(`${watch.path}/example`, { wrongPrice: '4.95' })],
    ['undone for the shop', [forShop('4.95')], undo],
    ['corrected for the shop', [forShop('4.95')], forShop('80')],
  ])('a drop during a wrong lesson is announced once that is %s', async (_, steps, mend) => {
    const watch = await watched(['100.00']);
    for (const step of steps) await step(watch);
    watch.show('80.00');
    await mend(watch);
    expect(await watch.drops()).toEqual([]);
    await api.checkNow(watch.id);
    expect([await watch.history(), await watch.drops()]).toEqual(['100 (4.95) 80', [80]]);
  });

  test('marking a wrong click as wrong frees the real history, and is no drop', async () => {
    const watch = await watched(['10.00', '9.00']);
    await watch.click('12');
    await api.put(`${watch.path}/example`, { wrongPrice: '12' });
    await api.checkNow(watch.id);
    expect([await watch.history(), await watch.drops()]).toEqual(['10 9 (12) 9', [9]]);
  });

  test('those of our own page reach our price, its history and its undercuts', async () => {
    const watch = await watched(['10.00'], { currency: 'USD', events: ['product.undercut'] }, (price) =>
      chargedPage(price === '50.00' ? '11.00' : price),
    );
    const listPath = `/v1/watchlists/${watch.list.id}`;
    const { id: productId } = await api.post(`${listPath}/products`, { sku: 'K' });
    await api.patch(watch.path, { productId, own: true });
    const rival = await api.post(`${listPath}/watches`, { url: `${watch.shop.origin}/b`, productId });
    await api.watchWhen(rival.id, ({ latest }) => latest);
    const costs = (price) =>
      until(
        `our price to be ${price}`,
        async () => (await api.get(`/v1/products/${productId}`)).price === price,
      );
    const undercuts = () => api.all(`/v1/events?productId=${productId}`);
    await costs('10.00');
    await watch.click('12');
    await until('an undercut', async () => (await undercuts())[0]);
    await watch.undo();
    await costs('10.00');
    const { own } = await api.get(`/v1/products/${productId}/history`);
    expect([own.map(({ price }) => price), await undercuts()]).toEqual([['10.00', '10.00'], []]);

    await api.put(`${watch.path}/example`, { wrongPrice: '10' });
    await costs(null);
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
