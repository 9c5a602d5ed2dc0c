import { expect, onTestFinished, test } from 'vitest';
import { createAddressGuard, createLocalPace, createPageFetcher } from '#reading/fetch';
import { PATTERN_USES } from '#reading/lookup';
import { matchesPattern } from '#reading/page';
import { openStore } from '#store';
import { createLookup } from '../../../../libs/reading/lookup/lookup.js';
import { newDatabaseUrl } from '../../../support/installation.js';
import { readFromScratch } from '../../../support/scratch.js';
import { productPage, startShop } from '../../../support/shop.js';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

/** The tiers over a real store and shop, on a clock that the test moves. */
async function setUp(page = productPage('100.00')) {
  const store = openStore(newDatabaseUrl(), { keepPagesMs: 30 * DAY, onWaiting: console.error });
  const fetcher = createPageFetcher({ guard: createAddressGuard(['127.0.0.1/32']), retries: 0 });
  onTestFinished(() => Promise.all([store.close(), fetcher.close()]));
  await store.ready;
  const shop = await startShop({ '/a': page });
  const pace = createLocalPace(1000);

  let nowMs = Date.now();
  const lookUp = createLookup({
    pages: store.pages,
    flights: { begin: async () => ({ end: async () => undefined }) },
    readers: { matchesPattern, readFromScratch: async (bytes, options) => readFromScratch(bytes, options) },
    validity: { socialMs: 10 * MINUTE, patternMs: 7 * DAY, patternUses: PATTERN_USES },
    now: () => new Date(nowMs),
  });
  function askAfter(ms, need = {}) {
    nowMs += ms;
    return lookUp({
      url: `${shop.origin}/a`,
      observedAfter: new Date(0),
      fetchPage: async (url, validators) => ({
        ...(await fetcher.fetchPage(url, { pace, validators })),
        startedAt: new Date(nowMs),
      }),
      ...need,
    });
  }
  async function tiersAfter(...steps) {
    const tiers = [];
    for (const ms of steps) tiers.push((await askAfter(ms)).tier);
    return tiers;
  }
  return { shop, askAfter, tiersAfter };
}

test('a reading is shared for ten minutes from its fetch, however often it is used', async () => {
  const { tiersAfter, shop } = await setUp();
  expect(await tiersAfter(0, 6 * MINUTE, 4 * MINUTE - 1, 1, 9 * MINUTE)).toEqual([
    'scratch',
    'social',
    'social',
    'pattern',
    'social',
  ]);
  expect(shop.requests).toHaveLength(2);
});

test('a pattern is relearned after 24 uses', async () => {
  const { tiersAfter } = await setUp();
  expect(await tiersAfter(...Array(26).fill(10 * MINUTE))).toEqual([
    'scratch',
    ...Array(24).fill('pattern'),
    'scratch',
  ]);
});

test('a 304 does not renew the pattern, and validators are not sent without a valid one', async () => {
  const { tiersAfter, shop } = await setUp(({ headers }, response) =>
    headers['if-none-match']
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag: '"1"' }).end(productPage('5.00')),
  );
  expect(await tiersAfter(0, 6 * DAY, DAY)).toEqual(['scratch', 'pattern', 'scratch']);
  expect(shop.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"1"', undefined]);
});

test('neither a failure nor a new price is shared with later askers', async () => {
  const { askAfter, shop } = await setUp();
  await askAfter(0);
  shop.pages['/a'] = (_, response) => response.writeHead(500).end();
  expect(await askAfter(DAY)).toMatchObject({ status: 'unreachable', price: null, tier: null });

  const prices = ['4.99', '100.00', '100.00'];
  shop.pages['/a'] = (_, response) => response.end(productPage(prices.shift()));
  for (const price of [...prices]) expect(await askAfter(1)).toMatchObject({ price });
  expect(await askAfter(1)).toMatchObject({ price: '100.00', tier: 'social' });
});

test('a reading from a clock that was an hour ahead is neither shared nor kept', async () => {
  const { askAfter, tiersAfter } = await setUp();
  await askAfter(60 * MINUTE);
  expect(await tiersAfter(-60 * MINUTE, 1)).toEqual(['scratch', 'social']);
});
