import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { allOf } from '#base/paging';
import { newId } from '#features/events';
import { editWatch, newWatch } from '#features/watches';
import { openStore } from '#store';
import { collectionsOf } from '../../../libs/store/collections.js';
import { MIGRATIONS } from '../../../libs/store/migrations.js';
import { createWatchJournal } from '../../../libs/store/watch-journal.js';
import { createWatchSearch } from '../../../libs/store/watch-search.js';
import { createWatchTexts } from '../../../libs/store/watch-texts.js';
import { newDatabaseUrl } from '../../support/installation.js';
import { afterReadings, at, failed, listOf, priced } from '../features/watches/examples.js';

/** Two lists, checked every hour and every half hour, and a clock that stands until it is set. */
async function setUp() {
  const url = newDatabaseUrl();
  const clock = { minutes: 0 };
  const store = openStore(url, { keepPagesMs: 0, clock: () => at(clock.minutes), onWaiting: console.error });
  const mongo = new MongoClient(url);
  onTestFinished(() => Promise.all([store.close(), mongo.close()]));
  await store.ready;
  const [hourly, other] = [listOf(), listOf({ id: 'other' }, { every: '30m' })];
  for (const list of [hourly, other]) await store.watchlists.insert(list);
  const collections = collectionsOf(mongo.db());

  async function add(page, list = hourly, request = {}) {
    const [{ id }] = await store.watches.add([
      newWatch(newId(), { url: `https://${page}`, ...request }, list, store.now()),
    ]);
    return id;
  }
  async function census() {
    // The second one shows that an unchanged shop is kept.
    for (const minutes of [1, 1]) {
      clock.minutes += minutes;
      await store.census.take(store.now(), { shopRate: 1, movers: 2 });
    }
    const { items } = await store.census.shops({ limit: 10 }, false);
    return items.map(({ id, watches, pages, demand, failing }) => ({
      [id]: { watches, pages, anHour: Math.round(demand * 3600), failing },
    }));
  }
  return {
    store,
    clock,
    other,
    collections,
    journal: createWatchJournal(collections, store.now),
    add,
    census,
    edit: (id, fields) => store.watches.modify(id, (watch, list, now) => editWatch(watch, fields, list, now)),
    read: (id, reading) => store.watches.modify(id, (watch, list) => afterReadings([reading], watch, list)),
  };
}

const load = (watches, pages, anHour, failing = 0) => ({ watches, pages, anHour, failing });

test('a search of a copied list follows every kind of write by another process', async () => {
  const { store, clock, other, collections, journal, add, edit, read } = await setUp();
  const [renamed, removed, titled, moved, kept] = [
    await add('a.example/1', undefined, { label: 'Lemon tart' }),
    await add('a.example/lemon'),
    await add('a.example/3'),
    await add('a.example/4'),
    await add('a.example/5', undefined, { label: 'Big LÉMON', paused: true }),
  ];
  clock.minutes = 1;
  const texts = createWatchTexts(collections, journal, store.now, 1);
  const search = createWatchSearch(collections, texts);
  const filter = { watchlistId: 'list', q: 'emo .example/' };
  const found = async (more = {}, by = 'added', descending = false) =>
    (
      await allOf((paging) =>
        search.list({ ...filter, ...more }, { ...paging, limit: 2 }, { by, descending }),
      )
    ).map(({ id }) => id);
  expect(await found()).toEqual([renamed, removed, kept]);

  await edit(renamed, { label: 'Plum tart' });
  await store.watches.remove([removed]);
  await read(titled, priced(1, '9.00'));
  await edit(moved, { url: 'https://b.example/lemon' });
  const added = await add('c.example/lemons');
  await add('a.example/lemon', other);
  clock.minutes = 2;

  expect((await texts.find('list', ['emo'])).ids(9)).toEqual([titled, moved, kept, added]);
  expect(await found({}, 'added', true)).toEqual([added, kept, moved, titled]);
  expect(await found({ paused: false }, 'name')).toEqual([moved, added, titled]);
  expect([await search.count(filter), await search.count({ ...filter, paused: true })]).toEqual([4, 1]);

  await collections.watches.deleteOne({ _id: added });
  expect(await search.count(filter), 'the copy answers').toBe(4);
  clock.minutes = 2000;
  expect(await search.count(filter), 'one older than the journal is made anew').toBe(3);
});

test("the census follows a shop's pages through every kind of write", async () => {
  const { store, other, add, edit, read, census } = await setUp();
  const [first, second] = [await add('a.example/1'), await add('a.example/2')];
  expect(await census()).toEqual([{ 'a.example': load(2, 2, 2) }]);
  await add('a.example/1', other);
  await read(second, failed(2, 'gone'));
  expect(await census()).toEqual([{ 'a.example': load(3, 2, 3, 1) }]);
  await edit(second, { paused: true });
  expect(await census()).toEqual([{ 'a.example': load(3, 1, 2) }]);
  await edit(first, { url: 'https://b.example/1' });
  expect(await census()).toEqual([{ 'a.example': load(2, 1, 2) }, { 'b.example': load(1, 1, 1) }]);
  await store.watches.remove([first]);
  expect(await census()).toEqual([{ 'a.example': load(2, 1, 2) }]);
  await store.watchlists.remove(other.id);
  expect(await census()).toEqual([{ 'a.example': load(1, 0, 0) }]);
});

test('the census sees a write that lands after its process died, and within an hour one that was never noted', async () => {
  const { clock, collections, journal, add, census } = await setUp();
  const [id, unnoted] = [await add('a.example/1'), await add('a.example/2'), await add('a.example/3')];
  const dying = journal.addingOrRemoving([{ id, watchlistId: 'list', shop: 'a.example' }], () =>
    Promise.reject(new Error('died')),
  );
  await expect(dying).rejects.toThrow('died');
  await census();
  await collections.watches.deleteOne({ _id: id });
  expect(await census()).toEqual([{ 'a.example': load(2, 2, 2) }]);

  await census();
  await collections.watches.deleteOne({ _id: unnoted });
  clock.minutes += 60;
  expect(await census()).toEqual([{ 'a.example': load(1, 1, 1) }]);
});

test('a check of an unchanged page makes no entry', async () => {
  const { collections, add, read } = await setUp();
  const id = await add('a.example/1');
  await read(id, priced(1, '9.00'));
  const entries = await collections.watchJournal.countDocuments();
  expect((await read(id, priced(61, '9.00'))).latest.observedAt).toEqual(at(61));
  expect(await collections.watchJournal.countDocuments()).toBe(entries);
});

test('overdue and stale watches are counted wherever they wait, also after an upgrade', async () => {
  const { store, clock, collections, add, read } = await setUp();
  const [fresh, lagging, parked, leased] = await Promise.all(
    [1, 2, 3, 4, 5].map((page) => add(`a.example/${page}`)),
  );
  await add('a.example/paused', undefined, { paused: true });
  for (const id of [fresh, lagging]) await read(id, priced(1, '9.00'));
  await read(leased, priced(200, '9.00'));
  clock.minutes = 300;
  await read(fresh, priced(300, '8.00'));
  await read(lagging, failed(300, 'gone'));
  await store.agenda.park([parked], store.now(), 'a.example');
  await store.agenda.lease([leased], store.now(), at(300.5));

  async function counted() {
    await store.census.take(store.now(), { shopRate: 1, movers: 2 });
    const { statuses, movers } = await store.census.last();
    return { statuses: statuses.filter(({ watches }) => watches > 0), movers: movers.map(({ id }) => id) };
  }
  const expected = {
    statuses: [
      { status: 'ok', watches: 2, overdue: 1, stale: 0 },
      { status: 'gone', watches: 1, overdue: 0, stale: 1 },
      { status: 'pending', watches: 2, overdue: 2, stale: 2 },
      { status: 'paused', watches: 1, overdue: 0, stale: 0 },
    ],
    movers: [fresh, lagging],
  };
  expect(await counted()).toEqual(expected);
  await collections.watches.updateMany({}, { $unset: { 'keys.lags': true } });
  await MIGRATIONS[8](collections);
  expect(await counted()).toEqual(expected);
});
