import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import {
  CATALOGUE,
  DESIGNS,
  discover,
  PAGE_SIZE,
  startSearchableShop,
} from '../../../support/searchable-shops.js';
import { listen, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;
const newList = (more = {}) => api.post('/v1/watchlists', { name: 'Found', every: '300d', ...more });
const idsOf = (findings) => findings.map(({ url }) => Number(url.split('/').at(-1))).sort((a, b) => a - b);
const kettles = CATALOGUE.filter(({ name }) => name.startsWith('Kettle'));
const priced =
  (low, high) =>
  ({ price }) =>
    price >= low && price <= high;
const year = { name: 'year', synonyms: ['Baujahr'], pattern: '\\b(20\\d\\d)\\b' };

async function shopOf(...args) {
  const shop = await startSearchableShop(...args);
  onTestFinished(shop.close);
  return shop;
}

const all = () => true;
const of = (fields) => (one) => Object.entries(fields).every(([name, value]) => one[name] === value);
const both =
  (...tests) =>
  (one) =>
    tests.every((holds) => holds(one));
const eachBrand = (holds) => ['Acme', 'Borel', 'Corvo'].map((brand) => both(of({ brand }), holds));
const eachCategory = ['Kitchen', 'Camping'].map((category) => of({ category }));
const years = (from, to) => (one) => one.year >= from && one.year <= to;

// The case, the design, the query, the kettles that satisfy it, what each needed submission returns, and what is unsaid.
const CASES = [
  ['an "any" is left alone', 'boxes', {}, all, [all]],
  [
    'fields by name and label',
    'boxes',
    { brand: 'borel', category: 'Camping' },
    of({ brand: 'Borel', category: 'Camping' }),
    [of({ brand: 'Borel', category: 'Camping' })],
  ],
  ['a price in two boxes', 'boxes', { minPrice: '30', maxPrice: '90' }, priced(30, 90), [priced(30, 90)]],
  ['a brand that the form does not offer', 'boxes', { brand: 'Zenit' }, () => false, []],
  ['a condition that nothing tells', 'boxes', { condition: 'used' }, all, [all], ['condition']],
  ['each option of a choice without "any"', 'posted', {}, all, eachCategory],
  [
    'that choice, made',
    'posted',
    { category: 'camping' },
    of({ category: 'Camping' }),
    [of({ category: 'Camping' })],
  ],
  [
    "filters by a table's columns",
    'posted',
    { brand: 'Acme', condition: 'new', maxPrice: '100' },
    both(of({ brand: 'Acme', condition: 'new' }), priced(0, 100)),
    eachCategory,
  ],
  [
    'the fewest ranges',
    'banded',
    { minPrice: '40', maxPrice: '110' },
    priced(40, 110),
    [priced(25, 50), priced(50, 100), priced(100, 150)],
  ],
  ['the narrowest range', 'banded', { minPrice: '55', maxPrice: '70' }, priced(55, 70), [priced(50, 75)]],
  ['an open range', 'banded', { minPrice: '160' }, priced(160, 999), [priced(150, 999)]],
  [
    'fields by their options',
    'banded',
    { condition: 'used', brand: 'Corvo' },
    of({ condition: 'used', brand: 'Corvo' }),
    [of({ condition: 'used' })],
  ],
  ['a search without results', 'banded', { keywords: 'anvil' }, () => false, [() => false]],
  ['each option of a required choice', 'german', {}, all, eachBrand(all)],
  [
    'ranges ticked at once',
    'german',
    { brand: 'Acme', minPrice: '50', maxPrice: '100' },
    both(of({ brand: 'Acme' }), priced(50, 100)),
    [both(of({ brand: 'Acme' }), priced(0, 120))],
  ],
  [
    'a declared attribute',
    'german',
    { attributes: [{ ...year, min: 2018, max: 2019 }] },
    years(2018, 2019),
    eachBrand(years(2017, 2019)),
  ],
  ['a SearchAction', 'action', { maxPrice: '60', brand: 'Acme' }, priced(0, 60), [all], ['brand']],
  ['OpenSearch', 'described', { condition: 'used' }, of({ condition: 'used' }), [all]],
];

describe.concurrent('a search returns just what was asked, with no needless request', () => {
  test.for(CASES)('%s (%s)', async ([, design, query, satisfies, submissions, unsaid = []], { expect }) => {
    const shop = await startSearchableShop(DESIGNS[design]);
    const { shops, findings } = await discover(api, (await newList()).id, {
      kind: 'search',
      shops: [shop.origin],
      query: { keywords: 'kettle', ...query },
    });
    shop.close();
    expect(shops[0]).toMatchObject({ status: 'done', unsaid });
    expect(idsOf(findings)).toEqual(kettles.filter(satisfies).map(({ id }) => id));
    const pages = submissions.reduce(
      (sum, returns) => sum + Math.max(1, Math.ceil(kettles.filter(returns).length / PAGE_SIZE)),
      0,
    );
    expect(shop.requests).toHaveLength((design === 'described' ? 2 : 1) + pages);
    expect(shop.requests.join()).not.toMatch(/login|subscribe|cart/);
  });
});

test('the search is kept in the profile, and gives the estimate; the budget stops a discovery', async () => {
  const [shop, list] = [await shopOf(DESIGNS.german), await newList()];
  const request = { kind: 'search', shops: [shop.origin], query: { keywords: 'kettle' } };
  await discover(api, list.id, { ...request, query: { keywords: 'toaster' } });
  const { profile, cause } = await api.get(`/v1/shops/${new URL(shop.origin).host}/profile`);
  expect([cause, profile.search.action]).toEqual(['search', `${shop.origin}/suche`]);

  shop.requests.length = 0;
  expect(
    (await api.post(`/v1/watchlists/${list.id}/discoveries?dryRun=true`, request)).shops[0].estimate,
  ).toBe(3);
  const { status, findings } = await discover(api, list.id, { ...request, budget: 2 });
  expect([status, shop.requests.length, findings.length]).toEqual(['over-budget', 2, 12]);
});

test('a shop with only a login, a newsletter and a cart fails, and a guarded one is refused', async () => {
  const [shop, list] = [await shopOf({ home: '' }), await newList()];
  const request = { kind: 'search', query: { keywords: 'kettle' } };
  const { shops } = await discover(api, list.id, { ...request, shops: [shop.origin] });
  expect([shops[0].status, shops[0].reason, shop.requests]).toEqual([
    'failed',
    expect.stringContaining('has no search form'),
    ['/'],
  ]);
  const refusal = await api.request('POST', `/v1/watchlists/${list.id}/discoveries`, {
    ...request,
    shops: ['http://127.0.0.2:1'],
  });
  expect([refusal.status, refusal.body.errors[0].field]).toEqual([422, 'shops[0]']);
});

test("a discovery waits behind a shop's checks", async () => {
  const shop = await shopOf(DESIGNS.boxes);
  await api.put(`/v1/shops/${new URL(shop.origin).host}/profile`, { rate: 8 });
  const list = await newList({
    watches: CATALOGUE.slice(0, 24).map(({ id }) => ({ url: `${shop.origin}/p/${id}` })),
  });
  await until('the checks to begin', () => shop.requests.length > 0);
  await discover(api, list.id, { kind: 'search', query: { keywords: 'toaster' } });
  expect(shop.requests.findIndex((request) => !request.startsWith('/p/'))).toBe(24);
});

test('a category becomes watches, also when its job is lost; a discovery can be cancelled', async () => {
  const [shop, list] = [await shopOf(DESIGNS.action), await newList({ paused: true })];
  const { id } = await discover(api, list.id, { kind: 'category', url: `${shop.origin}/s/toaster` });
  expect(await api.post(`/v1/discoveries/${id}/watches`)).toEqual({ created: 12, unchanged: 0 });
  expect(await api.post(`/v1/discoveries/${id}/watches`)).toEqual({ created: 0, unchanged: 12 });

  let hanging = 0;
  const slow = await startShop({ '/all': () => hanging++ });
  onTestFinished(slow.close);
  const started = await api.post(`/v1/watchlists/${list.id}/discoveries`, {
    kind: 'category',
    url: `${slow.origin}/all`,
  });
  await until('the first request', () => hanging === 1);
  const redis = new Redis(installation.settings.REDIS_URL);
  await redis.del(
    await redis.keys(`{${new URL(installation.settings.MONGODB_URL).pathname.slice(1)}}:discoveries:*`),
  );
  redis.disconnect();
  await until('the job to be run again', () => hanging === 2);
  expect((await api.post(`/v1/discoveries/${started.id}/cancel`)).status).toBe('cancelled');
});

const RIVALS = [
  { name: 'Glass kettle 1.7 l', brand: 'Acme', gtin: '4006381333931' },
  { name: 'Glass kettle 1 l', brand: 'Acme' },
  { name: 'Toaster TX-200 steel', brand: 'Borel' },
  { name: 'Crumb tray for Borel Toaster TX-200', brand: 'Corvo' },
  { name: 'Moka pot, 6 cups', brand: 'Corvo' },
  { name: 'Moka pot, 3 cups', brand: 'Corvo' },
].map((one, id) => ({ ...one, id, price: 20 + id, category: 'Kitchen' }));

async function listWithProducts() {
  const list = await newList({ currency: 'USD' });
  for (const product of [
    { sku: 'A', name: 'Our best boiler', gtin: '4006381333931', price: '25' },
    { sku: 'B', name: 'Two-slot toaster', brand: 'Borel', model: 'TX-200' },
    { sku: 'C', name: 'Moka pot 6 cups', brand: 'Corvo' },
    { sku: 'D', name: 'Waffle iron' },
  ])
    await api.post(`/v1/watchlists/${list.id}/products`, product);
  return list;
}

test('matches are proposed by GTIN, model and title; accepted ones are watched, and rejected ones do not return', async () => {
  const [shop, list] = [await shopOf(DESIGNS.boxes, RIVALS), await listWithProducts()];
  const path = `/v1/watchlists/${list.id}/proposals`;
  await discover(api, list.id, { kind: 'match', shops: [shop.origin] });
  const proposals = await api.all(path);
  expect(
    proposals.map(({ product, basis, url }) => `${product.sku} ${basis} ${new URL(url).pathname}`),
  ).toEqual(['A gtin /p/0', 'B model /p/2', 'C title /p/4']);

  expect(await api.post(`${path}/decisions`, { decision: 'accept', filter: { minScore: 0.9 } })).toEqual({
    decided: 2,
    conflicts: [],
  });
  await api.post(`${path}/decisions`, { decision: 'reject', ids: [proposals[2].id] });
  await until(
    'the position',
    async () => (await api.get(`/v1/products/${proposals[0].productId}`)).position.gap === '5.00',
  );
  expect((await discover(api, list.id, { kind: 'match' })).shops).toMatchObject([
    { status: 'done', done: 4, found: 0, estimate: 2 },
  ]);
  expect(await api.all(path)).toEqual([]);
});

test("a shop that has moved is searched at its new domain, once, and without the old one's secrets", async () => {
  const [shop, list] = [await shopOf(DESIGNS.described, RIVALS), await listWithProducts()];
  const old = await listen((request, response) =>
    response.writeHead(301, { location: `${shop.origin}${request.url}` }).end(),
  );
  onTestFinished(old.close);
  await api.put(`/v1/shops/${new URL(old.origin).host}/profile`, {
    headers: [{ name: 'x-key', value: 'secret' }],
  });
  const match = async () => (await discover(api, list.id, { kind: 'match', shops: [old.origin] })).shops[0];
  expect(await match()).toMatchObject({ status: 'done', found: 3 });
  expect(await match()).toMatchObject({ found: 0, requests: 1 });
  expect(shop.headers.filter((sent) => sent['x-key'])).toEqual([]);
});

test('accepting all twice adds no runner-up, and a match returns once its watch is deleted', async () => {
  const twins = [...RIVALS, { ...RIVALS[4], id: 6, name: 'Moka pot, 6 cups, polished' }];
  const [shop, list] = [await shopOf(DESIGNS.boxes, twins), await listWithProducts()];
  const path = `/v1/watchlists/${list.id}/proposals`;
  const acceptAll = async () =>
    (await api.post(`${path}/decisions`, { decision: 'accept', filter: {} })).decided;
  await discover(api, list.id, { kind: 'match', shops: [shop.origin] });
  expect([await acceptAll(), await acceptAll()]).toEqual([3, 0]);
  const [{ id, watchId }] = await api.all(`${path}?status=accepted`);
  await api.request('DELETE', `/v1/watches/${watchId}`);
  await discover(api, list.id, { kind: 'match', shops: [shop.origin] });
  expect(await api.all(path)).toContainEqual(expect.objectContaining({ id }));
  expect((await api.request('POST', `${path}/decisions`, { decision: 'reject', ids: ['x'] })).status).toBe(
    422,
  );
});

test('matching goes on after a search that the shop fails at', async () => {
  const breaks = { ...DESIGNS.boxes, fails: (form) => form.get('q')?.includes('TX-200') };
  const [shop, list] = [await shopOf(breaks, RIVALS), await listWithProducts()];
  expect((await discover(api, list.id, { kind: 'match', shops: [shop.origin] })).shops).toMatchObject([
    { status: 'done', found: 2, reason: expect.stringContaining('the last for B') },
  ]);
});

test('a cancelled search keeps what it has found', async () => {
  const [shop, list] = [await shopOf(DESIGNS.action), await newList()];
  await api.put(`/v1/shops/${new URL(shop.origin).host}/profile`, { rate: 2 });
  const { id } = await api.post(`/v1/watchlists/${list.id}/discoveries`, {
    kind: 'category',
    url: `${shop.origin}/s/kettle`,
  });
  await until('the first page', () => shop.requests.length > 0);
  await api.post(`/v1/discoveries/${id}/cancel`);
  await until(
    'its findings',
    async () => (await api.all(`/v1/discoveries/${id}/findings`)).length >= PAGE_SIZE,
  );
  expect(shop.requests.length).toBeLessThan(kettles.length / PAGE_SIZE);
});

test('pricewatch find and proposals', async () => {
  const [shop, list] = [await shopOf(DESIGNS.boxes, RIVALS), await listWithProducts()];
  const run = (...args) =>
    runCommand([...args, '--list', list.id], { ...installation.settings, PRICEWATCH_URL: installation.url });
  const searched = await run('find', 'moka', '--shop', shop.origin, '--max', '24.50', '--condition', 'new');
  expect(searched.stdout).toMatch(/^TITLE.*\nMoka pot, 6 cups +24.00 USD +\S+\n$/);
  expect((await run('find', 'moka', '--shop', shop.origin, '--dry-run')).stdout).toMatch(/ 1 +50\n$/);
  expect(searched.stderr).toContain('says nothing about condition');
  expect((await run('find', '--sku', 'B', '--shop', shop.origin)).stdout).toMatch(
    /B +0.95 model +Toaster TX-200/,
  );
  expect((await run('proposals', 'accept', '--all')).stdout).toBe('Accepted 1 proposal.\n');
});
