import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../../deploy/programs.js';
import { launchChromium } from '../../../support/browser.js';
import { clientOf } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { listen, productPage, startShop } from '../../../support/shop.js';

const installation = useInstallation();
const { api } = installation;

async function shopWith(pages) {
  const shop = await startShop(pages);
  onTestFinished(shop.close);
  const priceOf = (path, query = '') =>
    api.get(`/v1/price?url=${encodeURIComponent(shop.origin + path)}${query}`);
  const path = `/v1/shops/${new URL(shop.origin).host}`;
  return { ...shop, priceOf, path, profile: `${path}/profile` };
}
async function serving(listener) {
  const server = await listen(listener);
  onTestFinished(server.close);
  return server.origin;
}
const byCookie = (request, response) =>
  response.end(productPage(request.headers.cookie?.includes('region=ca') ? '70.00' : '90.00'));

test('a change voids shared readings and patterns; history and roll-back undo it', async () => {
  const shop = await shopWith({ '/a': byCookie });
  await shop.priceOf('/a');
  expect((await shop.priceOf('/a')).tier).toBe('social');
  await api.put(shop.profile, { cookies: [{ name: 'region', value: 'ca' }] });
  expect(await shop.priceOf('/a')).toMatchObject({ price: '70.00', tier: 'scratch' });
  expect((await shop.priceOf('/a', '&maxAge=0')).tier).toBe('pattern');

  await api.put(`${shop.profile}?version=1`, {});
  expect((await api.request('PUT', `${shop.profile}?version=1`, { rate: 5 })).status).toBe(409);
  expect((await shop.priceOf('/a')).price).toBe('90.00');
  expect(await api.post(`${shop.profile}/rollback`, { version: 1 })).toMatchObject({
    version: 3,
    cause: 'rollback',
  });
  expect((await shop.priceOf('/a')).price).toBe('70.00');
  expect((await api.all(`${shop.profile}/versions`)).map(({ version }) => version)).toEqual([2, 1, 0]);
});

test('secrets are masked, survive an edit and an import, and are never exported', async () => {
  const shop = await shopWith({ '/a': byCookie });
  const headers = [
    { name: 'Accept-Language', value: 'fr' },
    { name: 'X-Key', value: 'hush' },
  ];
  const { profile } = await api.put(shop.profile, {
    headers,
    cookies: [{ name: 'region', value: 'ca-hush' }],
    discardWords: ['club'],
  });
  await api.put(shop.profile, { ...profile, locale: 'fr-CA' });
  const file = await api.get(`${shop.profile}/export`);
  expect(JSON.stringify([profile, file, await api.all(`${shop.profile}/versions`)])).not.toContain('hush');
  expect(file.profile).toMatchObject({
    headers: [headers[0]],
    cookies: [],
    discardWords: ['club'],
    locale: 'fr-CA',
  });

  await api.post(`${shop.profile}/import`, { ...file, profile: { ...file.profile, locale: null } });
  await shop.priceOf('/a');
  expect(shop.requests[0].headers).toMatchObject({
    'accept-language': 'fr',
    'x-key': 'hush',
    cookie: 'region=ca-hush',
  });
  const { token } = await api.post('/v1/tokens', { name: 'Editor', role: 'editor' });
  expect((await clientOf(installation.url, token).request('PUT', shop.profile, {})).status).toBe(403);
});

test.each([
  [{ selectors: { price: ['p['] } }, 400, 'selectors.price[0].css'],
  [{ selectors: { price: [{ regex: '(?=a)' }] } }, 400, 'selectors.price[0].regex'],
  [{ headers: [{ name: 'X', value: 'a\r\nb: c' }] }, 400, 'headers[0].value'],
  [{ headers: [{ name: 'Host', value: 'a' }] }, 400, 'headers[0].name'],
  [{ headers: [{ name: 'User-Agent', value: 'Mozilla/5.0' }] }, 400, 'headers[0].value'],
  [{ cookies: [{ name: 'a', value: '***' }] }, 400, 'cookies[0].value'],
  [{ proxy: 'http://a:100%@127.0.0.1:1' }, 400, 'proxy'],
  [{ proxy: 'http://127.0.0.2:1' }, 422, 'proxy'],
  [{ renderer: 'nonsense' }, 400, 'renderer'],
  [{ rat: 1 }, 400, 'rat'],
])('%j is refused', async (profile, status, field) => {
  const answer = await api.request('PUT', '/v1/shops/refused.example/profile', profile);
  expect([answer.status, answer.body.errors[0].field]).toEqual([status, field]);
});

test("a watchlist's market has readings of its own, and moving to it is no drop", async () => {
  const shop = await shopWith({ '/a': byCookie });
  const list = await api.post('/v1/watchlists', {
    name: 'Canada',
    every: '300d',
    watches: [{ url: `${shop.origin}/a` }],
  });
  const [{ id }] = list.watches;
  await api.watchWhen(id, ({ status }) => status === 'ok');
  const { market } = await api.patch(`/v1/watchlists/${list.id}`, {
    market: { cookies: [{ name: 'region', value: 'ca' }] },
  });
  expect(market.cookies).toEqual([{ name: 'region', value: '***' }]);
  expect((await api.checkNow(id)).latest.price).toBe('70.00');
  expect([
    (await shop.priceOf('/a')).price,
    (await shop.priceOf('/a', `&watchlistId=${list.id}`)).price,
  ]).toEqual(['90.00', '70.00']);
  expect(await api.all(`/v1/events?watchlistId=${list.id}`)).toEqual([]);
});

test("a market's secrets go only to shops that an admin named or added", async () => {
  const page = productPage('5.00');
  const [first, strange, moved, imported] = await Promise.all(
    [1, 2, 3, 4].map(() => shopWith({ '/a': page })),
  );
  first.pages['/away'] = (_, response) => response.writeHead(302, { location: `${strange.origin}/a` }).end();
  const hostsOf = (...shops) => shops.map(({ origin }) => new URL(origin).host);
  const editor = clientOf(
    installation.url,
    (await api.post('/v1/tokens', { name: 'E', role: 'editor' })).token,
  );
  const { id } = await editor.post('/v1/watchlists', {
    name: 'Trade',
    every: '1h',
    paused: true,
    watches: [{ url: `${first.origin}/a` }],
  });
  const path = `/v1/watchlists/${id}`;
  const headers = [
    { name: 'Authorization', value: 'Bearer hush' },
    { name: 'Accept-Language', value: 'fr' },
  ];
  const { market } = await api.patch(path, {
    market: { headers, cookies: [{ name: 'sid', value: 'hush' }] },
  });
  const watch = await editor.post(`${path}/watches`, { url: `${strange.origin}/a` });

  await api.patch(`/v1/watches/${watch.id}`, { url: watch.url, label: 'The same page' });
  await api.patch(path, { market: { ...market, shops: undefined } });
  expect(await editor.get(path)).toMatchObject({
    market: { shops: hostsOf(first) },
    shopsWithoutSecrets: hostsOf(strange),
  });
  for (const [shop, at] of [
    [strange, '/a'],
    [first, '/a'],
    [first, '/away'],
  ])
    await shop.priceOf(at, `&watchlistId=${id}`);
  const { id: search } = await editor.post(`${path}/discoveries`, {
    kind: 'category',
    url: `${strange.origin}/a`,
  });
  await expect.poll(() => api.get(`/v1/discoveries/${search}`)).toMatchObject({ status: 'done' });
  expect(first.requests[0].headers).toMatchObject({ authorization: 'Bearer hush', cookie: 'sid=hush' });
  expect([strange.requests.length, strange.requests[0].headers['accept-language']]).toEqual([3, 'fr']);
  expect(JSON.stringify(strange.requests)).not.toContain('hush');

  await api.patch(`/v1/watches/${watch.id}`, { url: `${moved.origin}/a` });
  await api.post(`${path}/import`, `${imported.origin}/a`);
  expect((await api.get(path)).market.shops).toEqual(hostsOf(first, moved, imported));
  const narrowed = await api.patch(path, {
    market: { ...market, shops: ['www.Shop.example', ...hostsOf(first, moved)] },
  });
  expect(narrowed).toMatchObject({
    market: { shops: ['shop.example', ...hostsOf(first, moved)] },
    shopsWithoutSecrets: hostsOf(imported),
  });
});

test('ignored parameters, the robots.txt override, the rate and the daily budget', async () => {
  const shop = await shopWith({
    '/a?size=l': productPage('5.00'),
    '/robots.txt': 'User-agent: *\nDisallow: /',
  });
  expect((await shop.priceOf('/a?size=l')).status).toBe('disallowed');
  await api.put(shop.profile, { ignoreRobots: true, ignoreParams: ['sid'], rate: 4, dailyBudget: 2 });
  expect((await shop.priceOf('/a?sid=1&size=l')).price).toBe('5.00');
  expect((await shop.priceOf('/a?size=l&sid=2')).tier).toBe('social');
  await shop.priceOf('/a?size=l', '&maxAge=0');
  expect(shop.requests[1].atMs - shop.requests[0].atMs).toBeGreaterThan(150);
  await expect(shop.priceOf('/a?size=l', '&maxAge=0')).rejects.toThrow(/503.*budget/);
  expect([shop.requests.length, (await api.get(shop.path)).spentToday]).toEqual([2, 2]);
});

test('a proxy gets every request, robots.txt too, with its password; the guard still holds', async () => {
  const shop = await shopWith({});
  const seen = [];
  const proxy = await serving((request, response) => {
    seen.push(`${request.url} ${request.headers['proxy-authorization']}`);
    if (request.url.endsWith('/away')) response.writeHead(302, { location: 'http://127.0.0.2:1/' });
    response.end(productPage('12.00'));
  });
  await api.put(shop.profile, { proxy: proxy.replace('//', '//me:p%40ss@') });
  expect((await shop.priceOf('/a')).price).toBe('12.00');
  expect((await shop.priceOf('/away')).status).toBe('disallowed');
  expect(seen).toEqual(
    ['/robots.txt', '/a', '/away'].map((path) => `${shop.origin}${path} Basic ${btoa('me:p@ss')}`),
  );
  expect(shop.requests).toEqual([]);
});

test('a proxy that refuses says why, and the right password works at once', async () => {
  const shop = await shopWith({});
  const proxy = await serving((request, response) => {
    const isKnown = request.headers['proxy-authorization'] === `Basic ${btoa('me:right')}`;
    response.writeHead(isKnown ? 200 : 407).end(productPage('12.00'));
  });
  await api.put(shop.profile, { proxy: proxy.replace('//', '//me:wrong@') });
  expect((await shop.priceOf('/a')).reason).toMatch(/proxy answered HTTP 407.*password/);
  await api.put(shop.profile, { proxy: proxy.replace('//', '//me:right@') });
  expect((await shop.priceOf('/a')).price).toBe('12.00');
});

describeWith('chromium', 'A rendering service', () => {
  test('gives the price that only a script shows', async () => {
    const shop = await shopWith({
      '/a': `<h1>Kettle</h1><p class="price"></p><button>Add to cart</button><script>document.querySelector('p').append('$' + 6 * 7 + '.00')</script>`,
    });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const renderer = await serving(async (request, response) => {
      if (request.url !== '/render?key=k') return response.writeHead(401).end();
      const { url, headers } = await json(request);
      const page = await browser.newPage({ extraHTTPHeaders: headers });
      await page.goto(url);
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(await page.content());
    });
    expect((await shop.priceOf('/a')).status).toBe('no-price');
    await api.put(shop.profile, { renderer: `${renderer}/render?key=k` });
    expect((await shop.priceOf('/a')).price).toBe('42.00');
    await api.put(shop.profile, { renderer: `${renderer}/render` });
    expect(await shop.priceOf('/a')).toMatchObject({
      status: 'unreachable',
      reason: 'The rendering service answered HTTP 401.',
    });
  });
});
