import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { newProduct, reviewProduct } from '#features/products';
import { collectionsOf } from '../../../libs/store/collections.js';
import { MIGRATIONS } from '../../../libs/store/migrations.js';
import { upgradeMarkets } from '../../../libs/store/upgrade-markets.js';
import { upgradeProducts } from '../../../libs/store/upgrade-products.js';
import { newDatabaseUrl } from '../../support/installation.js';
import { at, listOf, priced, sceneOf, watchOf } from '../features/watches/examples.js';

async function databaseWith(collections) {
  const client = new MongoClient(newDatabaseUrl());
  onTestFinished(() => client.close());
  for (const [name, documents] of Object.entries(collections))
    await client.db().collection(name).insertMany(documents);
  return client.db();
}

test('a market names the shops that its list watches at the upgrade, and no later one', async () => {
  const db = await databaseWith({
    watchlists: [
      { _id: 'trade', market: { headers: [], cookies: [], proxy: null } },
      { _id: 'plain', market: null },
    ],
    watches: [
      { watchlistId: 'trade', shop: 'a.example' },
      { watchlistId: 'plain', shop: 'b.example' },
    ],
  });
  await upgradeMarkets(collectionsOf(db));
  await db.collection('watches').insertOne({ watchlistId: 'trade', shop: 'later.example' });
  await upgradeMarkets(collectionsOf(db));
  expect(await db.collection('watchlists').find().toArray()).toMatchObject([
    { market: { shops: ['a.example'] } },
    { market: null },
  ]);
});

test('amounts get the currency that they were entered in, and what was announced stays so', async () => {
  const lists = { listed: 'USD', changed: 'GBP', agreed: null, mixed: null };
  const announced = { undercut: '85.00', violations: [{ watchId: 'listed-USD', price: '85.00' }] };
  const { priceCurrency, costCurrency, mapCurrency, id, ...blank } = newProduct('', 'A', '', at(0));
  const watch = (list, currency) => ({
    ...watchOf({ url: `https://shop.example/${currency}` }),
    id: `${list}-${currency}`,
    watchlistId: list,
    productId: list,
    status: 'ok',
    latest: priced(0, '90.00', { currency }),
  });
  const watches = [...Object.keys(lists).map((list) => watch(list, 'USD')), watch('mixed', 'GBP')];
  const db = await databaseWith({
    watchlists: Object.entries(lists).map(([_id, currency]) => ({ _id, currency })),
    products: Object.keys(lists).map((_id) => ({
      ...blank,
      _id,
      watchlistId: _id,
      price: '100.00',
      map: '95.00',
      announced,
      standing: { isUndercut: true, cheapest: '90.00' },
    })),
    watches: watches.map(({ id: _id, ...fields }) => ({ _id, ...fields })),
    history: [{ _id: 'changed_1', watchId: 'changed', currency: 'EUR' }],
  });
  await upgradeProducts(collectionsOf(db));
  await upgradeProducts(collectionsOf(db));

  const products = await db.collection('products').find().toArray();
  expect(products).toMatchObject(
    ['USD', 'EUR', 'USD', null].map((code) => ({
      priceCurrency: code,
      mapCurrency: code,
      costCurrency: null,
      version: 1,
    })),
  );
  const list = listOf({ events: ['product.undercut', 'product.map_violated'] });
  for (let run = 0; run < 2; run++) await MIGRATIONS[5](collectionsOf(db));
  const upgraded = {
    ...(await db.collection('products').findOne()),
    id: 'listed',
  };
  const reviewed = reviewProduct(upgraded, [watches[0]], sceneOf(list, 1));
  expect(reviewed).toMatchObject({ standing: { isUndercut: true, mapViolations: 1 } });
  expect(reviewed.outbox.flatMap(({ events }) => events)).toEqual([]);
});

test('a watch whose failing was announced is still known as such', async () => {
  const db = await databaseWith({ watches: [{ _id: 'told', failing: true }] });
  await MIGRATIONS[2](collectionsOf(db));
  await MIGRATIONS[2](collectionsOf(db));
  expect(await db.collection('watches').findOne()).toEqual({ _id: 'told', isFailureTold: true });
});

test('the step to schema 5 keeps snoozes, frees rows that were stuck as misread, and revokes only the tokens of links', async () => {
  const row = (minute, price, corrected) => ({
    _id: `w_${minute}`,
    watchId: 'w',
    price,
    currency: 'USD',
    observedAt: at(minute),
    ...(corrected && { misread: true, correctedAt: at(corrected) }),
  });
  const standing = { isUndercut: true, competitor: 'a.example', cheapest: '90.00', gapPercent: 10 };
  const db = await databaseWith({
    watches: [{ _id: 'w', productId: null, basis: { since: at(5) }, outbox: [] }],
    history: [row(1, '100', 3), row(2, '92', 3), row(3, '4.95', 4), row(4, '12', 5), row(5, '92')],
    products: [{ _id: 'p', snoozed: true, standing, reviewAt: null }],
    shops: [{ _id: 'a.example', version: 1 }],
    proposals: [{ _id: 'p_1', reason: 'It has the same model number. Its colour differs.' }],
    tokens: [{ name: 'Web page, signed in by link on 2026-11-02' }, { name: 'Web page' }],
  });
  for (let run = 0; run < 2; run++) await MIGRATIONS[4](collectionsOf(db));
  const all = (name) => db.collection(name).find().toArray();
  expect((await all('history')).filter(({ misread }) => misread).map(({ price }) => price)).toEqual([
    '4.95',
    '12',
  ]);
  expect((await all('watches'))[0].spells).toHaveLength(3);
  expect(await Promise.all(['products', 'profileVersions', 'proposals', 'tokens'].map(all))).toMatchObject([
    [{ snooze: { shop: 'a.example', price: '90.00' }, standing: { undercutBy: [{ shop: 'a.example' }] } }],
    [{ version: 0 }],
    [{ otherColour: true }],
    [{ name: 'Web page' }],
  ]);
});
