import { expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../../../support/client.js';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { startShop } from '../../../support/shop.js';
import { itemOf, misleadingPage, THEMES } from '../../../support/themed-shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation(['serve', 'worker']);
const { api } = installation;

async function watched(pages, more = {}) {
  const shop = await startShop(pages);
  onTestFinished(shop.close);
  const watches = Object.keys(pages).map((path) => ({ url: shop.origin + path }));
  const list = await api.post('/v1/watchlists', {
    name: 'Taught',
    every: '300d',
    events: ['price.increased'],
    watches,
    ...more,
  });
  const ids = list.watches.map(({ id }) => id);
  for (const id of ids) await api.watchWhen(id, ({ status }) => status !== 'pending');
  const events = async () =>
    (await api.all(`/v1/events?watchlistId=${list.id}`)).map(({ type, data }) => ({ type, ...data }));
  return { shop, list, ids, events, shopPath: `/v1/shops/${new URL(shop.origin).host}` };
}
const historyOf = async (id) =>
  (await api.all(`/v1/watches/${id}/history`)).map(({ price, misread }) =>
    misread ? `misread ${price}` : price,
  );

test('a correction is no drop, marks the misread history, and later drops count from it', async () => {
  const {
    shop,
    ids: [id],
    events,
  } = await watched({ '/a': misleadingPage('80.00', '300.00') }, { alert: { below: '100' } });
  const corrected = await api.put(`/v1/watches/${id}/example`, { price: '80' });
  expect(corrected).toMatchObject({
    status: 'ok',
    latest: { price: '80.00', currency: 'USD' },
    lastChange: null,
  });
  expect(await historyOf(id)).toEqual(['80.00', 'misread 300.00']);
  await expect
    .poll(() => api.get(`/v1/watches/${id}/explanation`))
    .toHaveProperty('candidates.0.rule', 'taught');

  shop.pages['/a'] = misleadingPage('70.00', '300.00');
  await api.checkNow(id);
  expect(await events()).toMatchObject([{ type: 'price.dropped', price: '70.00', previousPrice: '80.00' }]);
});

test("a watch's own rule reaches nobody else, and the shop's reaches all without losing a real drop", async () => {
  const {
    shop,
    ids: [a, b, c],
    events,
  } = await watched({
    '/a': misleadingPage('80.00', '300.00'),
    '/b': misleadingPage('50.00', '200.00', 'Grinder'),
    '/c': misleadingPage('40.00', '40.00', 'Tamper'),
  });
  await api.put(`/v1/watches/${a}/example`, { price: '80' });
  await api.checkNow(a);
  const oneOff = () => api.get(`/v1/price?url=${shop.origin}/a`);
  expect(await oneOff()).toMatchObject({ price: '300.00', tier: 'social' });

  const other = await api.post('/v1/watchlists', {
    name: 'Other',
    every: '300d',
    watches: [{ url: `${shop.origin}/a` }],
  });
  const [{ id: twin }] = other.watches;
  expect((await api.watchWhen(twin, ({ latest }) => latest)).latest.price).toBe('300.00');
  const logged = async (id) => (await api.all(`/v1/watches/${id}/checks`)).map(({ price }) => price);
  expect(await logged(a)).toContain('80.00');
  expect(await logged(twin)).not.toContain('80.00');
  await api.delete(`/v1/watchlists/${other.id}`);

  const { items } = await api.post(`/v1/watches/${a}/example/preview`, { price: '80' });
  expect(items.map(({ before, after }) => `${before.price} ${after.price}`).sort()).toEqual([
    '200.00 50.00',
    '40.00 40.00',
  ]);
  expect((await api.checkNow(b)).latest.price).toBe('200.00');

  expect((await api.put(`/v1/watches/${a}/example`, { price: '80', scope: 'shop' })).rules).toBeNull();
  expect((await oneOff()).price).toBe('80.00');
  shop.pages['/c'] = misleadingPage('35.00', '35.00', 'Tamper');
  for (const id of [b, c]) await api.checkNow(id);
  expect([await historyOf(b), await historyOf(c)]).toEqual([
    ['50.00', 'misread 200.00'],
    ['35.00', '40.00'],
  ]);
  expect(await events()).toMatchObject([{ type: 'price.dropped', watchId: c, price: '35.00' }]);
});

test('a selector, its removal and a "wrong" are corrections too', async () => {
  const {
    ids: [id],
    events,
  } = await watched({ '/a': misleadingPage('80.00', '300.00') });
  await api.patch(`/v1/watches/${id}`, { selector: '.amount-due' });
  await api.watchWhen(id, ({ latest }) => latest.price === '80.00');
  await api.delete(`/v1/watches/${id}/example`);
  await api.watchWhen(id, ({ latest }) => latest.price === '300.00');
  const { status, latest } = await api.put(`/v1/watches/${id}/example`, { wrongPrice: '300' });
  expect(status === 'ok' && latest.price).not.toBe('300.00');
  // What is left is a trade price, which is no drop until somebody has looked.
  expect(await events()).toMatchObject([{ type: 'watch.needs_review', doubts: ['on-terms'] }]);
  expect((await api.request('PATCH', `/v1/watches/${id}`, { selector: 'p[' })).body.errors[0].field).toBe(
    'selector.css',
  );
});

test('taking back a mistaken example restores the history that it had marked', async () => {
  const {
    shop,
    ids: [id],
  } = await watched({ '/a': misleadingPage('80.00', '320.00') });
  shop.pages['/a'] = misleadingPage('80.00', '300.00');
  await api.checkNow(id);
  await api.put(`/v1/watches/${id}/example`, { price: '80' });
  await api.put(`/v1/watches/${id}/example`, { price: '300' });
  expect(await historyOf(id)).toEqual(['300.00', 'misread 80.00', '300.00', '320.00']);
});

test.each([
  ['URL', ({ ids, shop }) => api.patch(`/v1/watches/${ids[0]}`, { url: `${shop.origin}/b` })],
  [
    'market',
    ({ list }) =>
      api.patch(`/v1/watchlists/${list.id}`, { market: { cookies: [{ name: 'a', value: 'b' }] } }),
  ],
])("the picker's copy is refused after a change of %s", async (_, change) => {
  const made = await watched({ '/a': misleadingPage('80.00', '300.00') });
  const path = `/v1/watches/${made.ids[0]}`;
  const { id: snapshot } = await api.post(`${path}/snapshots`);
  await change(made);
  const { status, body } = await api.request('PUT', `${path}/example`, { price: '80', snapshot });
  expect([status, body.errors?.[0].field]).toEqual([422, 'snapshot']);
});

test('a second click on one copy of the page shows at once', async () => {
  const {
    ids: [id],
  } = await watched({ '/a': misleadingPage('80.00', '300.00') });
  const { id: snapshot } = await api.post(`/v1/watches/${id}/snapshots`);
  for (const price of ['80.00', '300.00', '80.00'])
    expect((await api.put(`/v1/watches/${id}/example`, { price, snapshot })).latest.price).toBe(price);
});

test('a repair waits while the daily budget is spent, and does not call the shop broken', async () => {
  const pagesOf = (theme) => Object.fromEntries([0, 1, 2].map((id) => [`/${id}`, theme(itemOf(id))]));
  const { shop, ids, shopPath } = await watched(pagesOf(THEMES.classic));
  await api.put(`/v1/watches/${ids[0]}/example`, { price: itemOf(0).price, scope: 'shop' });
  for (const id of ids) await api.checkNow(id);
  await api.put(`${shopPath}/profile`, { ...(await api.get(`${shopPath}/profile`)).profile, dailyBudget: 4 });
  Object.assign(shop.pages, pagesOf(THEMES.redesigned));
  for (const id of ids) await api.checkNow(id);
  await until('the repair to be put off', () =>
    installation.processes.some(({ output }) => output.stdout.includes('postponed')),
  );
  expect(await api.get(shopPath)).toMatchObject({ broken: false, lost: 3, spentToday: 4 });
});

test('a value that is not on the page gets a 422 with those that are, and a reader may not teach', async () => {
  const {
    ids: [id],
  } = await watched({ '/a': misleadingPage('80.00', '300.00') });
  const { status, body } = await api.request('PUT', `/v1/watches/${id}/example`, { price: '81' });
  expect([status, body.amounts.map(({ amount }) => amount)]).toEqual([422, ['300.00', '80.00']]);
  expect(body.detail).toContain('300.00 USD, 80.00 USD');
  const { token } = await api.post('/v1/tokens', { name: 'Reader', role: 'read' });
  expect(
    (await clientOf(installation.url, token).request('PUT', `/v1/watches/${id}/example`, { price: '80' }))
      .status,
  ).toBe(403);
});

test('pricewatch teach previews, then corrects', async () => {
  const { list, shop } = await watched({
    '/a': misleadingPage('80.00', '300.00'),
    '/b': misleadingPage('50.00', '200.00'),
  });
  const settings = { ...installation.settings, PRICEWATCH_URL: installation.url };
  const teach = (...args) => runCommand(['teach', `${shop.origin}/a`, '--list', list.id, ...args], settings);
  expect((await teach('80,00', '--preview')).stdout).toMatch(/200.00 USD +50.00 USD/);
  expect((await teach('80,00')).stdout).toContain('Now read: 80.00 USD');
});

test('after a redesign of 100 pages, all recover unaided, and exactly the real drops are announced', async () => {
  const items = Array.from({ length: 100 }, (_, id) => itemOf(id));
  const pagesOf = (theme, all) => Object.fromEntries(all.map((item) => [`/p/${item.id}`, theme(item)]));
  const { shop, list, ids, events, shopPath } = await watched(pagesOf(THEMES.classic, items), { events: [] });
  await api.put(`${shopPath}/profile`, { automatic: false });
  await api.put(`/v1/watches/${ids[1]}/example`, { price: items[1].price, scope: 'shop' });
  await api.post(`/v1/watchlists/${list.id}/check`);
  await until('all to be read by locators', async () => (await api.get(shopPath)).located === 100);

  // Of every five changed prices, two fall quietly, two go on sale, and one rises.
  const now = items.map((item) => {
    if (item.id % 5 !== 0) return item;
    const kind = (item.id / 5) % 5;
    return {
      ...item,
      price: (item.price * (kind === 4 ? 1.1 : 0.8)).toFixed(2),
      was: kind < 2 ? item.price : undefined,
    };
  });
  Object.assign(shop.pages, pagesOf(THEMES.redesigned, now));
  await api.post(`/v1/watchlists/${list.id}/check`);
  await until('every watch to show its new price', async () => {
    const watches = await api.all(`/v1/watchlists/${list.id}/watches`);
    const { repairs, located } = await api.get(shopPath);
    // This only spares the minute that a new price waits for its second request.
    for (const { id } of watches.filter(({ unconfirmed }) => unconfirmed))
      await api.post(`/v1/watches/${id}/check`);
    return (
      repairs.length > 0 &&
      located === 100 &&
      watches.every(({ status, latest }, at) => status === 'ok' && latest.price === now[at].price)
    );
  });

  const drops = now
    .filter(({ id, price }) => Number(price) < items[id].price)
    .map(({ id, price }) => `price.dropped ${ids[id]} ${price}`);
  const announced = () =>
    events().then((all) =>
      all.map(({ type, watchId = '', price = '' }) => `${type} ${watchId} ${price}`.trim()),
    );
  await expect.poll(async () => (await announced()).sort()).toEqual([...drops.sort(), 'shop.repaired']);
  expect(drops).toHaveLength(16);
});

test('with no clear winner the shop is broken, and automatic extraction does not guess meanwhile', async () => {
  const titles = ['Kettle', 'Grinder', 'Tamper', 'Jug'];
  const pagesOf = (pageOf) => Object.fromEntries(titles.map((title, at) => [`/${at}`, pageOf(title, at)]));
  const { shop, list, ids, events, shopPath } = await watched(
    pagesOf((title, at) => misleadingPage(`8${at}.00`, '300.00', title)),
  );
  await api.put(`/v1/watches/${ids[0]}/example`, { price: '80', scope: 'shop' });
  for (const id of ids) await api.checkNow(id);

  Object.assign(
    shop.pages,
    pagesOf((title) => `<h1>${title}</h1><div class="price">$60.00</div><button>Add to cart</button>`),
  );
  await api.post(`/v1/watchlists/${list.id}/check`);
  await until('the shop to be broken', async () => (await api.get(shopPath)).broken);
  await expect.poll(events).toMatchObject([{ type: 'shop.broken' }]);
  expect(await api.get(`/v1/watches/${ids[1]}`)).toMatchObject({
    status: 'no-price',
    latest: { price: '81.00' },
  });

  await api.put(`/v1/watches/${ids[0]}/example`, { price: '60', scope: 'shop' });
  await api.post(`/v1/watchlists/${list.id}/check`);
  await until('the shop to be sound', async () => !(await api.get(shopPath)).broken);
});
