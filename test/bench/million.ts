import { Redis } from 'ioredis';
import { MongoClient } from 'mongodb';
import { createOutboxSweep, newId } from '#features/events';
import { createDeliverySweep, newDelivery } from '#features/notify';
import { termsOf } from '#features/shops';
import { createDispatch, createReplan, newWatch } from '#features/watches';
import { openQueues } from '#queue';
import { failedReading } from '#reading/model';
import { openStore } from '#store';
import { keysOf } from '../../libs/store/watch-search.js';
import { afterReadings } from '../libs/features/watches/examples.js';
import { clientOf } from '../support/client.js';
import { withRig } from '../support/rig.js';
import { median, report, timeMs } from './measure.js';

const SIZES = [100_000, 1_000_000];
const SHOPS = 2000;
const BATCH = 5000;
const DUE_IN_A_TICK = 300;
const RUNS = 15;
const stored = ({ id, ...fields }) => ({ _id: id, ...fields });

/** Watches that have been read once; every tenth has dropped since, and that event was delivered. */
async function seed(db, watchlist, webhook, from: number, to: number) {
  const read = (watch, price, at) => {
    const answer = {
      ...failedReading('ok', null, at),
      price,
      currency: 'USD',
      title: `Product ${watch.id}`,
      tier: 'scratch',
    };
    return afterReadings([answer], watch, watchlist);
  };
  for (let start = from; start < to; start += BATCH) {
    const now = new Date();
    const watches = Array.from({ length: BATCH }, (_, offset) => {
      const url = `https://shop-${(start + offset) % SHOPS}.example/p/${start + offset}`;
      const watch = read(newWatch(newId(), { url }, watchlist, now), '20.00', new Date(now.getTime() - 2000));
      return offset % 10 === 0 ? read(watch, '18.00', now) : watch;
    });
    const items = watches.flatMap(({ outbox }) => outbox);
    const events = items.flatMap((item) => item.events).map((event) => ({ ...event, order: event.id }));
    const delivered = (event) => ({
      ...newDelivery(event, webhook),
      status: 'delivered',
      nextAttemptAt: null,
    });
    const rows = {
      watches: watches.map((watch) => ({ ...watch, keys: keysOf(watch), outbox: [] })),
      history: items.flatMap((item) => item.history),
      events,
      deliveries: events.map(delivered),
    };
    await Promise.all(
      Object.entries(rows).map(([name, values]) => db.collection(name).insertMany(values.map(stored))),
    );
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

/** What a tick and each list cost with 100,000 watches in one watchlist, and with ten times as many. */
export function million() {
  return withRig({}, async (rig) => {
    const api = clientOf((await rig.start('api'))[0].url);
    const store = openStore(rig.settings.MONGODB_URL, { keepPagesMs: 0, onWaiting: console.error });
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
      const later = new Date(Date.now() + 86_400_000);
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
    for (const [index, size] of SIZES.entries()) {
      await seed(mongo.db(), await store.watchlists.get(list.id), webhook, SIZES[index - 1] ?? 0, size);
      await mongo.db('admin').command({ fsync: 1 });
      note('census (ms)', await timeMs(() => store.census.take(new Date(), { shopRate: 1, movers: 0 })));
      note(`tick with ${DUE_IN_A_TICK} due (ms)`, await medianMs(tick, makeSomeDue));
      note('keys in Redis after it', await redis.dbsize());

      const { _id: deep } = await watches.findOne({}, { sort: { _id: -1 }, skip: 1000 });
      for (const path of [
        'watchlists',
        `watchlists/${list.id}/watches`,
        `watchlists/${list.id}/watches?cursor=${deep}`,
        `watchlists/${list.id}/watches?status=gone`,
        `watchlists/${list.id}/watches?shop=shop-7.example&limit=50`,
        `watchlists/${list.id}/watches?sort=-price`,
        `watchlists/${list.id}/watches?sort=name`,
        `watchlists/${list.id}/watches?q=product`,
        `watchlists/${list.id}/watches?q=nowhere`,
        `watchlists/${list.id}/watches?q=nowhere&sort=name`,
        `watches/${deep}/history`,
        `watches/${deep}/checks`,
        `events?watchlistId=${list.id}`,
        `events?watchlistId=${list.id}&type=watch.product_changed`,
        `webhooks/${webhook.id}/deliveries`,
        `webhooks/${webhook.id}/deliveries?status=failed`,
        'shops',
      ])
        note(`${path.replace(/[0-9a-f]{24}/g, '…')} (ms)`, await medianMs(() => api.get(`/v1/${path}`)));
      const { avgObjSize, totalIndexSize } = await mongo.db().command({ collStats: 'watches' });
      note('bytes of a watch, with its index entries', avgObjSize + totalIndexSize / size);
    }
    for (const [name, [small, large]] of results)
      report(name, `${small.toFixed(1)} → ${large.toFixed(1)}: ${(large / small).toFixed(2)} times`);

    redis.disconnect();
    await Promise.all([mongo.close(), queues.close(), store.close()]);
  });
}
