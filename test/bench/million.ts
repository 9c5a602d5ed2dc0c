import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { MongoClient } from 'mongodb';
import { createOutboxSweep, newId } from '#features/events';
import { createDeliverySweep, newDelivery } from '#features/notify';
import { termsOf } from '#features/shops';
import { createDispatch, createReplan, newWatch } from '#features/watches';
import { openQueues } from '#queue';
import { failedReading } from '#reading/model';
import { openStore } from '#store';
import { afterReadings } from '../libs/features/watches/examples.js';
import { clientOf } from '../support/client.js';
import { TEST_KEY } from '../support/key.js';
import { withRig } from '../support/rig.js';
import { cpuMsOf, median, report, residentMbOf, timeMs } from './measure.js';
import { brands, shops, variedPage } from './varied-pages.js';

const BATCH = 5000;
const DAY_MS = 86_400_000;
const DUE_IN_A_TICK = 300;
const RUNS = 15;
const stored = ({ id, ...fields }) => ({ _id: id, ...fields });

/**
 * Watches that have been read once. Every tenth has dropped since, and that event was delivered. One in 20 has never
 * had a price and is stale, and one in 50 is paused.
 */
async function seed(store, db, watchlist, webhook, from: number, to: number) {
  for (let start = from; start < to; start += BATCH) {
    const now = new Date();
    const watches = Array.from({ length: BATCH }, (_, offset) => {
      const { url, ...named } = variedPage(start + offset);
      const request = { url, paused: offset % 50 === 2 };
      if (offset % 20 === 1) {
        const old = newWatch(newId(), request, watchlist, new Date(now.getTime() - 1000 * DAY_MS));
        return afterReadings([failedReading('gone', 'The page is gone.', now)], old, watchlist);
      }
      const read = (watch, price, at) => {
        const answer = {
          ...failedReading('ok', null, at),
          ...named,
          price,
          currency: 'USD',
          tier: 'scratch',
        };
        return afterReadings([answer], watch, watchlist);
      };
      const price = 20 + ((offset * 37) % 500);
      const watch = read(
        newWatch(newId(), request, watchlist, now),
        `${price}.00`,
        new Date(now.getTime() - 2000),
      );
      return offset % 10 === 0 ? read(watch, `${price - 2}.00`, now) : watch;
    });
    const items = watches.flatMap(({ outbox }) => outbox);
    const events = items.flatMap((item) => item.events).map((event) => ({ ...event, order: event.id }));
    const delivered = (event) => ({
      ...newDelivery(event, webhook),
      status: 'delivered',
      nextAttemptAt: null,
    });
    const rows = {
      history: items.flatMap((item) => item.history),
      events,
      deliveries: events.map(delivered),
    };
    await Promise.all([
      store.watches.add(watches.map((watch) => ({ ...watch, outbox: [] }))),
      ...Object.entries(rows).map(([name, values]) => db.collection(name).insertMany(values.map(stored))),
    ]);
  }
}

async function medianMs(work, prepare = async () => null) {
  const times = [];
  for (let run = 0; run < 2 * RUNS; run += 1) {
    await prepare();
    times.push(await timeMs(work));
  }
  return median(times.slice(RUNS));
}

const SEARCHES = [
  'q=nowhere',
  'q=stainlesz',
  'q=10004242',
  `q=${brands[300]}`,
  'q=wireless',
  'q=black+stainless',
  'q=e',
  'q=https://www.',
  `q=${shops[7]}/`,
  'q=nowhere&sort=name',
  `q=${brands[300]}&sort=name`,
  `q=${brands[20]}&sort=name`,
  `q=${brands[1]}&sort=name`,
  'q=wireless&sort=-price',
  `q=${brands[300]}&status=ok`,
  'q=wireless&status=ok',
];

/** What a tick and each list cost with a tenth of so many watches in one watchlist, and with all. */
export function million(most = 1_000_000) {
  const sizes = [most / 10, most];
  return withRig({}, async (rig) => {
    const [server] = await rig.start('api');
    const api = clientOf(server.url);
    const store = openStore(rig.settings.MONGODB_URL, {
      keepPagesMs: 0,
      key: TEST_KEY,
      onWaiting: console.error,
    });
    const queues = openQueues(rig.redis.url, {
      namespace: store.name,
      terms: termsOf(store, 1),
      onError: console.error,
    });
    const [mongo, redis] = [new MongoClient(rig.settings.MONGODB_URL), new Redis(rig.redis.url)];
    const watches = mongo.db().collection('watches');
    await store.ready;

    const list = await api.post('/v1/watchlists', {
      name: 'Big',
      every: '300d',
      webhooks: [{ url: 'http://127.0.0.1:9/' }],
    });
    const [webhook] = list.webhooks;
    const dispatch = createDispatch(store, queues);
    const tick = () =>
      Promise.all([
        dispatch(),
        createOutboxSweep(store)(),
        createDeliverySweep(store, queues.wakeWebhooks)(),
        createReplan(store, new AbortController().signal)(),
      ]);
    async function makeSomeDue() {
      await redis.flushall();
      await queues.noticeWipe();
      const later = new Date(Date.now() + DAY_MS);
      await watches.updateMany({ wakeAt: { $lt: later } }, { $set: { dueAt: later, wakeAt: later } });
      const some = await watches
        .aggregate([{ $sample: { size: DUE_IN_A_TICK } }, { $project: { _id: 1 } }])
        .toArray();
      await watches.updateMany(
        { _id: { $in: some.map(({ _id }) => _id) } },
        { $set: { dueAt: new Date(), wakeAt: new Date() } },
      );
    }

    const results = new Map();
    const note = (name, value) => results.set(name, [...(results.get(name) ?? []), value]);
    const cpuMs = () => cpuMsOf(process.pid) + cpuMsOf(server.child.pid) + cpuMsOf(rig.mongod.pid);
    /** Notes the median time and CPU, of all processes together, and gives the last result. */
    async function noteCost(name, work, runs, prepare = async () => null) {
      const [times, cpu] = [[], []];
      let result = null;
      for (let run = 0; run < runs; run += 1) {
        await prepare();
        const [startMs, startCpuMs] = [performance.now(), cpuMs()];
        result = await work();
        times.push(performance.now() - startMs);
        cpu.push(cpuMs() - startCpuMs);
      }
      note(`${name} (ms)`, median(times));
      note(`${name} (ms of CPU)`, median(cpu));
      return result;
    }
    for (const [index, size] of sizes.entries()) {
      await seed(
        store,
        mongo.db(),
        await store.watchlists.get(list.id),
        webhook,
        sizes[index - 1] ?? 0,
        size,
      );
      await mongo.db('admin').command({ fsync: 1 });
      const census = () => store.census.take(store.now(), { shopRate: 1, movers: 20 });
      const addAt = (shop) => async () =>
        store.watches.add([
          newWatch(
            newId(),
            { url: `https://${shop}/${newId()}` },
            await store.watchlists.get(list.id),
            new Date(),
          ),
        ]);
      await noteCost('census of all shops anew', census, 1);
      await noteCost('census', census, 3, () => sleep(1100));
      await noteCost('census after an addition to the largest shop', census, 3, addAt(shops[0]));
      note(`tick with ${DUE_IN_A_TICK} due (ms)`, await medianMs(tick, makeSomeDue));
      note('keys in Redis after it', await redis.dbsize());

      const { _id: deep } = await watches.findOne({}, { sort: { _id: -1 }, skip: 1000 });
      for (const path of [
        'watchlists',
        `watchlists/${list.id}/watches`,
        `watchlists/${list.id}/watches?cursor=${deep}`,
        `watchlists/${list.id}/watches?status=gone`,
        `watchlists/${list.id}/watches?shop=${shops[7]}&limit=50`,
        `watchlists/${list.id}/watches?sort=-price`,
        `watchlists/${list.id}/watches?sort=name`,
        `watches/${deep}/history`,
        `watches/${deep}/checks`,
        `events?watchlistId=${list.id}`,
        `events?watchlistId=${list.id}&type=watch.product_changed`,
        `webhooks/${webhook.id}/deliveries`,
        `webhooks/${webhook.id}/deliveries?status=failed`,
        'shops',
      ])
        note(`${path.replace(/[0-9a-f]{24}/g, '…')} (ms)`, await medianMs(() => api.get(`/v1/${path}`)));

      const search = (query) => api.get(`/v1/watchlists/${list.id}/watches?limit=50&count=true&${query}`);
      note('memory of the API before a search (MB)', residentMbOf(server.child.pid));
      await noteCost('the first search', () => search('q=nowhere'), 1);
      for (const query of SEARCHES)
        note(`${query}: total`, (await noteCost(query, () => search(query), 5)).total);
      note('memory of the API after them (MB)', residentMbOf(server.child.pid));

      await mongo.db('admin').command({ fsync: 1 });
      const { avgObjSize, totalIndexSize } = await mongo.db().command({ collStats: 'watches' });
      note('bytes of a watch, with its index entries', avgObjSize + totalIndexSize / size);
    }
    for (const [name, [small, large]] of results) report(name, `${small.toFixed(1)} → ${large.toFixed(1)}`);

    redis.disconnect();
    await Promise.all([mongo.close(), queues.close(), store.close()]);
  });
}
