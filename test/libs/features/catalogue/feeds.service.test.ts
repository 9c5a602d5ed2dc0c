import { afterAll, describe, test } from 'vitest';
import { clientOf } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';
import { sheetsOf } from '../../../support/sheets.js';
import { startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;
const { create, load, productsOf } = sheetsOf(installation);
const servers = [];
afterAll(() => servers.map((server) => server.close()));

const fileOf = (prices) =>
  `id\ttitle\tlink\tprice\n${Object.entries(prices)
    .map(([sku, price]) => `${sku}\tThing\thttps://our.example/${sku}\t${price} EUR\n`)
    .join('')}`;
const SIX = { A: 10, B: 20, C: 30, D: 40, E: 50, F: 60 };

async function withFeed(request = (url) => ({ url }), list = {}) {
  const shop = await startShop({ '/feed': fileOf(SIX), '/robots.txt': 'User-agent: *\nDisallow: /' });
  servers.push(shop);
  const id = await create(list);
  const feed = await api.post(`/v1/watchlists/${id}/feeds`, {
    every: '1d',
    ...request(`${shop.origin}/feed`),
  });
  const at = `/v1/feeds/${feed.id}`;
  const ended = () =>
    until('the run', async () => {
      const { isRunning, lastRun } = await api.get(at);
      return !isRunning && lastRun;
    });
  async function run(answer) {
    shop.pages['/feed'] = typeof answer === 'object' ? fileOf(answer) : answer;
    await api.post(`${at}/run`);
    return ended();
  }
  const state = async (query) =>
    (await productsOf(id, query)).map(({ sku, price }) => `${sku}${Number(price)}`).join(' ');
  const events = async () => (await api.all(`/v1/events?watchlistId=${id}`)).reverse();
  return { id, at, shop, run, ended, state, events, first: await ended() };
}

describe.concurrent('a feed', () => {
  test('creates, updates and archives, and a product returns with its competitors', async ({ expect }) => {
    const { id, at, run, state, first } = await withFeed();
    expect(first).toMatchObject({ status: 'ok', layout: 'google', created: 6, updated: 0, archived: 0 });
    await load(id, 'sku,price,url\nA,,https://rival.example/a\nOWN,1,');
    const [a, b] = await productsOf(id);
    await api.patch(`/v1/products/${b.id}`, { archived: true });

    const { A, ...rest } = SIX;
    const second = await run({ ...rest, C: 33, D: 'oops', G: 70 });
    expect(second).toMatchObject({
      status: 'ok',
      created: 1,
      updated: 1,
      archived: 1,
      rejected: [{ row: 4 }],
    });
    expect([await state(), await state('?archived=true')]).toEqual(['C33 D40 E50 F60 G70 OWN1', 'A10 B20']);
    expect((await api.get(`/v1/watchlists/${id}/overview`)).products).toBe(6);

    await run({ ...SIX, A: 11, G: 70 });
    expect(await state('?archived=true')).toBe('B20');
    expect((await api.get(`/v1/products/${a.id}`)).position.competitors).toHaveLength(1);
    expect((await api.get(`/v1/products/${a.id}/history`)).own.map(({ price }) => price)).toEqual([
      '10.00',
      '11.00',
    ]);
    expect((await api.all(`${at}/runs`)).map(({ created }) => created)).toEqual([0, 1, 6]);
  });

  test('is held if much is gone or a price leaps, and an approval covers only what was seen', async ({
    expect,
  }) => {
    const { at, shop, run, ended, state, events } = await withFeed();
    const before = await state();
    const leapt = await run({ ...SIX, A: 1000, G: 1 });
    expect(leapt).toMatchObject({
      status: 'held',
      created: 0,
      held: { created: 1, examples: [{ sku: 'A', from: '10.00', to: '1000.00' }] },
    });
    const { A, B, ...four } = SIX;
    const gone = await run(four);
    expect(gone).toMatchObject({ status: 'held', reason: 'It would archive 2 of 6 products.', archived: 0 });
    expect((await api.request('POST', `${at}/approve`, { runId: leapt.id })).status).toBe(409);

    shop.pages['/feed'] = fileOf({ F: 60 });
    await api.post(`${at}/approve`, { runId: gone.id });
    const worse = await ended();
    expect([worse.status, await state()]).toEqual(['held', before]);
    await api.post(`${at}/approve`, { runId: worse.id });
    expect([await ended(), await state()]).toMatchObject([{ status: 'ok', archived: 5 }, 'F60']);
    expect((await events()).map(({ type }) => type)).toEqual(['feed.held', 'feed.held', 'feed.held']);
  });

  test('changes nothing after a failed or cut-off download, and says so', async ({ expect }) => {
    const receiver = await startReceiver();
    servers.push(receiver);
    const { id, run, state, events } = await withFeed();
    const { secret } = await api.post(`/v1/watchlists/${id}/webhooks`, { url: receiver.url });
    const [before, changed] = [await state(), fileOf({ ...SIX, A: 12 })];
    const brokenOff = (_, response) =>
      response.writeHead(200, { 'content-length': 9999 }).write(changed, () => response.destroy());
    const answers = [
      (_, response) => response.writeHead(401).end(),
      brokenOff,
      changed.slice(0, -30),
      '<html>Sign in',
      fileOf({}),
    ];
    for (const answer of answers) expect((await run(answer)).status).toBe('failed');
    expect((await run(changed.slice(0, -6))).reason).toContain('may be cut off');
    expect(await state()).toBe(before);
    expect((await events()).map(({ type }) => type)).toEqual([
      ...answers.map(() => 'feed.failed'),
      'feed.held',
    ]);
    expect((await receiver.nth(1)).verify(secret).data.reason).toContain('HTTP 401');
  });

  test('is held if it ends oddly, loses its prices, or brings a product back at a wild price', async ({
    expect,
  }) => {
    const { run, state } = await withFeed();
    const reasonOf = async (file) => (await run(file)).reason;
    const { F, ...five } = SIX;
    expect(await reasonOf(`${fileOf(five)}<br />\n<b>Fatal error</b>: Allowed memory size\n`)).toContain(
      'cut off',
    );
    expect(await reasonOf(fileOf(SIX).replaceAll('0 EUR', 'x'))).toContain('No row');
    expect(await reasonOf(fileOf({ ...SIX, A: 'x', B: 'x', C: 'x' }))).toContain('3 of 6 products a price');
    expect(await reasonOf({ ...five, A: 0 })).toBe(null);
    expect(await reasonOf({ ...SIX, A: 1000, F: 6000 })).toContain('2 of 5 prices');
    expect(await state()).toBe('A0 B20 C30 D40 E50');
  });

  test("knows a shop's variant whatever becomes of its SKU", async ({ expect }) => {
    const id = await create();
    const named = async () =>
      (await productsOf(id)).map(({ sku, name, price }) => `${sku}: ${name} ${price}`).sort();
    const shopify = (...rows) => load(id, ['Handle,Title,Variant SKU,Variant Price', ...rows].join('\n'));
    await shopify('k,Kettle,X,50', 'p,Pan,X,20', 'm,Mug,,5');
    await shopify('w,Whisk,X,3', 'p,Pan,X,21', 'k,Kettle,X,51', 'm,Mug,M,6');
    await shopify('p,Pan,X,22');
    expect(await named()).toEqual(['M: Mug 6.00', 'X p: Pan 22.00', 'X w: Whisk 3.00', 'X: Kettle 51.00']);

    await load(id, 'Handle,Title,Variant SKU,Variant Price,Status\nm,Mug,M,6,draft');
    await shopify('m,Mug,M,7');
    expect(await productsOf(id, '?archived=true')).toMatchObject([{ sku: 'M' }]);
  });

  test("archives nothing for a download that breaks off at a line's end", async ({ expect }) => {
    const { run } = await withFeed();
    const { F, ...five } = SIX;
    const files = [fileOf(five), fileOf(SIX)];
    expect(await run((_, response) => response.end(files.shift()))).toMatchObject({
      status: 'failed',
      archived: 0,
      reason: expect.stringContaining('cut off'),
    });
  });

  test('keeps a product whose SKU a spreadsheet has rounded', async ({ expect }) => {
    const { run } = await withFeed();
    await run({ ...SIX, 4006381333931: 5 });
    expect(await run({ ...SIX, '4.00638E+12': 5 })).toMatchObject({ archived: 0, rejectedCount: 1 });
  });

  test('sends its secrets to its own host alone, and shows them to nobody', async ({ expect }) => {
    const headers = [{ name: 'X-Key', value: 'hunter2' }];
    const { id, at, shop, run } = await withFeed((url) => ({
      url: url.replace('//', '//me:p%40ss@'),
      headers,
    }));
    const elsewhere = await startShop({ '/moved': fileOf(SIX) });
    servers.push(elsewhere);
    await api.patch(at, { url: (await api.get(at)).url, headers: [{ name: 'X-Key', value: '***' }] });
    await run((_, response) => response.writeHead(302, { location: `${elsewhere.origin}/moved` }).end());
    expect(shop.requests.at(-1).headers).toMatchObject({
      'x-key': 'hunter2',
      authorization: `Basic ${btoa('me:p@ss')}`,
    });
    expect(Object.keys(elsewhere.requests[0].headers)).not.toContain('x-key');
    expect(Object.keys(elsewhere.requests[0].headers)).not.toContain('authorization');
    expect((await api.request('PATCH', at, { url: `${elsewhere.origin}/moved` })).status).toBe(400);

    expect((await run('bad key=hunter2\n')).reason).toContain('"bad ***"');
    const editor = clientOf(
      installation.url,
      (await api.post('/v1/tokens', { name: 'E', role: 'editor' })).token,
    );
    expect((await api.request('GET', at)).text).not.toMatch(/hunter2|p%40ss/);
    expect((await editor.request('GET', at)).text).not.toMatch(/hunter2|me:|\/feed"/);
    expect(
      (await editor.request('POST', `/v1/watchlists/${id}/feeds`, { url: shop.origin, every: '1d' })).status,
    ).toBe(403);
    expect(
      (await api.request('POST', `/v1/watchlists/${id}/feeds`, { url: 'http://127.0.0.2/feed', every: '1d' }))
        .status,
    ).toBe(422);
  });

  test('quotes the figures of a file that it cannot read only to editors', async ({ expect }) => {
    const { at, run, events } = await withFeed();
    expect((await run('A,80.00,47.77\nB,90.00,51.11\n')).reason).toContain('47.77');
    const { reason } = await run('sku,price,cost\nA,"12"" 80;47.77",\n');
    expect(reason).toContain('47.77');
    const { token } = await api.post('/v1/tokens', { name: 'R', role: 'read' });
    const reader = clientOf(installation.url, token);
    const told = [
      (await reader.get(at)).lastRun,
      ...(await reader.all(`${at}/runs`)).slice(0, 2),
      ...(await events()).map(({ data }) => data),
    ].map((one) => one.reason);
    expect(told).toHaveLength(5);
    expect(told.join()).not.toContain('47');
    expect(told[0]).toMatch(/^No row can be read. Row 2: price: ".*" is not an amount/);
  });

  test('runs on its schedule, and tells of a lasting failure once', async ({ expect }) => {
    const { at, shop, events } = await withFeed((url) => ({ url, every: '1s' }));
    delete shop.pages['/feed'];
    await until('two failures', async () => (await api.all(`${at}/runs`))[1]?.status === 'failed');
    await api.delete(at);
    expect(await events()).toHaveLength(1);
  });
});
