import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { openMarket, UNDER } from '../../../support/market.js';
import { DESIGNS, startSearchableShop } from '../../../support/searchable-shops.js';
import { until } from '../../../support/until.js';

const installation = useInstallation(['serve'], { PRICEWATCH_SOCIAL_VALIDITY: '2s' });
const { api } = installation;
const CAKES = [
  { name: 'Lemon Poppyseed Cake', price: 125 },
  { name: 'Lemon cake tin', price: 9 },
  { name: 'Chocolate cake, small', price: 40 },
  { name: 'Chocolate cake, large', price: 70 },
  { name: 'Rye bread', price: 12 },
  { name: 'Sour cream coffee cake', price: 65 },
].map((one, id) => ({ ...one, id, brand: 'Bakehouse' }));
const ask = (query) => api.get(`/v1/ask?${new URLSearchParams(query)}`);
let shop;
let list;

beforeAll(async () => {
  shop = await startSearchableShop(DESIGNS.action, CAKES, 'Zingerman&#39;s');
  for (const id of [0, 1, 2, 3]) await api.get(`/v1/price?url=${shop.origin}/p/${id}`);
  list = await api.post('/v1/watchlists', { name: 'Bakery', every: '300d', currency: 'USD' });
  const product = await api.post(`/v1/watchlists/${list.id}/products`, {
    sku: 'CC',
    name: 'Coffee cake',
    price: '60',
  });
  const { id } = await api.post(`/v1/watchlists/${list.id}/watches`, {
    url: `${shop.origin}/p/5`,
    productId: product.id,
  });
  await api.watchWhen(id, ({ status }) => status === 'ok');
  CAKES[5].price = 55;
  await api.checkNow(id);
});
afterAll(() => shop.close());

test.each(['zingerman', "Zingerman's", 'ZINGERMANS', 'zingermans.com', "Zingerman's Deli", 'zingremans'])(
  'the shop may be called %s',
  async (name) => {
    expect(await ask({ product: 'lemon cakes', shop: name })).toMatchObject({
      status: 'answered',
      price: '125.00',
      doubts: [],
      url: `${shop.origin}/p/0`,
    });
  },
);

test('a fresh price is shared, and a stale one is read again', async () => {
  const question = { product: 'small chocolate cake', shop: 'zingerman' };
  await until('a shared reading', async () => (await ask(question)).tier === 'social');
  CAKES[2].price = 38;
  const answer = await until('the new price', async () => {
    const now = await ask(question);
    return now.price === '38.00' && now;
  });
  expect(answer).toMatchObject({ tier: 'scratch', ageSeconds: expect.any(Number) });
});

test('several that fit are choices; an unread product is searched for; the rest is unknown', async () => {
  const { choices } = await ask({ q: 'What is the price of chocolate cake at Zingerman?' });
  expect(choices.map(({ title }) => title).sort()).toEqual([
    'Chocolate cake, large',
    'Chocolate cake, small',
  ]);
  expect(await ask({ product: 'rye bread', shop: 'zingerman' })).toMatchObject({
    status: 'answered',
    price: '12.00',
  });
  expect((await ask({ product: 'anvil', shop: 'zingerman' })).status).toBe('unknown');
  expect((await ask({ product: 'lemon cake', shop: 'harrods' })).status).toBe('unknown');
  expect((await api.request('GET', '/v1/ask?product=cake')).body.errors[0].field).toBe('shop');
});

const TRANSPORTS = {
  stdio: (token) =>
    new StdioClientTransport({
      command: process.execPath,
      args: [fileURLToPath(new URL('../../../../dist/apps/cli/main.js', import.meta.url)), 'mcp'],
      env: { PRICEWATCH_URL: installation.url, PRICEWATCH_TOKEN: token },
    }),
  http: (token) =>
    new StreamableHTTPClientTransport(new URL('/mcp', installation.url), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
};

describe.each(Object.keys(TRANSPORTS))('MCP over %s', (transport) => {
  async function connect(token) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(TRANSPORTS[transport](token));
    onTestFinished(() => client.close());
    return (name, input = {}) => client.callTool({ name, arguments: input });
  }

  test('a reader gets prices, history, positions and drops, and cannot write', async () => {
    const call = await connect((await api.post('/v1/tokens', { name: 'Assistant', role: 'read' })).token);
    const resultOf = async (...args) => (await call(...args)).structuredContent;
    expect(await resultOf('ask', { question: "lemon cake at zingerman's" })).toMatchObject({
      price: '125.00',
      currency: 'USD',
    });
    expect((await resultOf('price', { url: `${shop.origin}/p/3` })).price).toBe('70.00');
    expect((await resultOf('history', { url: `${shop.origin}/p/5?utm_source=x` })).changes).toMatchObject([
      { price: '55.00' },
      { price: '65.00' },
    ]);
    expect((await resultOf('position', { product: 'coffee' })).products[0].position.gap).toBe('5.00');
    expect((await resultOf('recent_drops')).drops).toMatchObject([
      { price: '55.00', previousPrice: '65.00' },
    ]);
    expect(await call('add_watch', { url: `${shop.origin}/p/1` })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('"editor"') }],
    });
    expect(await api.all(`/v1/watchlists/${list.id}/watches?url=${shop.origin}/p/1`)).toEqual([]);
  });

  test('an assistant lists suggestions, and approves one', async () => {
    const market = await openMarket(api, { name: transport });
    onTestFinished(() => api.delete(market.path));
    await market.add('A', '78.00');
    await market.setRules(UNDER);
    await market.settled();
    const call = await connect(ADMIN_TOKEN);
    const [{ id, suggestedPrice }] = (await call('suggestions', { watchlist: transport })).structuredContent
      .items;
    const decide = async (one) =>
      (await call('decide_suggestions', { watchlist: transport, approve: [one] })).structuredContent;
    expect(await decide({ id, price: '50', confirmed: true })).toMatchObject({
      refused: [{ code: 'unconfirmed' }],
    });
    expect([suggestedPrice, await decide(id)]).toMatchObject(['77.90', { approved: 1 }]);
  });

  test('an admin adds a watch', async () => {
    const { structuredContent } = await (await connect(ADMIN_TOKEN))('add_watch', {
      url: `${shop.origin}/${transport}`,
      watchlist: 'bakery',
      below: '5 €',
    });
    expect((await api.get(`/v1/watches/${structuredContent.id}`)).alert).toEqual({
      below: '5',
      currency: 'EUR',
    });
  });
});

test('MCP over HTTP needs a token', async () => {
  await expect(new Client({ name: 'test', version: '1' }).connect(TRANSPORTS.http('wrong'))).rejects.toThrow(
    /token is wrong/,
  );
});
