// Fetches the URLs that it is sent, and answers with its CPU milliseconds for each. Plain Node, like the worker.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { request } from 'undici';

const CONCURRENCY = 16;
const [{ urls, rounds, crawleeDir }] = await once(process, 'message');

async function download(list) {
  const queue = list.values();
  const take = async () => {
    for (const url of queue) gunzipSync(await (await request(url)).body.arrayBuffer());
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, take));
}

async function crawl(list) {
  const { CheerioCrawler, Configuration, log } = createRequire(`${crawleeDir}/`)('@crawlee/cheerio');
  log.setLevel(log.LEVELS.ERROR);
  const requestHandler = ({ $ }) => void $('[itemprop=price], .price').first().text();
  const options = { requestHandler, minConcurrency: CONCURRENCY, maxConcurrency: CONCURRENCY };
  const crawler = new CheerioCrawler(options, new Configuration({ persistStorage: false }));
  const { requestsFinished } = await crawler.run(list.map((url, index) => ({ url, uniqueKey: `${index}` })));
  if (requestsFinished !== list.length)
    throw new Error(`Crawlee read ${requestsFinished} of ${list.length}.`);
}

const run = crawleeDir ? crawl : download;
await run(urls);
const before = process.cpuUsage();
await run(Array(rounds).fill(urls).flat());
const { user, system } = process.cpuUsage(before);
process.send((user + system) / 1000 / rounds / urls.length, () => process.exit());
