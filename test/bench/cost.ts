import { load } from 'cheerio/slim';
import { extractOffer } from '#reading/offer';
import { matchesPattern } from '#reading/page';
import type { LabelledPage } from '../eval/corpus.js';
import { readFromScratch } from '../support/scratch.js';

const ROUNDS = 5;

/** Mean CPU milliseconds for an item, in the cheapest round, so that warming up does not count. */
function cpuMs<Item>(items: Item[], work: (item: Item) => unknown): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (const item of items) work(item);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / items.length;
  });
  return Math.min(...rounds);
}

export function reportCost(pages: LabelledPage[]) {
  const bare = cpuMs(pages, ({ bytes }) => load(bytes.toString()));
  const extraction = cpuMs(pages, ({ bytes, labels }) => extractOffer(bytes, { url: labels.url }));
  const learned = pages.flatMap(({ bytes, labels: { url } }) => {
    const { pattern } = readFromScratch(bytes, { url });
    return pattern ? { bytes, url, pattern } : [];
  });
  const scratch = cpuMs(learned, ({ bytes, url }) => readFromScratch(bytes, { url }));
  const matching = cpuMs(learned, ({ bytes, pattern }) => matchesPattern(pattern, bytes));
  const sizes = learned.map(({ pattern }) => JSON.stringify(pattern).length).sort((a, b) => a - b);
  console.log(`
CPU for a page
cheerio/slim load  ${bare.toFixed(2)} ms
extractOffer       ${extraction.toFixed(2)} ms, ${(extraction / bare).toFixed(2)} times the load
readFromScratch    ${scratch.toFixed(2)} ms
matchesPattern     ${matching.toFixed(2)} ms, ${(scratch / matching).toFixed(0)} times cheaper
a pattern as JSON  median ${sizes[sizes.length >> 1]} bytes, largest ${sizes.at(-1)}`);
}
