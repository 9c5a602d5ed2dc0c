import { describe, expect, test } from 'vitest';
import { dayBefore, startBank } from '../support/bank.js';
import { ADMIN_TOKEN } from '../support/client.js';
import { runCommand } from '../support/command.js';
import { useInstallation } from '../support/installation.js';
import { listMaker } from '../support/new-list.js';
import { startReceiver } from '../support/receiver.js';
import { productPage, startShop } from '../support/shop.js';
import { GTINS, germanPage, jacketPage, marketplacePage } from '../support/unlike-pages.js';
import { until } from '../support/until.js';

const DAY_MS = 86_400_000;
const bank = await startBank(
  { [dayBefore(2)]: { GBP: '0.88', USD: '1.10' } },
  { [dayBefore(200)]: { GBP: '0.5' } },
);
const installation = useInstallation(['serve'], { PRICEWATCH_RATES_URL: bank.url });
const { api } = installation;

const KETTLE = { sku: 'K', price: '79.90', gtin: GTINS.kettle };
const POUNDS = productPage('55.00', { currency: 'GBP' });

/** One product with one competitor that has been read. */
async function versus(fields, page, more = {}) {
  const list = await listMaker(api)({ events: ['product.undercut', 'product.map_violated'], ...more });
  const product = await api.post(`${list.path}/products`, fields);
  const shop = await startShop({ '/': page });
  const { id } = await api.post(`${list.path}/watches`, { url: shop.origin, productId: product.id });
  const watch = await api.watchWhen(id, ({ status }) => status !== 'pending');
  const position = async () => (await api.get(`/v1/products/${product.id}`)).position;
  return {
    ...{ list, product, shop, watch, position },
    rival: async () => (await position()).competitors[0],
    terms: (comparison) => api.patch(list.path, { comparison }),
    overview: () => api.get(`${list.path}/overview`),
    events: async () => (await api.all(`/v1/events?watchlistId=${list.id}`)).reverse(),
    async shows(next) {
      shop.pages['/'] = next;
      return api.checkNow(id);
    },
  };
}

const told = (events) => events.map(({ type, data }) => `${type} ${data.comparablePrice ?? data.price}`);
const notesOf = ({ adjustments }) => adjustments.map(({ note }) => note);

async function exported(list, what, format = 'csv') {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const text = await (
    await fetch(`${installation.url}${list.path}/export/${what}?format=${format}`, { headers })
  ).text();
  return format === 'csv'
    ? text
    : text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
}

describe.concurrent('a competitor', () => {
  test('with another GTIN is left out and up for review, until a person says that it is ours', async ({
    expect,
  }) => {
    const { list, watch, rival, events } = await versus(
      { ...KETTLE, map: '70' },
      germanPage('4.99', { gtin: GTINS.filter }),
    );
    expect(await rival()).toMatchObject({
      leftOut: { code: 'other-product' },
      comparablePrice: null,
      belowMap: false,
    });
    expect(await api.all(`${list.path}/watches?doubtful=true`)).toMatchObject([
      {
        latest: { doubts: expect.arrayContaining(['other-product']) },
        review: { reasons: expect.arrayContaining([expect.stringContaining(GTINS.filter)]) },
      },
    ]);
    expect(told(await events())).toEqual(['watch.needs_review 4.99']);

    await api.post(`/v1/watches/${watch.id}/confirm`, {});
    expect((await api.checkNow(watch.id)).review).toBe(null);
    expect((await rival()).comparablePrice).toBe('4.99');
  });

  test('comes up for review when our GTIN is entered, and leaves it when that is mended', async ({
    expect,
  }) => {
    const { product, watch, rival } = await versus(
      { sku: 'K', price: '79.90' },
      germanPage('75.00', { gtin: GTINS.kettle }),
    );
    const edit = (gtin) => api.patch(`/v1/products/${product.id}`, { gtin });
    expect((await edit(GTINS.filter)).position.competitors[0].leftOut.code).toBe('other-product');
    await api.watchWhen(watch.id, ({ review }) => review);
    await edit(GTINS.kettle);
    await api.watchWhen(watch.id, ({ review }) => !review);
    expect((await rival()).comparablePrice).toBe('75.00');
  });

  test('whose page turns to another product says so, and meets no target by it', async ({ expect }) => {
    const page = (price, gtin) => germanPage(price, { gtin });
    const { watch, shows, events } = await versus(KETTLE, page('85.00', GTINS.kettle), {
      alert: { below: '70' },
    });
    await shows(page('60.00', GTINS.filter));
    await api.checkNow(watch.id);
    expect(told(await events())).toEqual(['watch.product_changed 60.00', 'watch.needs_review 60.00']);
  });

  test('that is used is left out', async ({ expect }) => {
    const { rival } = await versus(
      { ...KETTLE, map: '70' },
      germanPage('49.00', { beside: 'Zustand: Gebraucht' }),
    );
    expect(await rival()).toMatchObject({ price: '49.00', leftOut: { code: 'not-new' }, belowMap: false });
  });

  test('is followed in our size, in its history and alerts too', async ({ expect }) => {
    const jacket = { sku: 'J-XL', price: '57.00', gtin: GTINS.XL };
    const { watch, rival, shows, events } = await versus(jacket, jacketPage({ S: '49.90', XL: '59.90' }));
    expect(await rival()).toMatchObject({
      price: '59.90',
      comparablePrice: '59.90',
      adjustments: [{ kind: 'variant' }],
    });
    await shows(jacketPage({ S: '39.90', XL: '59.90' }));
    await shows(jacketPage({ S: '39.90', XL: '54.90' }));
    await expect
      .poll(async () => told(await events()))
      .toEqual(['price.dropped 54.90', 'product.undercut 54.90']);
    expect((await events())[0].data).toMatchObject({ previousPrice: '59.90', variant: 'XL' });
    expect((await api.all(`/v1/watches/${watch.id}/checks`))[0].price).toBe('54.90');

    expect(await shows(jacketPage({ S: '39.90', M: '44.90' }))).toMatchObject({
      status: 'no-price',
      reason: 'The page no longer lists our variant, XL.',
    });
    expect((await api.all(`/v1/watches/${watch.id}/history`)).map(({ price }) => price)).toEqual([
      '54.90',
      '59.90',
    ]);
  });

  test('turns to our variant without an alert when its model number is entered', async ({ expect }) => {
    const page = jacketPage({ XL: '59.90', S: '49.90' }, (size) => ({ mpn: `FJ-100-${size}` }));
    const { product, watch, events } = await versus({ sku: 'J-S', price: '45' }, page);
    const edited = await api.patch(`/v1/products/${product.id}`, { model: 'fj 100 s' });
    expect(edited.position.cheapest.comparablePrice).toBe('49.90');
    await api.watchWhen(watch.id, ({ latest }) => latest.price === '49.90');
    await api.checkNow(watch.id);
    expect(await api.all(`/v1/watches/${watch.id}/history`)).toMatchObject([
      { price: '49.90' },
      { price: '59.90', misread: true },
    ]);
    expect(await events()).toEqual([]);
  });

  test('without tax is left out, until a rate is known', async ({ expect }) => {
    const { rival, terms, product } = await versus(
      { ...KETTLE, map: '75' },
      germanPage('69.00', { beside: 'zzgl. 19% MwSt.' }),
    );
    expect(await rival()).toMatchObject({ leftOut: { code: 'net-price' }, belowMap: false });
    await terms({ vatPercent: 19 });
    expect(await rival()).toMatchObject({ price: '69.00', comparablePrice: '82.11', belowMap: false });
    await api.patch(`/v1/products/${product.id}`, { vatPercent: 7 });
    expect(await rival()).toMatchObject({ comparablePrice: '73.83', belowMap: true });
  });

  test('with a six-pack is brought to our single, by our size or by its quantity', async ({ expect }) => {
    const page = germanPage('23.94', { title: 'Norvik Entkalker, 6er Pack' });
    const { list, rival, product, watch, overview } = await versus({ sku: 'E', price: '4.49' }, page);
    expect((await rival()).leftOut.code).toBe('other-pack');
    await expect.poll(overview).toMatchObject({ withoutTerms: 1 });
    expect(await api.all(`${list.path}/products?withoutTerms=true`)).toHaveLength(1);
    await api.patch(`/v1/products/${product.id}`, { size: 1 });
    expect(await rival()).toMatchObject({
      price: '23.94',
      comparablePrice: '3.99',
      adjustments: [{ kind: 'pack' }],
    });
    await expect.poll(overview).toMatchObject({ undercut: 1 });
    await api.patch(`/v1/watches/${watch.id}`, { quantity: 5 });
    expect((await rival()).comparablePrice).toBe('4.79');
    await expect.poll(overview).toMatchObject({ undercut: 0, compared: 1 });
  });

  test('in a large can is no strange price, and its quantity vouches for no later product', async ({
    expect,
  }) => {
    const can = (title, gtin) => germanPage('79.00', { title, gtin });
    const oil = { sku: 'O', price: '4.99', size: 250, unit: 'ml' };
    const { product, watch, rival, shows } = await versus(oil, can('Olivenöl 5 l', GTINS.M));
    expect((await rival()).comparablePrice).toBe('3.95');
    await api.patch(`/v1/watches/${watch.id}`, { quantity: 10 });
    await api.patch(`/v1/products/${product.id}`, { gtin: GTINS.S });
    await api.checkNow(watch.id);
    expect((await rival()).comparablePrice).toBe('7.90');
    await shows(can('Essig', GTINS.XL));
    expect((await rival()).leftOut.code).toBe('other-product');
  });

  test('in pounds is converted at our own rate, in events, exports and the command too', async ({
    expect,
  }) => {
    const receiver = await startReceiver();
    const more = {
      name: 'Pounds',
      comparison: { rates: { GBP: '1.15' } },
      webhooks: [{ url: receiver.url }],
    };
    const { list, position } = await versus(KETTLE, POUNDS, more);
    expect(await position()).toMatchObject({
      gap: '16.65',
      rank: 2,
      index: 126.32,
      cheapest: { price: '55.00', currency: 'GBP', comparablePrice: '63.25' },
    });
    const note = '£55.00 × 1.15, our own rate';
    expect((await receiver.nth(1)).verify(list.webhooks[0].secret).data).toMatchObject({
      price: '55.00',
      comparablePrice: '63.25',
      comparableCurrency: 'EUR',
      adjustments: [{ kind: 'currency', note }],
    });
    expect(
      await Promise.all(
        ['positions', 'watches', 'history'].map(async (what) => (await exported(list, what, 'ndjson'))[0]),
      ),
    ).toMatchObject([
      { cheapestPrice: '63.25', cheapestShownPrice: '55.00', adjustments: note },
      { latestPrice: '55.00', comparablePrice: '63.25', adjustments: note },
      { observedPrice: '55.00', comparablePrice: '63.25' },
    ]);

    const run = (...args) =>
      runCommand([...args, '--list', 'Pounds'], {
        PRICEWATCH_URL: installation.url,
        PRICEWATCH_TOKEN: ADMIN_TOKEN,
      });
    expect((await run('terms', 'rates.gbp=1.2', 'www.rival.example.shipping=6.95')).stdout).toMatch(
      /rates\.GBP +1\.2\nrival\.example\.shipping +6\.95/,
    );
    const [compared, refused] = await Promise.all([run('compare', 'K'), run('terms', 'vatPercent=19,0')]);
    expect(compared.stdout).toMatch(/55\.00 GBP +66\.00 EUR +counts +£55\.00 × 1\.2, our own rate/);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('comparison.vatPercent: must be a number'),
    });
  });

  test('is compared delivered, and unknown shipping is not free', async ({ expect }) => {
    const page = germanPage('76.90', { beside: 'zzgl. 6,95 € Versand' });
    const { position, rival, terms, shows, watch } = await versus({ ...KETTLE, map: '78' }, page, {
      comparison: { basis: 'delivered' },
    });
    expect(await position()).toMatchObject({
      undercut: false,
      cheapest: { comparablePrice: '83.85', belowMap: true },
    });
    await shows(germanPage('76.90'));
    expect(await rival()).toMatchObject({ leftOut: { code: 'unknown-shipping' }, belowMap: true });
    await terms({
      basis: 'delivered',
      ourShipping: '4.90',
      shops: [{ shop: watch.shop, shipping: '5.95', freeOver: '100' }],
    });
    expect(await position()).toMatchObject({
      comparablePrice: '84.80',
      gap: '1.95',
      cheapest: { comparablePrice: '82.85' },
    });
  });

  test('on a marketplace is its cheapest seller, never us, and is announced after a second request', async ({
    expect,
  }) => {
    const page = (rival) =>
      marketplacePage({ Megamarkt: '81.00', 'ACME GmbH': '69.00', 'Topf Direkt': rival });
    const { product, watch, rival, shows, events, overview } = await versus(KETTLE, page('85.00'), {
      comparison: { ourSellerNames: ['Acme'] },
    });
    expect(await rival()).toMatchObject({ comparablePrice: '81.00', seller: 'Megamarkt' });
    await shows(page('71.50'));
    expect(await rival()).toMatchObject({ price: '81.00', comparablePrice: '71.50', seller: 'Topf Direkt' });
    await expect.poll(overview).toMatchObject({ undercut: 1 });
    expect(await events()).toEqual([]);
    await api.checkNow(watch.id);
    await expect
      .poll(events)
      .toMatchObject([
        { type: 'product.undercut', data: { comparablePrice: '71.50', seller: 'Topf Direkt' } },
      ]);

    const [{ points, comparable }] = (await api.get(`/v1/products/${product.id}/history`)).competitors;
    expect([points, comparable].map((line) => line.map(({ price }) => price))).toEqual([
      ['81.00'],
      ['81.00', '71.50'],
    ]);
    expect(await api.all(`/v1/watches/${watch.id}/history`)).toHaveLength(1);
    await shows(germanPage('81.00', { beside: 'Verkauf durch Acme' }));
    expect((await rival()).leftOut.code).toBe('ours');
  });

  test('shows its price with a code too, which counts if the list says so', async ({ expect }) => {
    const { rival, terms, events } = await versus(
      { ...KETTLE, map: '70' },
      germanPage('84.90', { beside: '67,92 € mit Code SPAR20' }),
    );
    expect(await rival()).toMatchObject({ price: '84.90', couponPrice: '67.92', comparablePrice: '84.90' });
    await terms({ coupons: true });
    expect(await rival()).toMatchObject({ price: '84.90', comparablePrice: '67.92', belowMap: false });
    await expect.poll(async () => told(await events())).toEqual(['product.undercut 67.92']);
  });

  test('can be excluded, and says until when it counts while paused', async ({ expect }) => {
    const { watch, rival, overview } = await versus(KETTLE, germanPage('70.00'));
    await api.patch(`/v1/watches/${watch.id}`, { paused: true });
    expect(await rival()).toMatchObject({ paused: true, leftOut: null, countsUntil: expect.any(String) });
    await expect.poll(overview).toMatchObject({ undercut: 1 });
    await api.patch(`/v1/watches/${watch.id}`, { excluded: true });
    expect(await rival()).toMatchObject({ leftOut: { code: 'excluded' }, countsUntil: null });
    await expect.poll(overview).toMatchObject({ undercut: 0 });
  });
});

describe.concurrent('one page with all our sizes', () => {
  const PRICES = { S: '49.90', M: '54.90', XL: '59.90' };
  const cheapestOf = async ({ path }) =>
    (await api.all(`${path}/products`)).map(
      ({ sku, position }) => `${sku} ${position.cheapest?.comparablePrice}`,
    );
  const ALL = ['M 54.90', 'S 49.90', 'XL 59.90'];

  test.for(['GTIN', 'size'])(
    'is proposed for each by its %s, and accepted for each',
    async (by, { expect }) => {
      const results = `<html><body><h1>Suche</h1><ul>${[
        ['/jacke', 'Fjell Regenjacke, S'],
        ['/hose', 'Fjell Regenhose'],
        ['/hut', 'Sonnenhut'],
      ]
        .map(
          ([path, name]) =>
            `<li class="product"><h2><a href="${path}">${name}</a></h2><p class="price">49,90 €</p></li>`,
        )
        .join('')}</ul></body></html>`;
      const pages = {
        '/': '<form action="/s" role="search"><input type="search" name="q"></form>',
        '/jacke': jacketPage(PRICES),
      };
      const shop = await startShop(
        new Proxy(pages, { get: (all, path: string) => (/^\/s\?q=\D/.test(path) ? results : all[path]) }),
      );
      const list = await listMaker(api)();
      for (const sku of Object.keys(PRICES))
        await api.post(`${list.path}/products`, {
          sku,
          name: `Fjell Regenjacke, ${sku}`,
          gtin: by === 'GTIN' ? GTINS[sku] : null,
          price: '60',
        });
      const { id } = await api.post(`${list.path}/discoveries`, { kind: 'match', shops: [shop.origin] });
      await until('the search', async () => (await api.get(`/v1/discoveries/${id}`)).status === 'done');

      const proposals = await api.all(`${list.path}/proposals`);
      expect(proposals.map(({ product, price }) => `${product.sku} ${price}`).sort()).toEqual(ALL);
      expect(await api.post(`${list.path}/proposals/decisions`, { decision: 'accept', filter: {} })).toEqual({
        decided: 3,
        conflicts: [],
      });
      await expect.poll(() => cheapestOf(list)).toEqual(ALL);
    },
  );

  test('comes from a sheet, is requested once for all, and its export imports unchanged', async ({
    expect,
  }) => {
    const shop = await startShop({ '/': jacketPage(PRICES) });
    const list = await listMaker(api)();
    await api.post(`${list.path}/watches`, { url: shop.origin, paused: true });
    const rows = Object.keys(PRICES).map(
      (sku) => `${sku};60;${GTINS[sku]};${shop.origin};no;0,75 l;7;1;XL;250`,
    );
    const sheet = [
      'sku;price;gtin;url;paused;ourPackSize;vatPercent;competitorPack;Size;Quantity',
      ...rows,
    ].join('\n');
    expect(await api.post(`${list.path}/import`, sheet)).toMatchObject({
      created: 2,
      updated: 1,
      rejected: [],
    });
    await expect.poll(() => cheapestOf(list)).toEqual(ALL);
    expect(shop.requests).toHaveLength(1);

    const [product] = await api.all(`${list.path}/products`);
    expect(product).toMatchObject({
      size: 0.75,
      unit: 'l',
      vatPercent: 7,
      position: { competitors: [{ quantity: 1 }] },
    });
    expect(await api.post(`${list.path}/import`, await exported(list, 'watches'))).toMatchObject({
      unchanged: 3,
      products: { unchanged: 3 },
      rejected: [],
    });
    const add = (productId) => api.request('POST', `${list.path}/watches`, { url: shop.origin, productId });
    const unlisted = await api.post(`${list.path}/products`, KETTLE);
    expect((await Promise.all([product.id, unlisted.id, null].map(add))).map(({ status }) => status)).toEqual(
      [200, 200, 200],
    );
  });
});

test('bad terms get an error that names the field, and a change of currency relabels none', async () => {
  const { path } = await listMaker(api)({ comparison: { rates: { GBP: '1.15' } } });
  const faultOf = async (edit) => (await api.request('PATCH', path, edit)).body.errors?.[0].field;
  const bad = {
    vatPercent: { vatPercent: 0.19 },
    basis: { basis: 'shipped' },
    ourShipping: { ourShipping: '-1' },
    'rates.GBP': { rates: { GBP: '0' } },
    'rates.gbp': { rates: { gbp: '1.15' } },
    'rates.EUR': { rates: { EUR: '1.15' } },
    'shops[0].shop': { shops: [{ shop: 'a b' }] },
    'shops[1].shop': { shops: [{ shop: 'a.example' }, { shop: 'www.a.example' }] },
    vat: { vat: 19 },
  };
  for (const [field, comparison] of Object.entries(bad))
    expect(await faultOf({ comparison })).toBe(`comparison.${field}`);
  expect(await faultOf({ currency: 'CHF' })).toBe('currency');
  expect(await api.get(path)).toMatchObject({ currency: 'EUR', comparison: { rates: { GBP: '1.15' } } });
  expect(await faultOf({ currency: 'CHF', comparison: { rates: { GBP: '1.08' } } })).toBeUndefined();
});

// It moves the clock, so it comes last.
test('daily rates are fetched once needed, move positions but repeat no event, and lapse after a week', async () => {
  expect(bank.requests).toEqual([]);
  bank.status = 404;
  const { product, rival, events, overview } = await versus({ sku: 'K', price: '63.00' }, POUNDS);
  await expect.poll(() => api.get('/v1/rates')).toMatchObject({ day: null, error: 'It answered HTTP 404.' });
  expect([(await rival()).leftOut.code, (await overview()).withoutRate]).toEqual(['no-rate', 1]);

  bank.status = 200;
  installation.skip(60_000);
  await expect.poll(overview).toMatchObject({ undercut: 1, withoutRate: 0 });
  expect(notesOf(await rival())).toEqual([expect.stringMatching(/^£55\.00 × 1\.1364, rate of \d+ \w+$/)]);
  await until('all earlier days', () => bank.requests.includes('/eurofxref-hist.xml'));
  const dollars = await versus({ sku: 'K', price: '70' }, POUNDS, { currency: 'USD' });
  expect((await dollars.rival()).comparablePrice).toBe('68.75');

  for (const [at, [GBP, priceIndex]] of [
    ['0.86', 98.5],
    ['0.90', 103.1],
    ['0.92', 105.4],
  ].entries()) {
    bank.days[dayBefore(-1 - at)] = { GBP };
    installation.skip(DAY_MS);
    await expect.poll(overview).toMatchObject({ priceIndex });
  }
  expect(told(await events())).toEqual(['product.undercut 62.50']);
  const [{ points, comparable }] = (await api.get(`/v1/products/${product.id}/history`)).competitors;
  expect([points[0].comparablePrice, ...comparable.map(({ price }) => price)]).toEqual([
    '62.50',
    '62.50',
    '63.95',
    '61.11',
    '59.78',
  ]);

  installation.skip(8 * DAY_MS);
  await expect.poll(overview).toMatchObject({ compared: 0, withoutRate: 1 });
  await expect
    .poll(() => api.get('/v1/rates'))
    .toMatchObject({ error: 'Its newest rates are over 7 days old.' });
});
