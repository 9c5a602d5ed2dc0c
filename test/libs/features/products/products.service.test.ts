import { describe, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';
import { productPage, startShop } from '../../../support/shop.js';

const installation = useInstallation();
const { api } = installation;

async function market(fields = {}) {
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '300d', currency: 'USD', ...fields });
  const path = `/v1/watchlists/${list.id}`;
  async function watch(product, price, more = {}) {
    const shop = await startShop({ '/': productPage(price) });
    const { id } = await api.post(`${path}/watches`, { url: shop.origin, productId: product.id, ...more });
    await api.watchWhen(id, ({ latest }) => latest);
    const reprice = (next) => {
      shop.pages['/'] = productPage(next);
      return api.checkNow(id);
    };
    return { id, shop, reprice };
  }
  return { list, path, watch, overview: () => api.get(`${path}/overview`) };
}

describe('products', () => {
  test("a competitor's drop reaches the position, the overview, the history and a webhook", async () => {
    const receiver = await startReceiver();
    const { list, path, watch, overview } = await market({
      alert: { below: '1' },
      events: ['product.undercut'],
      webhooks: [{ url: receiver.url }],
    });
    const product = await api.post(`${path}/products`, { sku: 'LC-1', price: '100', brand: 'Sunny' });
    const [cheap] = await Promise.all([watch(product, '105.00'), watch(product, '110.00')]);
    await cheap.reprice('80.00');

    expect((await receiver.nth(1)).verify(list.webhooks[0].secret)).toMatchObject({
      type: 'product.undercut',
      data: { sku: 'LC-1', ownPrice: '100.00', price: '80.00', gap: '20.00', watchId: cheap.id, sequence: 1 },
    });
    expect(await overview()).toMatchObject({
      products: 1,
      compared: 1,
      undercut: 1,
      priceIndex: 105.3,
      watches: 2,
    });
    expect((await api.get(`${path}/products?undercut=true&brand=Sunny`)).items).toMatchObject([
      { position: { gapPercent: 20, rank: 2, cheapest: { watchId: cheap.id } } },
    ]);
    const history = await api.get(`/v1/products/${product.id}/history`);
    expect(history.own).toMatchObject([{ price: '100.00' }]);
    expect(history.competitors.find(({ watchId }) => watchId === cheap.id).points).toMatchObject([
      { price: '105.00' },
      { price: '80.00' },
    ]);
    expect((await api.get(`/v1/watches/${cheap.id}/explanation`)).candidates[0]).toMatchObject({
      amount: '80.00',
      verdict: 'chosen',
    });

    await api.delete(`/v1/watches/${cheap.id}`);
    await expect.poll(overview).toMatchObject({ undercut: 0, compared: 1 });
    expect(await api.all(`/v1/events?productId=${product.id}`)).toHaveLength(1);
  });

  test("a change of the list's currency relabels no price, cost, history or target", async () => {
    const { path, watch } = await market({ currency: null });
    const product = await api.post(`${path}/products`, { sku: 'A', price: '100', cost: '60' });
    const { id } = await watch(product, '90.00');
    const positionNow = async () => (await api.get(`/v1/products/${product.id}`)).position;
    expect((await positionNow()).competitors[0].leftOut.code).toBe('no-market-currency');
    await api.patch(path, { currency: 'USD', alert: { dropAmount: '5' } });
    expect((await positionNow()).gap).toBe('10.00');
    await api.patch(`/v1/watches/${id}`, { alert: { below: '80' } });

    const list = await api.patch(path, { currency: 'GBP', alert: { dropAmount: '5' } });
    expect([list.alert, (await api.get(`/v1/watches/${id}`)).alert]).toEqual([
      { dropAmount: '5', currency: 'USD' },
      { below: '80', currency: 'USD' },
    ]);
    expect(await positionNow()).toMatchObject({ currency: 'USD', gap: null });
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const file = await (await fetch(`${installation.url}${path}/export/watches`, { headers })).text();
    expect(await api.post(`${path}/import`, file)).toMatchObject({
      unchanged: 1,
      products: { unchanged: 1 },
    });

    expect((await api.post(`${path}/import`, 'sku,price\nA,100')).products.updated).toBe(1);
    expect(await api.get(`/v1/products/${product.id}`)).toMatchObject({
      priceCurrency: 'GBP',
      costCurrency: 'USD',
    });
    const { own } = await api.get(`/v1/products/${product.id}/history`);
    expect(own.map(({ currency }) => currency)).toEqual(['USD', 'GBP']);
  });

  test('a target keeps the currency that is written with it, and moves no other into it', async () => {
    const { path } = await market({ paused: true });
    const url = 'http://127.0.0.1:9/';
    const add = (alert) => api.request('POST', `${path}/watches`, { url, alert });
    for (const alert of [{ below: '$80' }, { below: '1.299 €' }, { below: '80 €', currency: 'GBP' }])
      expect((await add(alert)).body.errors[0].field).toBe('alert.below');
    const { id, alert } = (await add({ below: '80,50 €', dropAmount: '5' })).body;
    expect(alert).toEqual({ below: '80.50', dropAmount: '5', currency: 'EUR' });
    expect((await api.post(`${path}/import`, `url,below\n${url},£70`)).notes[0]).toMatch(/another currency/);
    expect((await api.get(`/v1/watches/${id}`)).alert).toEqual(alert);
  });

  test('a snoozed group wakes at the next change', async () => {
    const { path, watch, overview } = await market();
    const rival = await watch(await api.post(`${path}/products`, { sku: 'A', price: '100' }), '90.00');
    await expect.poll(overview).toMatchObject({ undercut: 1 });
    expect(await api.post(`${path}/snooze`, { brand: 'Other' })).toEqual({ changed: 0 });
    expect(await api.post(`${path}/snooze`, { brand: null })).toEqual({ changed: 1 });
    expect((await api.get(`${path}/undercuts?by=brand`)).groups).toEqual([
      { key: null, products: 1, snoozed: 1, meanGapPercent: 10, worstGapPercent: 10 },
    ]);
    await rival.reprice('85.00');
    await expect.poll(overview).toMatchObject({ undercut: 1, snoozed: 0 });
  });

  test('a snooze outlasts a page that is gone for a while, which is not shown as current', async () => {
    const { path, watch, overview } = await market();
    const product = await api.post(`${path}/products`, { sku: 'A', price: '100' });
    const [rival, own] = [await watch(product, '90.00'), await watch(product, '100.00', { own: true })];
    await expect.poll(overview).toMatchObject({ undercut: 1 });
    await api.post(`${path}/snooze`, {});
    const seen = [];
    for (const { id, shop } of [rival, own]) {
      delete shop.pages['/'];
      seen.push((await api.checkNow(id)).latest.observedAt);
    }
    await expect.poll(overview).toMatchObject({ undercut: 0, snoozed: 0 });
    expect(await api.get(`/v1/products/${product.id}/history`)).toMatchObject({
      competitors: [{ until: seen[0] }],
      ownUntil: seen[1],
    });
    expect((await api.get(`/v1/products/${product.id}`)).ownPage).toMatchObject({
      lapse: 'The page is gone.',
      lastSeenAt: seen[1],
    });

    await rival.reprice('90.00');
    await expect.poll(overview).toMatchObject({ undercut: 1, snoozed: 1 });
  });

  test('the overview counts every shop that undercuts us, takes a filter, and rounds once', async () => {
    const { path, watch, overview } = await market();
    const add = (sku, price, brand) => api.post(`${path}/products`, { sku, price, brand });
    const [a, b] = [await add('A', '1000.46', 'Sunny'), await add('B', '50', 'Other')];
    await Promise.all([add('C', '10'), add('D', '10')]);
    const [, second] = await Promise.all([
      watch(a, '900.00'),
      watch(a, '990.00'),
      watch(a, '1110.00'),
      watch(b, '60.00'),
    ]);
    await expect
      .poll(async () =>
        (await api.get(`${path}/undercuts?by=competitor`)).groups.map((one) => one.meanGapPercent).sort(),
      )
      .toEqual([1.05, 10.04]);
    await expect.poll(overview).toMatchObject({ products: 4, compared: 2, undercut: 1, watches: 4 });
    // The index is 100.046, which by way of 100.05 would become 100.1.
    await expect
      .poll(() => api.get(`${path}/overview?brand=Sunny`))
      .toMatchObject({ products: 1, watches: 3, priceIndex: 100 });
    expect((await api.request('GET', `${path}/overview?brnd=Sunny`)).status).toBe(400);

    const skus = async (query) => (await api.all(`${path}/products?${query}`, 1)).map(({ sku }) => sku);
    expect(await skus(`competitor=${new URL(second.shop.origin).host}`)).toEqual(['A']);
    for (const [sort, first] of [
      ['gap', ['B', 'A']],
      ['-gap', ['A', 'B']],
    ]) {
      const all = await skus(`sort=${sort}`);
      expect([all.slice(0, 2), all.slice(2).sort()]).toEqual([first, ['C', 'D']]);
    }
  });

  test("a target in a sheet comes on top of the watchlist's alert, and an export says which does not", async () => {
    const { path } = await market({ paused: true, alert: { dropPercent: 10 } });
    await api.post(`${path}/watches`, { url: 'http://127.0.0.1:9/own', alert: { below: '5' } });
    await api.post(`${path}/import`, 'url,below\nhttp://127.0.0.1:9/own,6\nhttp://127.0.0.1:9/new,50');
    const inherits = async (list) =>
      (await api.all(`${list}/watches?sort=name`)).map(({ inheritAlert }) => inheritAlert);
    expect(await inherits(path)).toEqual([true, false]);

    const file = await fetch(`${installation.url}${path}/export/watches`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
    const copy = await market({ paused: true });
    await api.post(`${copy.path}/import`, await file.text());
    expect(await inherits(copy.path)).toEqual([true, false]);
  });

  test('our prices are set in bulk, or read from our own page', async () => {
    const { path, watch } = await market();
    const [first] = await Promise.all(
      ['A', 'B'].map((sku) => api.post(`${path}/products`, { sku, price: '10' })),
    );
    const prices = [
      { sku: 'A', price: '12' },
      { sku: 'B', price: '10.0' },
      { sku: 'C', price: '1' },
    ];
    expect(await api.put(`${path}/prices`, { prices })).toEqual({
      updated: 1,
      unchanged: 1,
      unknownSkus: ['C'],
    });

    const own = await watch(first, '14.00', { own: true });
    await expect
      .poll(() => api.get(`/v1/products/${first.id}`))
      .toMatchObject({ price: '14.00', ownPage: { id: own.id }, position: { competitors: [] } });
    expect((await api.get(`/v1/products/${first.id}/history`)).own.map(({ price }) => price)).toEqual([
      '10.00',
      '12.00',
      '14.00',
    ]);

    await api.delete(`/v1/products/${first.id}`);
    expect(await api.get(`/v1/watches/${own.id}`)).toMatchObject({ productId: null, own: false });
  });

  test("a taken SKU, another list's product and a bad cursor are refused by name", async () => {
    const [one, other] = await Promise.all([market(), market()]);
    const { id: productId } = await api.post(`${one.path}/products`, { sku: 'A' });
    const refusals = await Promise.all([
      api.request('POST', `${one.path}/products`, { sku: 'A' }),
      api.request('POST', `${other.path}/watches`, { url: 'http://127.0.0.1:9/', paused: true, productId }),
      api.request('GET', `${one.path}/products?cursor=x`),
    ]);
    expect(refusals.map(({ status, body }) => `${status} ${body.errors[0].field}`)).toEqual([
      '409 sku',
      '422 productId',
      '400 cursor',
    ]);
  });

  test('watches are searched as text, sorted across pages, and changed in bulk', async () => {
    const labels = ['Crème brûlée (large)', 'apple pie', 'Banana cake', 'apple pie', 'a.c'];
    const watches = labels.map((label, at) => ({ url: `http://127.0.0.1:9/${at}`, label }));
    const { list, path } = await market({ paused: true, watches });
    const find = async (query) => (await api.all(`${path}/watches?${query}`, 1)).map(({ label }) => label);
    expect(await find('sort=-name')).toEqual([labels[0], 'Banana cake', 'apple pie', 'apple pie', 'a.c']);
    expect(await find('q=(LARGE+creme')).toEqual([labels[0]]);
    expect(await find('q=.c')).toEqual(['a.c']);
    expect(await find('q=.*')).toEqual([]);

    const bulk = (body) => api.post(`${path}/watches/bulk`, body);
    expect(await bulk({ action: 'pause', ids: [list.watches[2].id, 'unknown'] })).toEqual({ matched: 1 });
    expect(await find('paused=true')).toEqual(['Banana cake']);
    expect((await api.request('POST', `${path}/watches/bulk`, { action: 'delete' })).status).toBe(400);
    expect(await bulk({ action: 'delete', filter: { q: 'apple' } })).toEqual({ matched: 2 });
    expect(await find('sort=added')).toEqual([labels[0], 'Banana cake', 'a.c']);
  });
});
