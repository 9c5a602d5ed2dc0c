// A worker's memory, and another shop's wait, beside pages of 19 MB. After `npm run build`:
//   npx tsx --conditions=source test/bench/large-pages.ts PAGES [SHOPS] [gzip]
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { HOSTILE } from '../libs/reading/offer/hostile.js';
import { clientOf } from '../support/client.js';
import { withRig } from '../support/rig.js';
import { listen, productPage } from '../support/shop.js';
import { report, residentMbOf } from './measure.js';

const PAGE_BYTES = 19_000_000;
const [pageCount = 4, shopCount = 1] = process.argv.slice(2, 4).map(Number);
const isGzipped = process.argv[4] === 'gzip';

const [sections, price] = HOSTILE['ordinary sections'];
const page = Buffer.from(sections(2 * Math.floor((PAGE_BYTES / sections(150_000).length) * 75_000)));
const body = isGzipped ? gzipSync(page) : page;

let requests = 0;
function serveLarge({ url }, response) {
  if (url === '/robots.txt') return response.end();
  requests += 1;
  response.writeHead(200, isGzipped ? { 'content-encoding': 'gzip' } : {}).end(body);
}
const shops = await Promise.all(Array.from({ length: shopCount }, () => listen(serveLarge)));
const other = await listen((_, response) => response.end(productPage('12.00')));

await withRig({ PRICEWATCH_SHOP_RATE: '100' }, async (rig) => {
  const [server, , worker] = await rig.start('api', 'scheduler', 'worker');
  const api = clientOf(server.url);
  const watch = (urls) =>
    api.post('/v1/watchlists', { name: 'Bench', every: '300d', watches: urls.map((url) => ({ url })) });
  let probes = 0;
  async function otherShopMs() {
    const startedMs = performance.now();
    const { watches } = await watch([`${other.origin}/${probes++}`]);
    await api.watchWhen(watches[0].id, ({ status }) => status === 'ok');
    return performance.now() - startedMs;
  }

  await otherShopMs();
  const startedMs = performance.now();
  const list = await watch(
    Array.from({ length: pageCount }, (_, n) => `${shops[n % shopCount].origin}/${n}`),
  );
  const waitsMs = [];
  let watches = [];
  do {
    await sleep(1000);
    waitsMs.push(await otherShopMs());
    watches = await Promise.all(list.watches.map(({ id }) => api.get(`/v1/watches/${id}`)));
  } while (watches.some(({ status }) => status === 'pending'));
  const read = watches.filter(({ latest }) => latest?.price === price).length;
  const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
  report('pages read', `${read} of ${pageCount} in ${seconds(performance.now() - startedMs)}`);
  report(`requests for pages of ${(page.length / 1e6).toFixed(1)} MB`, `${requests}`);
  report("the worker's peak memory", `${residentMbOf(worker.child.pid, 'VmHWM').toFixed(0)} MiB`);
  report("another shop's longest wait", seconds(Math.max(...waitsMs)));
  for (const reason of new Set(watches.flatMap(({ reason }) => reason ?? []))) report('failure', reason);
});
process.exit();
