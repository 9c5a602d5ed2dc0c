import { parse } from 'csv-parse/sync';
import { readXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, clientOf } from '../../../support/client.js';
import { runCommand } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { sheetsOf } from '../../../support/sheets.js';
import { productPage, startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;
const { create, load, productsOf } = sheetsOf(installation);

const log = (filter, as = api, limit = 1000) => as.all(`/v1/audit?${new URLSearchParams(filter)}`, limit);
const actions = async (filter, as = api) => (await log(filter, as)).map(({ action }) => action);
const priced = (count: number, priceOf: (at: number) => number) =>
  ['sku,price', ...Array.from({ length: count }, (_, at) => `S${at},${priceOf(at)}`)].join('\n');
async function colleague(name: string, role = 'editor', watchlistIds = undefined) {
  return clientOf(installation.url, (await api.post('/v1/tokens', { name, role, watchlistIds })).token);
}
async function exported(filter) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const response = await fetch(`${installation.url}/v1/audit/export?${new URLSearchParams(filter)}`, {
    headers,
  });
  return Buffer.from(await response.arrayBuffer());
}

test('an entry says who changed what, claims nothing that did not happen, and outlives its subject', async () => {
  const [id, anna] = [await create(), await colleague('Anna')];
  const add = () =>
    anna.request(
      'POST',
      `/v1/watchlists/${id}/products`,
      { sku: 'K', name: 'Kettle', price: '10' },
      { 'idempotency-key': 'one' },
    );
  const { body: product } = await add();
  const path = `/v1/products/${product.id}`;
  await add();
  await anna.patch(path, { price: '9' });
  await anna.patch(path, { price: '9.00' });
  await anna.patch(`/v1/watchlists/${id}`, { name: 'Kettles' });
  await load(id, 'sku,price\nK,1', { dryRun: true });
  await api.post(`/v1/watchlists/${id}/products`, { sku: 'M' });
  const refused = [
    await anna.request('PATCH', path, { price: '8' }, { 'if-match': '"0"' }),
    await anna.request('PATCH', path, { sku: 'M' }),
    await anna.request('POST', `/v1/watchlists/${id}/products`, { sku: 'M' }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([412, 409, 409]);
  await Promise.all([1, 2].map(() => api.request('DELETE', path)));
  await api.delete(`/v1/watchlists/${id}`);

  const [deleted, edited, added, ...more] = await log({ productId: product.id });
  expect([added.action, more]).toEqual(['addProduct', []]);
  expect(edited).toMatchObject({
    actor: { kind: 'token', name: 'Anna' },
    action: 'editProduct',
    target: { type: 'product', id: product.id, name: 'Kettle (K)', watchlistId: id },
    changes: [{ field: 'price', from: '10.00', to: '9.00' }],
  });
  expect(deleted.changes.slice(0, 3)).toEqual([
    { field: 'sku', from: 'K', to: null },
    { field: 'name', from: 'Kettle', to: null },
    { field: 'price', from: '9.00', to: null },
  ]);
  expect(await actions({ watchlistId: id, actor: 'Anna' })).toEqual(['editProduct', 'addProduct']);
  expect(await actions({ watchlistId: id, since: edited.at, until: edited.at })).toEqual(['editProduct']);
  expect(await actions({ actor: edited.actor.id, until: edited.at.slice(0, 10) })).toHaveLength(2);
  expect(await log({ watchlistId: id }, api, 2)).toHaveLength(6);
  expect(await log({ productId: product.id }, api, 1)).toHaveLength(3);
  expect((await api.request('GET', '/v1/audit?since=yesterday')).text).toContain('must be a day or a time');
});

test('a bulk action is one entry, in which each product has its own change, also in the export', async () => {
  const id = await create();
  await load(
    id,
    priced(1200, (at) => at + 10),
  );
  await load(
    id,
    priced(1200, (at) => at + (at % 2 ? 11 : 10)),
  );
  const [second, first] = await log({ watchlistId: id, action: 'importSheet' });
  expect([first.counts, second.counts]).toEqual([{ product: 1200 }, { product: 600 }]);
  expect(second.target).toMatchObject({ type: 'watchlist', id, name: 'Kettles' });

  const [product] = await productsOf(id, '?q=S1101');
  await load(id, 'sku,date,our price\nS1101,2020-01-05,7\nS1101,2020-02-05,8');
  await api.patch(`/v1/products/${product.id}`, { name: '=1+1' });
  expect(await log({ productId: product.id })).toMatchObject([
    { action: 'editProduct' },
    { changes: [{ field: 'pastPrices', to: 2 }] },
    { id: second.id, changes: [{ field: 'price', from: '1111.00', to: '1112.00' }] },
    { id: first.id },
  ]);
  const rows = parse(await exported({ id: second.id }), { columns: true, bom: true });
  expect(rows).toHaveLength(600);
  expect(rows.find(({ name }) => name === 'S1101')).toMatchObject({ from: '1111.00', to: '1112.00' });
  const renaming = { productId: product.id, action: 'editProduct' };
  expect(String(await exported(renaming))).toContain(",'=1+1,");
  expect((await readXlsx(await exported({ ...renaming, format: 'xlsx' }))).sheets[0].rows[1]).toContain(
    '=1+1',
  );

  const settings = { PRICEWATCH_URL: installation.url, PRICEWATCH_TOKEN: ADMIN_TOKEN };
  const { stdout } = await runCommand(['audit', 'S1101', '--list', id], settings);
  expect(stdout).toMatch(/Token “admin” +Imported a file +S1101 +Price: 1111.00 → 1112.00/);
});

test('of simultaneous changes, each begins where the one before ended', async () => {
  const id = await create();
  await load(
    id,
    priced(3, () => 1),
  );
  const prices = (price) => ['S0', 'S1', 'S2'].map((sku) => ({ sku, price: `${price}` }));
  await Promise.all(
    [2, 3, 4, 5].map((price) => api.put(`/v1/watchlists/${id}/prices`, { prices: prices(price) })),
  );
  for (const product of await productsOf(id)) {
    const changes = (await log({ productId: product.id, action: 'setPrices' })).flatMap((one) => one.changes);
    expect(changes).toHaveLength(4);
    // Each price but the first and the last is left as often as it is reached.
    const [left, reached] = [changes.map(({ from }) => from), changes.map(({ to }) => to)];
    expect([...left, product.price].sort()).toEqual(['1.00', ...reached].sort());
  }
});

test('a rule that approves is named, and what a check or a review changes is nobody’s doing', async () => {
  const shop = await startShop({ '/theirs': productPage('20.00'), '/ours': productPage('25.00') });
  const id = await create({ currency: 'USD', paused: false });
  const at = `/v1/watchlists/${id}`;
  const product = await api.post(`${at}/products`, { sku: 'C' });
  await api.put(`${at}/pricing`, { rules: [{ name: 'Level', follow: 'cheapest', autoApprove: true }] });
  for (const page of ['ours', 'theirs'])
    await api.post(`${at}/watches`, {
      url: `${shop.origin}/${page}`,
      productId: product.id,
      own: page === 'ours',
    });
  await until('an approval', async () => (await log({ productId: product.id })).length > 1);
  expect(await log({ productId: product.id })).toMatchObject([
    {
      actor: { kind: 'rule', name: 'Level' },
      action: 'approvePrice',
      changes: [{ field: 'approvedPrice', from: '25.00', to: '20.00' }],
    },
    { action: 'addProduct' },
  ]);
  shop.close();
});

test('tokens are for admins, and a limited actor gets only its lists', async () => {
  const [mine, theirs] = [await create(), await create()];
  const product = await api.post(`/v1/watchlists/${theirs}/products`, { sku: 'T' });
  await api.put('/v1/shops/shop.example/profile', { rate: 3 });
  const [editor, limited] = [await colleague('Ed'), await colleague('Lim', 'editor', [mine])];
  expect(await actions({})).toContain('createToken');
  expect(await actions({}, editor)).toContain('replaceProfile');
  expect(await actions({}, editor)).not.toContain('createToken');
  expect(await log({}, limited)).toMatchObject([{ action: 'createWatchlist', target: { id: mine } }]);
  for (const filter of [`productId=${product.id}`, `watchlistId=${theirs}`])
    expect((await limited.request('GET', `/v1/audit?${filter}`)).body.items ?? []).toEqual([]);
});

test('a second removal of a person is no entry, and leaves the time of the first', async () => {
  const { id } = await api.post('/v1/people', { email: 'ada@acme.example', role: 'read' });
  const remove = () => api.delete(`/v1/people/${id}`).then(() => api.get(`/v1/people/${id}`));
  const { removedAt } = await remove();
  expect(await remove()).toMatchObject({ removedAt });
  expect(await log({ action: 'removePerson' })).toHaveLength(1);
});
