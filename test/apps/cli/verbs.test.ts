import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../../support/client.js';
import { runCommand } from '../../support/command.js';
import { useInstallation } from '../../support/installation.js';
import { openMarket, UNDER } from '../../support/market.js';
import { OURS, startPublishingShop } from '../../support/publishing-shops.js';
import { listen, productPage, startShop } from '../../support/shop.js';

const installation = useInstallation();
const { api } = installation;
const dir = await mkdtemp(join(tmpdir(), 'pricewatch-verbs-'));
const shop = await startShop({ '/a': productPage('18.00'), '/b': productPage('25.00') });
afterAll(async () => {
  shop.close();
  await rm(dir, { recursive: true });
});

const runWith = (settings, ...args) => runCommand(args, { PRICEWATCH_DATA_DIR: dir, ...settings });
const run = (...args) =>
  runWith(
    {
      PRICEWATCH_URL: installation.url,
      PRICEWATCH_TOKEN: ADMIN_TOKEN,
      PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
    },
    ...args,
  );
const jsonOf = async (...args) =>
  (await run(...args, '--json')).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('from a first spreadsheet to positions, history and an export', async () => {
  const [sheet, workbook] = [join(dir, 'prices.csv'), join(dir, 'watches.xlsx')];
  await writeFile(sheet, `Kod;Name;Price;URL\nK;Kettle\x1b[2J\x9b;20;${shop.origin}/a\nM;Mug;\x1bcheap;`);
  const rehearsed = await run('import', sheet, '--map', 'Kod=sku', '--dry-run');
  expect(rehearsed.stdout).toMatch(/Watches +1 +0 +0[\s\S]*dry run/);
  expect((await api.get('/v1/watchlists')).items).toEqual([]);

  const imported = await run('import', sheet, '--map', 'Kod=sku', '--currency', 'usd');
  expect(imported).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('Row 3: Price: " cheap" is not'),
  });
  expect(imported.stderr).toMatch(/Created the watchlist "Watchlist"[\s\S]*2 of 2 products and watches/);

  const [known, added] = await jsonOf('add', `${shop.origin}/a`, `${shop.origin}/b`, '--below', '24');
  expect([known, added]).toMatchObject([
    { created: false, updated: true, alert: { below: '24' } },
    { created: true, alert: { below: '24' } },
  ]);
  for (const { id } of [known, added]) await api.watchWhen(id, ({ status }) => status === 'ok');

  const [watches, products, bySku, byUrl, exported, rows] = await Promise.all([
    run('list', '--limit', '1'),
    run('list', 'products'),
    run('history', 'K'),
    jsonOf('history', `${shop.origin}/b?utm_source=x`),
    run('export', '-o', workbook),
    jsonOf('export', 'positions'),
  ]);
  expect(watches.stdout).toMatch(/^ID .*\n\w{24} +Lemon cake +18\.00 USD +InStock +ok .*\/a\n$/);
  expect(watches.stderr).toContain('the first 1');
  expect(products.stdout).toMatch(/K +Kettle \[2J +20\.00 USD +18\.00 USD .* \+2\.00 \(10%\) +2 of 2/);
  expect(bySku.stdout).toMatch(/18\.00 USD.*\n\(ours\) .* 20\.00 USD/);
  expect([byUrl, rows]).toMatchObject([[{ price: '25.00' }], [{ sku: 'K', gap: '2.00', undercut: true }]]);
  for (const { stdout } of [imported, products]) expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);

  expect([exported.code, (await readFile(workbook, 'latin1')).slice(0, 2)]).toEqual([0, 'PK']);
  expect(await jsonOf('import', workbook)).toMatchObject([{ created: 0, updated: 0, unchanged: 2 }]);

  const [[competitor], misspelt] = await Promise.all([
    jsonOf('add', `${shop.origin}/a?size=2`, '--sku', 'K'),
    run('add', `${shop.origin}/a?size=3`, '--sku', 'Q'),
  ]);
  expect(competitor).toMatchObject({ created: true, productId: known.productId });
  expect(misspelt).toMatchObject({ code: 1, stderr: expect.stringContaining('no product with the SKU "Q"') });
});

test('a watchlist is named by its name or id, and a misspelt name creates none', async () => {
  const url = `${shop.origin}/b`;
  const { id } = await api.post('/v1/watchlists', { name: 'Cakes', every: '1h' });
  expect((await run('add', url, '--list', 'Cake')).stderr).toMatch(/no watchlist "Cake".*"Cakes".*--create/);
  const [[byName], [byId], [created]] = await Promise.all([
    jsonOf('add', url, '--list', 'cakes'),
    jsonOf('add', url, '--list', id),
    jsonOf('add', url, '--list', 'Pies', '--create', '--every', '2h'),
  ]);
  expect([byName.watchlistId, byId.watchlistId]).toEqual([id, id]);
  expect(await api.get(`/v1/watchlists/${created.watchlistId}`)).toMatchObject({ name: 'Pies', every: '2h' });
  expect(await run('list')).toMatchObject({ code: 1, stderr: expect.stringContaining('with --list') });
});

test('the service is found by host and port, and the token in the data folder', async () => {
  const settings = { PRICEWATCH_PORT: new URL(installation.url).port };
  expect((await runWith(settings, 'list', 'watchlists')).stderr).toMatch(/no token in .*PRICEWATCH_TOKEN/);
  await writeFile(join(dir, 'admin-token'), `${ADMIN_TOKEN}\n`);
  expect((await runWith(settings, 'list', 'watchlists')).code).toBe(0);
});

test('it says so if something else answers, or nothing', async () => {
  const other = await listen((_, response) => response.end('Hello'));
  const list = () => runWith({ PRICEWATCH_URL: other.origin }, 'list');
  expect(await list()).toMatchObject({ code: 1, stderr: expect.stringContaining('is not pricewatch') });
  other.close();
  expect((await list()).stderr).toMatch(/does not answer at .*pricewatch serve/);
});

test('a file at a URL, a question, a feed and a range', async () => {
  const rival = await startPublishingShop('shopify');
  const { id } = await api.post('/v1/watchlists', { name: 'Catalogue', every: '1d', paused: true });
  Object.assign(shop.pages, { '/feed': `${OURS}\n`, '/prices': 'SKU,Competitor,Price\nK,Shop A,25' });
  const [asked, fed] = await Promise.all([
    run('import', `${shop.origin}/prices`, '-l', id),
    run('feeds', 'add', `${shop.origin}/feed`, '--header', 'X-Key: 1', '-l', id),
  ]);
  expect(asked).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("It is ours: add --map 'Price=price'"),
  });
  expect(fed).toMatchObject({ code: 0, stdout: expect.stringContaining('3 products were created') });
  const [dry, read] = await Promise.all([
    run('import', `${shop.origin}/prices`, '--map', 'Price=price', '--dry-run', '-l', id),
    run('ranges', 'add', rival.origin, '--auto-accept', '-l', id),
  ]);
  rival.close();
  expect(dry.stdout).toMatch(/2 +K +price +\(none\) +25\.00/);
  expect(read.stdout).toMatch(/lists 4 items.*\n1 match proposed, and 1 accepted/);
});

test('from a file of rules to a file of approved prices', async () => {
  const market = await openMarket(api, { name: 'Priced' });
  await Promise.all([market.add('A', '78.00'), market.add('B', '70.00')]);
  await market.settled();
  const [file, inList] = [join(dir, 'rules.json'), (...args) => run(...args, '--list', 'Priced')];
  await writeFile(file, `\ufeff${JSON.stringify({ rules: [UNDER] })}`);
  expect((await inList('rules', file, '--dry-run')).stdout).toMatch(/2 cuts.*72\.90 EUR.*nothing of demand/s);
  expect((await inList('rules', file)).stdout).toMatch(/Under +all +follow=cheapest/);
  const [{ id }] = await market.suggestions();
  expect(await inList('suggestions', 'approve', id, '--price', '59.90')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('€59.90 is under the cost. Add --yes'),
  });
  expect((await inList('suggestions', 'approve', '--all')).stdout).toBe('2 prices approved.\n');
  expect((await inList('export', 'prices', '--layout', 'woocommerce')).stdout).toBe(
    'SKU,Regular price\nA,77.90\nB,72.90\n',
  );
});
