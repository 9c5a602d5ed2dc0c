// Walks the OpenAPI document, so that a new operation is tried without anybody thinking of it.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { advise } from '../../../libs/features/repricing/advise.js';
import { UNPRICED } from '../../../libs/features/repricing/state.js';
import { ADMIN_TOKEN, clientOf } from '../../support/client.js';
import { useInstallation } from '../../support/installation.js';
import { openMarket } from '../../support/market.js';
import { startPublishingShop } from '../../support/publishing-shops.js';
import { startReceiver } from '../../support/receiver.js';
import { sheetsOf } from '../../support/sheets.js';
import { until } from '../../support/until.js';

const installation = useInstallation();
const { api } = installation;

/** Any other GET is for `read`, and any other write for `editor`. */
const NEEDS = {
  editor: ['getEvidence', 'listAudit', 'exportAudit'],
  admin: [
    ...['deleteWatchlist', 'createPriceFeed', 'deletePriceFeed', 'addFeed', 'editFeed', 'deleteFeed'],
    ...['addWebhook', 'editWebhook', 'deleteWebhook', 'rotateSecret', 'testWebhook', 'replayWebhook'],
    ...['replayEvent', 'addDigest', 'editDigest', 'deleteDigest', 'sendDigest'],
    ...['replaceProfile', 'rollBackProfile', 'importProfile', 'createToken', 'listTokens', 'revokeToken'],
    ...['admitPerson', 'listPeople', 'getPerson', 'editPerson', 'removePerson', 'readmitPerson'],
  ],
};
const ROLES = ['read', 'editor', 'admin'];
const NEVER = { cron: '0 9 1 1 *' };

// A cost of 47.13 at 19% VAT, with a least margin of 17.25%.
const COSTS = {
  'the cost': /47\.13/,
  'a cost that a feed could not read': /31x77/,
  'the margin at our price': /37\.61/,
  'the margin at the suggested price': /17\.4\b/,
  "the rule's margin": /17\.25/,
  'the floor': /67\.78/,
};

/** A watchlist with one of everything, whose texts hold its name. */
async function furnish(name) {
  const receiver = await startReceiver();
  const market = await openMarket(api, { name, webhooks: [{ url: receiver.url, format: 'slack' }] });
  const { path, shop, webhooks } = market;
  const first = (list, has = Boolean) => until(list, async () => (await api.all(list)).find(has));
  const [sku, approvedSku] = [`${name}-1`, `${name}-2`];
  const product = await market.add(sku, '80.00', { cost: '47.13', map: '65.00' });
  await market.add(approvedSku, '80.00');
  await market.move(sku, '60.00');
  await market.setRules({ name, follow: 'cheapest', minMarginPercent: 17.25, ending: '0.90' });
  const suggestions = await market.suggestions();
  await market.decide({ approve: [suggestions.find((one) => one.sku === approvedSku).id] });
  await api.patch(`/v1/products/${suggestions.find((one) => one.sku === approvedSku).productId}`, {
    cost: '70',
  });

  shop.pages['/feed'] = `sku,price,cost\n${name}-3,5,31x77\n`;
  const publisher = await startPublishingShop('shopify');
  const feed = await api.post(`${path}/feeds`, { url: `${shop.origin}/feed`, ...NEVER });
  const range = await api.post(`${path}/assortments`, { url: publisher.url, ...NEVER });
  const discovery = await api.post(`${path}/discoveries`, { kind: 'match', shops: [shop.origin] });
  const digest = await api.post(`${path}/digests`, { webhookId: webhooks[0].id, ...NEVER });
  await until('the feed', async () => (await api.get(`/v1/feeds/${feed.id}`)).lastRun);
  await first(`/v1/events?watchlistId=${market.id}&type=price.missed`);
  const ids = {
    watchlists: market.id,
    watches: market.watchIds[sku],
    products: product.id,
    feeds: feed.id,
    assortments: range.id,
    discoveries: discovery.id,
    events: (await market.events('price.dropped'))[0].id,
    webhooks: webhooks[0].id,
    digests: digest.id,
    violations: (await first(`${path}/reports/violations`, ({ evidence }) => evidence)).id,
    shops: new URL(shop.origin).host,
  };
  await first('/v1/shops', (one) => one.shop === ids.shops);
  const suggestionId = suggestions.find((one) => one.sku === sku).id;
  return { ...market, ids, sku, suggestionId, url: `${shop.origin}/${sku}` };
}

let [operations, ours, theirs] = [];
const tokens = { admin: ADMIN_TOKEN };

beforeAll(async () => {
  operations = Object.entries((await api.get('/openapi.json')).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId: name, parameters = [] }]) => {
      const listed = Object.keys(NEEDS).find((role) => NEEDS[role].includes(name));
      const role = listed ?? (method === 'get' ? 'read' : 'editor');
      return { name, method: method.toUpperCase(), path, parameters, role };
    }),
  );
  [ours, theirs] = await Promise.all([furnish('Ours'), furnish('Theirs')]);
  const tokenOf = async (settings) => (await api.post('/v1/tokens', { name: 'Token', ...settings })).token;
  tokens.read = await tokenOf({ role: 'read' });
  tokens.editor = await tokenOf({ role: 'editor' });
  tokens.limited = await tokenOf({ role: 'editor', watchlistIds: [ours.id] });
}, 120_000);

async function send(token, method, path) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${installation.url}${path}`, { method, headers });
  return { status: response.status, text: await response.text() };
}

/** The operation's paths on a list's things, one for each choice that it has. */
function pathsOf({ name, path, parameters }, { ids, url, sku }) {
  const own = { readPrice: `url=${url}`, ask: `product=${sku}&shop=${ids.shops}` }[name] ?? '';
  const start = `${path.replace(/\{(id|shop)\}/, ids[path.split('/')[2]] ?? 'x')}?${own}`;
  const choices = parameters.filter(
    ({ name, required, schema }) => schema.enum && (required || name === 'status'),
  );
  return choices.reduce(
    (paths, { name, in: place, required, schema }) =>
      paths.flatMap((one) => [
        ...(required ? [] : [one]),
        ...schema.enum.map((value) =>
          place === 'path' ? one.replace(`{${name}}`, value) : `${one}&${name}=${value}`,
        ),
      ]),
    [start],
  );
}

/** All that a token can read of a list, by path. */
async function readAll(token, list, which = () => true) {
  const replies = {};
  for (const operation of operations.filter((one) => one.method === 'GET' && which(one)))
    for (const path of pathsOf(operation, list)) replies[path] = await send(token, 'GET', path);
  return replies;
}

async function askTools(token, { url, sku, ids, name }) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', installation.url), { requestInit }));
  const known = { url, product: sku, question: `${sku} at ${ids.shops}`, watchlist: name };
  const answers = {};
  for (const { name, inputSchema, annotations } of (await client.listTools()).tools) {
    if (!annotations.readOnlyHint) continue;
    const input = Object.fromEntries(
      Object.entries(known).filter(([field]) => field in inputSchema.properties),
    );
    answers[name] = { text: JSON.stringify(await client.callTool({ name, arguments: input })) };
  }
  await client.close();
  return answers;
}

const holding = (replies, pattern) => Object.keys(replies).filter((path) => pattern.test(replies[path].text));

test('each operation is refused without a right token, and to exactly the roles below its own', async () => {
  expect(operations.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.values(NEEDS).flat()));
  for (const { name, method, path, role } of operations) {
    const nowhere = path.replace(/\{\w+\}/g, 'x');
    expect((await fetch(`${installation.url}${nowhere}`, { method })).status, name).toBe(401);
    expect((await send('wrong', method, nowhere)).status, name).toBe(401);
    for (const [rank, one] of ROLES.entries()) {
      const { status } = await send(tokens[one], method, nowhere);
      expect(status === 403, `${name} as ${one}: ${status}`).toBe(rank < ROLES.indexOf(role));
      expect(status, `${name} as ${one}`).toBeLessThan(500);
    }
  }
});

describe('a token that is limited to a watchlist', () => {
  const naming = ({ path }) => path.includes('{');

  test("finds none of another's things", async () => {
    for (const operation of operations.filter(naming))
      for (const path of pathsOf(operation, theirs))
        expect(
          (await send(tokens.limited, operation.method, path)).status,
          `${operation.method} ${path}`,
        ).toBe(operation.role === 'admin' ? 403 : 404);
  });

  test('reads its own as any editor does, and sees nothing of the other in any reply', async () => {
    const [limited, all] = [await readAll(tokens.limited, ours), await readAll(tokens.editor, ours)];
    const statuses = (replies) => Object.entries(replies).map(([path, { status }]) => `${path} ${status}`);
    expect(statuses(limited)).toEqual(statuses(all));
    expect(holding(all, /There is no such/)).toEqual([]);

    const traces = new RegExp(['Theirs', ...Object.values(theirs.ids)].map((one) => `${one}\\b`).join('|'));
    expect(holding(all, traces).length).toBeGreaterThan(3);
    expect(holding(limited, traces)).toEqual([]);
    expect((await send(tokens.editor, 'GET', '/metrics')).text).toMatch(traces);
    expect((await send(tokens.limited, 'GET', '/metrics')).text).not.toMatch(traces);
  });

  test('gets nothing of the other by a filter, a question or a tool, and makes nothing outside', async () => {
    const limited = clientOf(installation.url, tokens.limited);
    const named = { watchlistId: theirs.id, watchId: theirs.ids.watches, productId: theirs.ids.products };
    const replies = await askTools(tokens.limited, theirs);
    for (const operation of operations.filter(({ method }) => method === 'GET'))
      for (const { name } of operation.parameters.filter((one) => one.name in named)) {
        const path = `${pathsOf(operation, ours)[0]}&${name}=${named[name]}`;
        replies[path] = await send(tokens.limited, 'GET', path);
      }
    // The tools repeat the names that they were given, and anybody may read a shop's page.
    expect(
      holding(
        replies,
        new RegExp(
          `${theirs.id}|${theirs.ids.watches}|${theirs.ids.products}|60\\.00.*Theirs|Theirs.*60\\.00`,
        ),
      ),
    ).toEqual(['price']);
    const inMarket = `/v1/price?url=${theirs.url}&watchlistId=${theirs.id}`;
    expect((await limited.request('GET', inMarket)).status).toBe(404);
    for (const { name, method, path } of operations.filter((one) => one.method !== 'GET' && !naming(one)))
      expect((await limited.request(method, path, {})).status, name).toBe(403);
  });

  test("changes none of the other's things by naming them in a request on its own", async () => {
    const limited = clientOf(installation.url, tokens.limited);
    const { watches: watchId, products: productId } = theirs.ids;
    const state = async () => {
      const [watch, product] = [
        await api.get(`/v1/watches/${watchId}`),
        await api.get(`/v1/products/${productId}`),
      ];
      const { suggestion } = await api.get(`/v1/products/${productId}/suggestion`);
      return [
        watch.revision,
        product.revision,
        product.snoozed,
        product.position.compared,
        suggestion.status,
      ];
    };
    const before = await state();
    const post = (path, body) => limited.request('POST', `${ours.path}/${path}`, body);
    expect((await post('watches/bulk', { action: 'delete', ids: [watchId] })).status).not.toBe(400);
    expect((await post('snooze', { productId })).body).toEqual({ changed: 0 });
    expect((await post('suggestions/decisions', { approve: [theirs.suggestionId] })).body.approved).toBe(0);
    expect((await post('watches', { url: `${ours.url}-new`, productId })).body.detail).toMatch(/^productId/);
    const { download, send } = sheetsOf(installation);
    const listOf = async ({ id }) => /pw\.[\w-]{4}/.exec(String(await download(id, 'watches')))[0];
    const body = String(await download(theirs.id, 'watches'))
      .replaceAll(await listOf(theirs), await listOf(ours))
      .replaceAll('89.90', '1.00');
    expect((await send(`${ours.id}/import`, { token: tokens.limited, body })).status).toBe(200);
    expect(await state()).toEqual(before);
  });

  test('decides for a whole shop only while no other watchlist watches it', async () => {
    const limited = clientOf(installation.url, tokens.limited);
    const watch = `/v1/watches/${ours.ids.watches}`;
    const statuses = async () => [
      (await limited.request('POST', `${watch}/example/preview`, { price: '60.00' })).status,
      (await limited.request('POST', `${watch}/confirm`, { scope: 'shop' })).status,
      (await limited.request('PUT', `${watch}/example`, { price: '60.00', scope: 'shop' })).status,
    ];
    expect(await statuses()).not.toContain(403);
    const shared = await api.post(`${theirs.path}/watches`, { url: ours.url, paused: true });
    expect(await statuses()).toEqual([403, 403, 403]);
    expect((await limited.request('POST', `${watch}/example/undo`)).status).toBe(403);
    expect((await limited.request('PUT', `${watch}/example`, { price: '60.00' })).status).toBe(200);
    await api.delete(`/v1/watches/${shared.id}`);
  });
});

describe('the role read', () => {
  test('finds no cost or margin in any reply, export, event or tool', async () => {
    const seenBy = async (token) => ({
      ...(await readAll(token, theirs, ({ role }) => role === 'read')),
      ...(await askTools(token, theirs)),
    });
    const [reader, editor] = [await seenBy(tokens.read), await seenBy(tokens.editor)];
    for (const [what, pattern] of Object.entries(COSTS)) {
      // Dates hold such figures too.
      const alone = new RegExp(`(?<![:\\d])${pattern.source}`);
      expect(holding(editor, alone), what).not.toEqual([]);
      expect(holding(reader, alone), what).toEqual([]);
    }
    expect(holding(reader, /"\w*(cost|margin)\w*":(?!null)/i)).toEqual([]);
  });

  test("cannot find a cost by trying out which one gives a suggestion's id", async () => {
    const { suggestion: one } = await api.get(`/v1/products/${theirs.ids.products}/suggestion`);
    const product = await api.get(`/v1/products/${theirs.ids.products}`);
    const [watchlist, { rules }] = [await api.get(theirs.path), await api.get(`${theirs.path}/pricing`)];
    const { watchId, shop, comparablePrice: price } = one.competitor;
    const known = { ...product, standing: { quotes: [{ watchId, shop, price }] } };
    const guess = advise(known, rules[0], {
      pricing: { currency: 'EUR', salt: '' },
      watchlist,
      state: UNPRICED,
    });
    expect(guess.because).toBe(one.because);
    expect(guess.id).not.toBe(one.id);
  });

  test('exports no digest of a cost, and its export comes back without clearing one', async () => {
    const exported = async (token) => (await send(token, 'GET', `${theirs.path}/export/watches`)).text;
    const before = await exported(tokens.read);
    await api.patch(`/v1/products/${theirs.ids.products}`, { cost: '47.14' });
    expect(await exported(tokens.read)).toBe(before);
    expect(
      (await sheetsOf(installation).load(theirs.id, before.replaceAll('89.90', '88.00'))).changes,
    ).toMatchObject([{ field: 'price' }, { field: 'price' }]);
    expect(await api.get(`/v1/products/${theirs.ids.products}`)).toMatchObject({
      cost: '47.14',
      price: '88.00',
    });
  });
});
