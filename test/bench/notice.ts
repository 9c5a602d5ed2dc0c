import { setTimeout as sleep } from 'node:timers/promises';
import { clientOf } from '../support/client.js';
import { startLargeShop } from '../support/large-shop.js';
import { startReceiver } from '../support/receiver.js';
import { withRig } from '../support/rig.js';
import { until } from '../support/until.js';
import { cpuMsOf, median, report } from './measure.js';

const WATCHES = 5000;
const DROPS = 12;
const DROP_GAP_MS = 10_000;
const GIVE_UP_MS = 600_000;
const seconds = (ms: number) => `${(ms / 1000).toFixed(0)} s`;
const isPage = ({ url }) => url.includes('/products/');

/** Imports a shop's watches and sets nothing else. Its line stays full, as most have yet to be read. */
async function dropsAt(api, platform) {
  const [shop, receiver] = await Promise.all([startLargeShop(platform, WATCHES), startReceiver()]);
  const toldMs = new Map();
  receiver.answer = (response) => {
    const { type, data } = JSON.parse(receiver.requests.at(-1).body);
    if (type === 'price.dropped') toldMs.set(data.url, performance.now());
    response.writeHead(204).end();
  };
  const { watches } = await api.post('/v1/watchlists', {
    ...{ name: platform, every: '1h', webhooks: [{ url: receiver.url }] },
    watches: shop.goods.map((_, at) => ({ url: shop.urlOf(at) })),
  });
  // A drop needs a price before it. These pages lie all over the catalogue, and are next due within the hour.
  const chosen = Array.from({ length: DROPS + 1 }, (_, n) => ((n * 5) % (DROPS + 1)) * 384 + 50);
  for (const at of chosen) {
    const { id } = watches.find(({ url }) => url === shop.urlOf(at));
    await until('a first price', async () => (await api.checkNow(id)).latest, GIVE_UP_MS);
  }
  const load = async () => (await api.get(`/v1/shops/${encodeURIComponent(new URL(shop.origin).host)}`)).load;
  await until('the first sweep', async () => (await load())?.signs?.state === 'working', GIVE_UP_MS);

  const [from, droppedMs] = [shop.requests.length, new Map()];
  function drop(at: number) {
    shop.reprice(at, '15.00');
    droppedMs.set(shop.urlOf(at), performance.now());
  }
  // The worst case: just after the request that lists the page.
  const [worst, ...others] = chosen;
  const listsIt = ({ url }) => /page=1$|sitemap/.test(url);
  const unlucky = until('a sweep', () => shop.requests.slice(from).some(listsIt), GIVE_UP_MS).then(() =>
    drop(worst),
  );
  for (const at of others) await sleep(DROP_GAP_MS).then(() => drop(at));
  await unlucky;
  await until('every drop', () => toldMs.size === droppedMs.size, GIVE_UP_MS);

  const tookMs = [...droppedMs].map(([url, ms]) => toldMs.get(url) - ms);
  const requests = shop.requests.slice(from);
  const gapsMs = requests.slice(1).map(({ atMs }, at) => atMs - requests[at].atMs);
  const rate = (1000 * gapsMs.length) / (requests.at(-1).atMs - requests[0].atMs);
  const share = requests.filter((one) => !isPage(one)).length / requests.length;
  const { signs, longestWaitSeconds } = await load();
  return () => {
    report(
      `${platform}: drop to webhook (target: 180 s at worst)`,
      `worst ${seconds(Math.max(...tookMs))}, median ${seconds(median(tookMs))}, of ${tookMs.length}`,
    );
    report(
      '  requests a second, and their smallest gap',
      `${rate.toFixed(2)}, ${Math.min(...gapsMs).toFixed(0)} ms`,
    );
    report(
      '  sweeps',
      `${signs.requests} requests every ${signs.everySeconds} s: ${(100 * share).toFixed(0)}% of all`,
    );
    report('  the longest wait that is stated', `${(longestWaitSeconds / 60).toFixed(0)} min`);
  };
}

/** From a drop among 5,000 watches of one shop to its webhook, at one request a second, for each kind of catalogue. */
export function notice() {
  return withRig({}, async (rig) => {
    const [server, , , ...workers] = await rig.start('api', 'scheduler', 'scheduler', 'worker', 'worker');
    const startedMs = performance.now();
    const api = clientOf(server.url);
    const results = await Promise.all(
      ['shopify', 'woocommerce', 'sitemap'].map((name) => dropsAt(api, name)),
    );
    for (const print of results) print();
    const errors = workers.flatMap(({ output }) => output.stdout.match(/"level":(50|"error").*/g) ?? []);
    report('errors that the workers logged', `${errors.length} ${errors[0]?.slice(0, 200) ?? ''}`);
    const percentOf = (...all) =>
      ((100 * all.reduce((sum, { pid }) => sum + cpuMsOf(pid), 0)) / (performance.now() - startedMs)).toFixed(
        1,
      );
    report(
      'CPU for the three shops, of one core',
      `workers ${percentOf(...workers.map(({ child }) => child))}%, MongoDB ${percentOf(rig.mongod)}%`,
    );
  });
}
