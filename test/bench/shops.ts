import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { clientOf } from '../support/client.js';
import { withRig } from '../support/rig.js';
import { listen, productPage } from '../support/shop.js';
import { until } from '../support/until.js';
import { checksOf, report, timeMs } from './measure.js';

const range = (length: number) => [...Array(length).keys()];
const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
const FOUR_WORKERS = ['worker', 'worker', 'worker', 'worker'];
const sell = (_, response) => response.end(productPage('10.00'));

/** A shop that notes when each request for a page came. Set `answer` to change what it does. */
async function timedShop(answer = sell) {
  const shop = { timesMs: [], answer };
  const { origin } = await listen((request, response) => {
    if (request.url === '/robots.txt') return response.writeHead(404).end();
    shop.timesMs.push(performance.now());
    shop.answer(request, response);
  });
  return Object.assign(shop, {
    origin,
    watches: (count) => range(count).map((page) => ({ url: `${origin}/p/${page}` })),
  });
}

/** One shop with 10,000 overdue watches at one request a second, among others and through outages. */
export function backlog() {
  return withRig({}, async (rig) => {
    const [server, ...workers] = await rig.start('api', ...FOUR_WORKERS);
    const api = clientOf(server.url);
    const add = (watches) => api.post('/v1/watchlists', { name: 'Bench', every: '1h', watches });
    await rig.start('scheduler');
    async function readOthers() {
      const others = await Promise.all(range(200).map(() => timedShop()));
      await add(others.flatMap((shop) => shop.watches(1)));
      return seconds(
        await timeMs(() => until('the other shops', () => others.every(({ timesMs }) => timesMs.length > 0))),
      );
    }
    await readOthers();
    report('200 new shops read, with no backlog', await readOthers());

    const [big, dead] = [await timedShop(), await timedShop((request) => request.socket.destroy())];
    const { id, watches } = await add(big.watches(10_000));
    await add(dead.watches(1000));
    const startedMs = performance.now();
    report('200 new shops read, behind the backlog', await readOthers());

    const last = `/v1/price?url=${encodeURIComponent(watches.at(-1).url)}`;
    report('one-off query at the backlogged shop', seconds(await timeMs(() => api.get(last))));
    report('check-now there', seconds(await timeMs(() => api.checkNow(watches.at(-2).id))));
    const first = await api.post(`/v1/watchlists/${id}/watches`, {
      url: `${big.origin}/first`,
      priority: true,
    });
    report(
      'a new watch with priority there',
      seconds(await timeMs(() => api.watchWhen(first.id, ({ status }) => status === 'ok'))),
    );

    const redis = new Redis(rig.redis.url);
    for (const { child } of workers) child.kill('SIGSTOP');
    await sleep(8000);
    report('jobs in Redis after 8 s without workers', String((await redis.keys('*:checks:checks-*')).length));
    for (const { child } of workers) child.kill('SIGCONT');
    await sleep(15_000);
    const deadRequests = `${dead.timesMs.length} in ${seconds(performance.now() - startedMs)}`;
    await redis.flushall();
    redis.disconnect();
    await sleep(15_000);

    const gapsMs = big.timesMs.slice(1).map((ms, index) => ms - big.timesMs[index]);
    report(
      'its smallest gap, through that and a FLUSHALL',
      `${Math.min(...gapsMs).toFixed(0)} ms, of ${gapsMs.length} in ${seconds(performance.now() - startedMs)}`,
    );
    report('requests to a dead shop with 1,000 due watches', deadRequests);
    const shops = await api.all('/v1/shops?overloaded=true');
    report(
      'overloaded shops, and their reachable interval',
      shops.map((shop) => `${shop.reachableIntervalSeconds} s`).join(', '),
    );
  });
}

export function onePage() {
  return withRig({}, async (rig) => {
    const [server, , ...workers] = await rig.start('api', 'scheduler', ...FOUR_WORKERS);
    const shop = await timedShop();
    const api = clientOf(server.url);
    for (const _ of range(1000))
      await api.post('/v1/watchlists', { name: 'Bench', every: '5s', watches: shop.watches(1) });
    await sleep(7000);
    const [fetches, checks] = [shop.timesMs.length, await checksOf(workers)];
    await sleep(20_000);
    report(
      '1,000 watches of one page, four turns',
      `${(await checksOf(workers)) - checks} checks, ${shop.timesMs.length - fetches} fetches`,
    );
  });
}

export function moreWorkers() {
  return withRig({ PRICEWATCH_SHOP_RATE: '100', PRICEWATCH_CONCURRENCY: '16' }, async (rig) => {
    const [server, , ...workers] = await rig.start('api', 'scheduler', 'worker');
    const shops = await Promise.all(
      range(100).map(() => timedShop((...call) => setTimeout(sell, 500, ...call))),
    );
    const watches = shops.flatMap((shop) => shop.watches(10));
    await clientOf(server.url).post('/v1/watchlists', { name: 'Bench', every: '1s', watches });
    async function checksPerSecond() {
      await sleep(6000);
      const before = await checksOf(workers);
      await sleep(15_000);
      return ((await checksOf(workers)) - before) / 15;
    }
    const one = await checksPerSecond();
    workers.push(...(await rig.start('worker', 'worker', 'worker')));
    const four = await checksPerSecond();
    report(
      'checks a second by one worker and by four (target: 3.6)',
      `${one.toFixed(1)} → ${four.toFixed(1)}: ${(four / one).toFixed(2)} times`,
    );
  });
}
