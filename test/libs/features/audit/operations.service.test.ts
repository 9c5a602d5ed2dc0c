import { MongoClient } from 'mongodb';
import { expect, test } from 'vitest';
import { createActions } from '#actions';
import { createClient, DEEDS, ROUTES } from '#client';
import { SUBJECTS } from '#features/audit';
import { ADMIN_TOKEN } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { OURS, startPublishingShop } from '../../../support/publishing-shops.js';
import { startReceiver } from '../../../support/receiver.js';
import { DESIGNS, startSearchableShop } from '../../../support/searchable-shops.js';
import { productPage, startShop, twinPage } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const client = createClient({
  send: (path, request) => fetch(`${installation.url}${path}`, request),
  token: () => ADMIN_TOKEN,
});

/** They store nothing that lasts. */
const ONLY_LOOK = ['previewPricing', 'previewExample', 'takeSnapshot'];
const WRITING = Object.keys(ROUTES).filter((name) => ROUTES[name][0] !== 'GET' && !ONLY_LOOK.includes(name));

test('every operation that writes makes one entry, and none holds a secret', async () => {
  const { api } = installation;
  const walked = new Set<string>();
  const entriesOf = async (action) => (await client.listAudit({ action })).items;
  async function does(name: string, fields: string[], ...args) {
    const before = await entriesOf(name);
    const reply = await (name === 'importSheet'
      ? client[name](...args, {}, () => null)
      : client[name](...args));
    const after = await entriesOf(name);
    expect.soft(after.length - before.length, name).toBe(1);
    const changed = (after[0] ? [after[0], ...after[0].others] : []).flatMap(({ changes }) =>
      changes.map(({ field }) => field),
    );
    expect.soft([after[0]?.actor.name, changed], name).toEqual(['admin', expect.arrayContaining(fields)]);
    walked.add(name);
    return reply;
  }
  const csv = (count: number, price: number) =>
    ['sku,price', ...Array.from({ length: count }, (_, at) => `F${at},${price}`)].join('\n');
  const shop = await startShop({
    '/cake': productPage('20.00'),
    '/twin': twinPage('50.00', '40.00'),
    '/feed/hush1?k=hush2': csv(30, 10),
    '/slow': () => null,
  });
  const [range, rival, receiver] = [
    await startPublishingShop('shopify'),
    await startSearchableShop(DESIGNS.boxes),
    await startReceiver(),
  ];
  const secretly = {
    headers: [{ name: 'x-key', value: 'hush3' }],
    cookies: [{ name: 'id', value: 'hush4' }],
  };
  const withLogin = (url: string) => url.replace('//', '//hush5:hush6@');

  const { id } = await does('createWatchlist', ['name'], { name: 'Cakes', every: '300d', currency: 'USD' });
  const hook = await does('addWebhook', ['url', 'secret'], id, { url: withLogin(`${receiver.url}?hush7`) });
  await does('editWebhook', ['url'], hook.id, { url: `${receiver.url}?hush8` });
  const rotated = await does('rotateSecret', ['secret'], hook.id, {});
  const { eventId } = await does('testWebhook', ['status'], hook.id);
  await until(
    'its delivery',
    async () => (await client.getEvent(eventId)).deliveries[0].status === 'delivered',
  );
  await does('replayEvent', ['status'], eventId, {});
  const chat = await client.addWebhook(id, { url: `${shop.origin}/hush9`, format: 'slack' });
  await client.testWebhook(chat.id);
  await until('a failure', async () => (await client.listDeliveries(chat.id, {})).items[0].attempts[0]);
  await client.editWebhook(chat.id, { disabled: false, paused: true });
  await does('replayWebhook', ['nextAttemptAt'], chat.id);
  const digest = await does('addDigest', ['cron'], id, { cron: '0 9 1 6 *', webhookId: chat.id });
  await does('editDigest', ['paused'], digest.id, { paused: true });
  await does('sendDigest', ['nextAt'], digest.id);
  await does('deleteDigest', ['cron'], digest.id);
  await does('deleteWebhook', ['url'], chat.id);

  const product = await does('addProduct', ['sku', 'price'], id, { sku: 'C', price: '25' });
  await does('editProduct', ['cost'], product.id, { cost: '5' });
  await does('setPrices', ['price'], id, { prices: [{ sku: 'C', price: '24' }] });
  const watch = await does('addWatch', ['url'], id, { url: `${shop.origin}/cake`, productId: product.id });
  const [twin] = (await does('addWatches', ['url'], id, { watches: [{ url: `${shop.origin}/twin` }] }))
    .watches;
  await until('an undercut', async () => (await client.getOverview(id)).undercut);
  await does('snoozeProducts', ['snoozed'], id, {});
  await does('replacePricing', ['rules'], id, { rules: [{ name: 'Level', follow: 'cheapest' }] });
  const suggestion = await until('a suggestion', async () => (await client.listSuggestions(id, {})).items[0]);
  await does('decideSuggestions', ['approvedPrice'], id, { approve: [suggestion.id] });
  await does('decideSuggestions', ['approvedPrice', 'rejectedPrice'], id, { withdraw: [suggestion.id] });
  const priceFeed = await does('createPriceFeed', ['priceFeed'], id);
  await does('deletePriceFeed', ['priceFeed'], id);

  await api.watchWhen(twin.id, ({ review }) => review);
  await does('confirmWatch', ['priceInDoubt', 'settled'], twin.id, { scope: 'shop' });
  await does('teachWatch', ['rules'], watch.id, { title: 'Lemon cake' });
  await does('forgetExamples', ['rules'], watch.id);
  await does('undoExample', ['rules'], watch.id);
  await does('editWatch', ['label'], watch.id, { label: 'Cake' });
  await does('checkWatch', ['checkRequestedAt'], watch.id);
  await does('checkWatchlist', ['checkRequestedAt'], id);
  await does('changeWatches', ['paused'], id, { action: 'pause', filter: {} });
  await does('deleteWatch', ['url'], twin.id);
  await does('deleteProduct', ['sku', 'price', 'productId'], product.id);

  const feedUrl = withLogin(`${shop.origin}/feed/hush1?k=hush2`);
  const feed = await does('addFeed', ['url', 'headers'], id, {
    url: feedUrl,
    every: '1d',
    headers: secretly.headers,
  });
  const runThat = (status) =>
    until(`a run that is ${status}`, async () => {
      const { lastRun } = await client.getFeed(feed.id);
      return lastRun?.status === status && lastRun;
    });
  await runThat('ok');
  shop.pages['/feed/hush1?k=hush2'] = csv(30, 1);
  await does('runFeed', ['requestedAt'], feed.id);
  await does('approveFeedRun', ['approved'], feed.id, { runId: (await runThat('held')).id });
  await runThat('ok');
  expect(await entriesOf('applyFeed')).toMatchObject(
    Array(2).fill({ actor: { kind: 'feed', id: feed.id }, counts: { product: 30 } }),
  );
  await does('editFeed', ['paused'], feed.id, { paused: true });
  await does('deleteFeed', ['url'], feed.id);

  await does('importSheet', ['sku'], id, new Blob([OURS]));
  const read = await does('addAssortment', ['url'], id, { url: range.origin, every: '1d', autoAccept: true });
  await until('the range', async () => (await client.getAssortment(read.id)).lastRun);
  expect(await entriesOf('acceptMatches')).toMatchObject([
    { actor: { kind: 'range' }, target: { type: 'watch' } },
  ]);
  await does('decideProposals', ['status', 'url'], id, { decision: 'accept', filter: {} });
  await does('editAssortment', ['paused'], read.id, { paused: true });
  await does('runAssortment', ['requestedAt'], read.id);
  await does('deleteAssortment', ['url'], read.id);
  const search = { kind: 'search', shops: [rival.origin], query: { keywords: 'kettle' } };
  const found = await does('startDiscovery', ['errand', 'shops'], id, search);
  await until('findings', async () => (await client.listFindings(found.id, {})).items[0]);
  await does('watchFindings', ['url'], found.id, {});
  const endless = await client.startDiscovery(id, { kind: 'category', url: `${shop.origin}/slow` });
  await does('cancelDiscovery', ['cancelledAt'], endless.id);

  const [other, proxy] = ['other.example', withLogin(shop.origin)];
  const profile = { ...secretly, proxy, renderer: `${shop.origin}/hush10?token=hush11`, rate: 5 };
  await does('replaceProfile', ['headers', 'cookies', 'proxy', 'renderer', 'rate'], other, profile);
  await does('importProfile', ['rate'], other, { format: 1, shop: other, profile: { rate: 6 } });
  await does('rollBackProfile', ['rate'], other, { version: 1 });
  await client.editWatchlist(id, { paused: true });
  await does('editWatchlist', ['market.cookies', 'market.proxy'], id, { market: { ...secretly, proxy } });
  const token = await does('createToken', ['token', 'role'], { name: 'Anna', role: 'read' });
  await does('revokeToken', ['name'], token.id);
  const person = await does('admitPerson', ['email', 'role'], { email: 'ada@acme.example', role: 'read' });
  await does('editPerson', ['role'], person.id, { role: 'editor' });
  await does('removePerson', ['removedAt'], person.id);
  await does('readmitPerson', ['removedAt'], person.id, { role: 'read' });
  await does('deleteWatchlist', ['name'], id);
  expect((await entriesOf('deleteWatchlist'))[0].counts).toMatchObject({ product: 33, webhook: 1 });

  expect([...walked].sort()).toEqual(WRITING.sort());
  expect(WRITING.filter((name) => !DEEDS[name])).toEqual([]);
  const mongo = new MongoClient(installation.settings.MONGODB_URL);
  const all = ['audit', 'auditParts'].map((name) => mongo.db().collection(name).find().toArray());
  const stored = JSON.stringify(await Promise.all(all));
  await mongo.close();
  expect(stored).toContain('x-key');
  expect(stored).not.toMatch(/hush|[0-9a-f]{64}|"intended"/);
  for (const secret of [
    hook.secret,
    rotated.secret,
    token.token,
    priceFeed.path.split('/').at(-1).slice(0, 20),
  ])
    expect(stored).not.toContain(secret);
  for (const server of [shop, range, rival, receiver]) server.close();
});

test('every field that an edit takes is one of the log', () => {
  const actions = createActions({ store: {}, queues: {} });
  const storedAs = { selector: 'rules', disabled: 'disabledAt', market: 'market.shops' };
  const edits = {
    ...{ editProduct: 'products', editWatch: 'watches', editWatchlist: 'watchlists', editFeed: 'feeds' },
    ...{
      addAssortment: 'assortments',
      editWebhook: 'webhooks',
      editDigest: 'digests',
      createToken: 'tokens',
      admitPerson: 'people',
    },
    ...{ replaceProfile: 'shops', replacePricing: 'pricings' },
  };
  for (const [name, collection] of Object.entries(edits))
    for (const field of Object.keys(actions[name].input.shape))
      expect(Object.keys(SUBJECTS[collection].fields), name).toContain(storedAs[field] ?? field);
});
