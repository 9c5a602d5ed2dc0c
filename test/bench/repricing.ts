import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient } from 'mongodb';
import { DAY_MS } from '#base/schedule';
import { NO_RATES } from '#features/comparison';
import { sortableTime } from '#features/events';
import { openStore } from '#store';
import { ADMIN_TOKEN, clientOf } from '../support/client.js';
import { TEST_KEY } from '../support/key.js';
import { withRig } from '../support/rig.js';
import { median, report, residentMbOf, timeMs } from './measure.js';
import { seedProducts } from './seed.js';

const PRODUCTS = Number(process.env.PRODUCTS ?? 100_000);
const [BRANDS, CATEGORIES, SHOPS] = [300, 40, 21];
/** Of each price, ours too, in the year. */
const CHANGES = 12;
const TRIES = 3;

const RULES = [
  { name: 'Named', when: { skus: Array.from({ length: 500 }, (_, at) => `K${at * 7}`) }, follow: 'mean' },
  { name: 'Brand', when: { brand: 'Brand 1' }, follow: 'mean', offsetPercent: -2, maxStepPercent: 10 },
  { name: 'All', follow: 'cheapest', offset: '-0.01', minMarginPercent: 15, ending: '0.90' },
];

const chance = (...seeds) => Math.abs(Math.sin(seeds.reduce((sum, one) => sum * 31.7 + one, 1)) * 1e4) % 1;
const priceNear = (usual, ...seeds) => (usual * (0.85 + 0.3 * chance(...seeds))).toFixed(2);

function describe(at) {
  const usual = 20 + (at % 400);
  const offer = (shop) => [(at + shop * 7) % SHOPS, { price: priceNear(usual, at, shop), currency: 'EUR' }];
  return {
    fields: {
      ...{
        price: usual.toFixed(2),
        cost: (usual * 0.62).toFixed(2),
        map: at % 5 ? null : (usual * 0.9).toFixed(2),
      },
      ...{ brand: `Brand ${at % BRANDS}`, category: `Category ${at % CATEGORIES}` },
    },
    offers: Object.fromEntries([0, 1, 2].map(offer)),
  };
}

/** A year of changes that ends at each one's price of today, and the violations, whose shops do not exist. */
async function addPast(db, lives) {
  const rows = lives.flatMap(({ product, watches }) =>
    [{ id: product.id, latest: product }, ...watches].flatMap(({ id, latest }, owner) =>
      Array.from({ length: CHANGES + 1 }, (_, step) => {
        const seeds = [Number(product.sku.slice(1)), owner, step];
        const daysAgo = 365 - (step === 0 ? 0 : ((step - chance(...seeds, 1)) * 364) / CHANGES);
        const observedAt = new Date(Date.now() - daysAgo * DAY_MS);
        const price = step === CHANGES ? latest.price : priceNear(Number(product.price), ...seeds);
        return {
          _id: `${id}_${sortableTime(observedAt)}`,
          watchId: id,
          price,
          currency: 'EUR',
          availability: null,
          observedAt,
          facts: {},
        };
      }),
    ),
  );
  const violations = lives.flatMap(({ product }) => product.violations ?? []);
  await db.collection('history').insertMany(rows, { ordered: false });
  await db.collection('violations').insertMany(
    violations.map(({ id: _id, ...one }) => ({
      _id,
      ...one,
      evidence: null,
      evidenceError: null,
      evidenceDueAt: null,
    })),
  );
}

async function waitFor(probe) {
  while (!(await probe())) await sleep(1000);
}

/** New rules and every report, over a large catalogue with a year of history. */
export async function repricing() {
  await withRig({}, async (rig) => {
    const [server] = await rig.start('api');
    const [api, mongo] = [clientOf(server.url), new MongoClient(rig.settings.MONGODB_URL)];
    const store = openStore(rig.settings.MONGODB_URL, {
      keepPagesMs: 0,
      key: TEST_KEY,
      onWaiting: console.error,
    });
    await store.ready;
    const { id } = await api.post('/v1/watchlists', {
      name: 'Big',
      every: '1d',
      currency: 'EUR',
      comparison: { vatPercent: 19 },
    });
    const [db, path] = [mongo.db(), `/v1/watchlists/${id}`];
    const scene = { watchlist: await store.watchlists.get(id), rates: NO_RATES };
    await seedProducts(store, scene, PRODUCTS, describe, (lives) => addPast(db, lives));
    await mongo.db('admin').command({ fsync: 1 });
    const seconds = async (what, work) => report(what, `${((await timeMs(work)) / 1000).toFixed(1)} s`);
    report(
      'products, and rows of history',
      `${PRODUCTS}, ${await db.collection('history').estimatedDocumentCount()}`,
    );

    const [scheduler] = await rig.start('scheduler');
    const isRebuilt = () =>
      db.collection('records').findOne({ requests: 1, rebuildSince: { $exists: false } });
    await seconds("the year's record, worked out from the history", () => waitFor(isRebuilt));
    await seconds('trying the rules over 90 days', () =>
      api.post(`${path}/pricing/preview`, { rules: RULES }),
    );
    await seconds('from new rules to the last suggestion', async () => {
      await api.put(`${path}/pricing`, { rules: RULES });
      await waitFor(async () => (await api.get(`${path}/pricing`)).reviewing === 0);
    });
    report('suggestions', JSON.stringify((await api.get(`${path}/pricing`)).suggestions));

    const day = (before) => new Date(Date.now() - before * DAY_MS).toISOString().slice(0, 10);
    const year = `from=${day(365)}`;
    for (const query of [
      'pricing',
      'suggestions?count=true',
      'suggestions?brand=Brand 7&direction=rise&count=true',
      ...['all', 'brand', 'category', 'competitor'].map((by) => `reports/index?by=${by}&limit=25&${year}`),
      `reports/moves?${year}`,
      'reports/matrix?count=true',
      `reports/matrix?to=${day(200)}&category=Category 3&count=true`,
      `reports/cuts?${year}&count=true`,
      `reports/cuts?${year}&category=Category 3&count=true`,
      `reports/violations?${year}&count=true`,
      `reports/violators?${year}`,
    ]) {
      const [times, sizes] = [[], []];
      for (let left = TRIES; left > 0; left--)
        times.push(await timeMs(async () => sizes.push(await api.get(`${path}/${query}`))));
      const { items, groups = items, total = groups?.length ?? 1 } = sizes[0];
      report(
        query.replace(`${year}`, 'a year'),
        `${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms; ${total} found`,
      );
    }

    const approve = [];
    for (let cursor = ''; cursor !== null && approve.length < 10_000; ) {
      const { items, next } = await api.get(`${path}/suggestions?limit=1000${cursor && `&cursor=${cursor}`}`);
      approve.push(...items.map((one) => one.id));
      cursor = next;
    }
    await seconds(`approving ${approve.length}`, () =>
      api.post(`${path}/suggestions/decisions`, { approve }),
    );
    for (const what of ['prices?layout=woocommerce', `index?by=brand&${year}`, 'suggestions'])
      await seconds(`export/${what.split('?')[0]}`, async () =>
        (
          await fetch(`${server.url}${path}/export/${what}`, {
            headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
          })
        ).text(),
      );
    for (const [role, { child }] of Object.entries({ API: server, scheduler }))
      report(`the ${role}'s peak memory`, `${residentMbOf(child.pid, 'VmHWM').toFixed(0)} MB`);
    await Promise.all([mongo.close(), store.close()]);
  });
}
