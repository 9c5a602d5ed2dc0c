// CPU for one fetch beside bare undici and gunzip: npx tsx --conditions=source test/libs/fetch/measure-cpu.ts
import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gunzipSync, gzipSync } from 'node:zlib';
import { request } from 'undici';
import { createAddressGuard, createLocalPace, createPageFetcher } from '#reading/fetch';

const PAGE_BYTES = 600_000;
const ROUNDS = 9;
const FETCHES_PER_ROUND = 300;

function serveShop() {
  const tile = (id) =>
    `<li class="tile tile--product"><a class="tile__link" href="/products/${id}">Lemon cake</a></li>\n`;
  const ids = Array.from({ length: 7000 }, (_, n) =>
    createHash('sha1').update(`${n}`).digest('hex').slice(0, 20),
  );
  const page = gzipSync(ids.map(tile).join('').slice(0, PAGE_BYTES));
  const robots = `User-agent: *\n${'Disallow: /*/collections/*sort_by*\n'.repeat(150)}`;
  const server = createServer(({ url }, response) => {
    if (url === '/robots.txt') response.end(robots);
    else response.writeHead(200, { 'content-encoding': 'gzip', etag: '"1"' }).end(page);
  }).listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());
}

async function cpuMsPerFetch(fetchBody) {
  const before = process.cpuUsage();
  for (let count = 0; count < FETCHES_PER_ROUND; count++)
    if ((await fetchBody()).length !== PAGE_BYTES) throw new Error('The page is incomplete.');
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / FETCHES_PER_ROUND;
}

async function measure() {
  // The shop has its own process, so that its CPU is not counted.
  const shop = fork(import.meta.filename, ['shop']);
  const [port] = await once(shop, 'message');
  const url = `http://127.0.0.1:${port}/products/cake`;
  const fetcher = createPageFetcher({ guard: createAddressGuard(['127.0.0.1']) });
  const pace = createLocalPace(Number.POSITIVE_INFINITY);
  const bareMs = [];
  const ownMs = [];
  for (let round = 0; round < ROUNDS; round++) {
    bareMs.push(await cpuMsPerFetch(async () => gunzipSync(await (await request(url)).body.arrayBuffer())));
    ownMs.push(await cpuMsPerFetch(async () => (await fetcher.fetchPage(url, { pace })).body));
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1].toFixed(2);
  console.log(`undici request + gunzip: ${median(bareMs)} ms\nfetchPage: ${median(ownMs)} ms`);
  await fetcher.close();
  shop.disconnect();
}

if (process.argv[2] === 'shop') serveShop();
else await measure();
