// A process of its own, so that serving is not counted: each corpus page as a shop, always a whole gzipped
// 200 with fresh tokens and timestamps.
import { gzipSync } from 'node:zlib';
import { extractOffer } from '#reading/offer';
import { loadPage, stylesheetUrlsOf } from '#reading/page';
import { readCorpus } from '../eval/corpus.js';
import { listen } from '../support/shop.js';
import { freshPageOf } from './fresh-page.js';

const STYLESHEET = '/theme.css';

/** The service fetches the style sheets of a page in doubt, and must not ask the real shop for them. */
function withOwnStylesheets(bytes: Buffer, url: string): Buffer {
  const html = bytes
    .toString('latin1')
    .replace(/<link\b[^>]*stylesheet[^>]*>/gi, `<link rel=stylesheet href=${STYLESHEET}>`);
  const outside = stylesheetUrlsOf(loadPage(html, { url })).find(
    (href) => href !== new URL(STYLESHEET, url).href,
  );
  if (outside) throw new Error(`A page still links to ${outside}.`);
  return Buffer.from(html, 'latin1');
}

const urls = [];
for (const page of readCorpus(process.argv[2])) {
  const { pathname } = new URL(page.labels.url);
  const url = `http://127.0.0.1${pathname}`;
  const render = freshPageOf(withOwnStylesheets(page.bytes, url));
  if (extractOffer(render(), { url }).status !== 'ok') continue;
  const { origin } = await listen((request, response) => {
    if (request.url === '/robots.txt') response.writeHead(404).end();
    else if (request.url === STYLESHEET) response.writeHead(200, { 'content-type': 'text/css' }).end();
    else
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' })
        .end(gzipSync(render()));
  });
  urls.push(`${origin}${pathname}`);
}
// The open channel keeps this process alive for as long as its parent is.
process.on('disconnect', () => process.exit());
process.send(urls);
