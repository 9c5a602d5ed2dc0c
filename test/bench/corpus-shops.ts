// A process of its own, so that serving is not counted: each corpus page as a shop, always a whole gzipped 200.
import { gzipSync } from 'node:zlib';
import { extractOffer } from '#reading/offer';
import { readCorpus } from '../eval/corpus.js';
import { listen } from '../support/shop.js';

const urls = [];
for (const { bytes, labels } of readCorpus(process.argv[2])) {
  const { pathname } = new URL(labels.url);
  if (extractOffer(bytes, { url: `http://127.0.0.1${pathname}` }).status !== 'ok') continue;
  const body = gzipSync(bytes);
  const { origin } = await listen((request, response) => {
    if (request.url === '/robots.txt') response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' }).end(body);
  });
  urls.push(`${origin}${pathname}`);
}
// The open channel keeps this process alive for as long as its parent is.
process.on('disconnect', () => process.exit());
process.send(urls);
