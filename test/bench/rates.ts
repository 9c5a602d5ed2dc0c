import { MongoClient } from 'mongodb';
import { nextTurn } from '#base/schedule';
import { ratesOf } from '#features/comparison';
import { addressOf } from '#features/watches';
import { openStore } from '#store';
import { dayBefore, startBank } from '../support/bank.js';
import { clientOf } from '../support/client.js';
import { TEST_KEY } from '../support/key.js';
import { withRig } from '../support/rig.js';
import { productPage, startShop } from '../support/shop.js';
import { until } from '../support/until.js';
import { median, report } from './measure.js';
import { seedProducts } from './seed.js';

const PRODUCTS = 100_000;
const PROBES = 100;
const EVERY_S = 5;
const QUIET_S = 20;
const PATIENCE_MS = 600_000;

/** Each product has three competitors. The one in pounds undercuts it at yesterday's rate, and no longer at today's. */
const PAGES = [
  { price: '52.00', currency: 'GBP' },
  { price: '55.00', currency: 'EUR', taxIncluded: false },
  { price: '129.00', currency: 'EUR', quantity: 2 },
];
const RATES = [{ GBP: '0.88' }, { GBP: '0.85' }];

async function seed(store, watchlist) {
  const days = [{ day: dayBefore(1), perEuro: RATES[0] }];
  await store.rates.put(days);
  const fields = { price: '60.00', map: '50.00', size: 1 };
  await seedProducts(store, { watchlist, rates: ratesOf(days) }, PRODUCTS, () => ({ fields, offers: PAGES }));
}

/** How long a new day's rates take to re-rank every product in one `serve`, and how late its checks are meanwhile. */
export async function newRates() {
  const bank = await startBank({ [dayBefore(1)]: RATES[0] });
  const shop = await startShop(
    Object.fromEntries(Array.from({ length: PROBES }, (_, at) => [`/${at}`, productPage('20.00')])),
  );
  const settings = {
    PRICEWATCH_RATES_URL: bank.url,
    PRICEWATCH_SHOP_RATE: '1000',
    PRICEWATCH_SOCIAL_VALIDITY: '0s',
  };
  await withRig(settings, async (rig) => {
    const [first] = await rig.start('api');
    const store = openStore(rig.settings.MONGODB_URL, {
      keepPagesMs: 0,
      key: TEST_KEY,
      onWaiting: console.error,
    });
    const mongo = new MongoClient(rig.settings.MONGODB_URL);
    await store.ready;
    const list = {
      name: 'Big',
      cron: '0 9 * * 1-5',
      timezone: 'Europe/Berlin',
      currency: 'EUR',
      comparison: { vatPercent: 19 },
      events: ['product.undercut'],
    };
    const { id } = await clientOf(first.url).post('/v1/watchlists', list);
    await first.stop();
    await seed(store, await store.watchlists.get(id));
    await mongo.db('admin').command({ fsync: 1 });

    const api = clientOf((await rig.start('serve'))[0].url);
    const watches = Object.keys(shop.pages).map((path) => ({ url: `${shop.origin}${path}` }));
    const probes = await store.watchlists.get(
      (await api.post('/v1/watchlists', { name: 'Probes', every: `${EVERY_S}s`, watches })).id,
    );
    const requestsFor = (seconds) => {
      const count = shop.requests.length + (seconds * PROBES) / EVERY_S;
      return until('the probes', () => shop.requests.length >= count, PATIENCE_MS);
    };
    /** From a page's turn to the shop's seeing the request. Up to a tick of that is the scheduler's own. */
    function lateness(fromMs, toMs) {
      const late = shop.requests
        .filter(({ atMs }) => atMs > fromMs && atMs <= toMs)
        .map(({ path, atMs }) => {
          const before = shop.requests.findLast((one) => one.path === path && one.atMs < atMs);
          const turn = nextTurn(
            probes,
            addressOf(`${shop.origin}${path}`).pageKey,
            new Date(performance.timeOrigin + before.atMs),
          );
          return performance.timeOrigin + atMs - turn.getTime();
        });
      return `${late.length} checks, median ${median(late).toFixed(0)} ms, worst ${Math.max(...late).toFixed(0)} ms`;
    }
    const undercut = async () => (await api.get(`/v1/watchlists/${id}/overview`)).undercut;
    const before = await undercut();
    await requestsFor(QUIET_S);
    const quietMs = performance.now();
    await requestsFor(QUIET_S);

    const startMs = performance.now();
    bank.days[dayBefore(0)] = RATES[1];
    // As if the hour between two requests to the bank were over.
    await mongo
      .db()
      .collection('meta')
      .updateOne({ _id: 'rates' }, { $set: { at: new Date(0) } });
    const { key } = ratesOf([{ day: dayBefore(0), perEuro: RATES[1] }]);
    const outdated = { 'standing.ratesKey': { $gt: '', $ne: key } };
    while (await mongo.db().collection('products').findOne(outdated)) await requestsFor(0.5);
    const endMs = performance.now();
    await requestsFor(EVERY_S);

    report('products undercut, before and after', `${before} → ${await undercut()} of ${PRODUCTS}`);
    report('from the request for rates to the last position', `${((endMs - startMs) / 1000).toFixed(1)} s`);
    report('from turn to request, before', lateness(quietMs, startMs));
    report('from turn to request, meanwhile', lateness(startMs, endMs + EVERY_S * 1000));
    await Promise.all([mongo.close(), store.close()]);
  });
}
