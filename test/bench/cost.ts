import { load } from 'cheerio/slim';
// The built code, as users run it: tsx names each closure as it is made, which costs time.
import { readGuided } from '../../dist/libs/reading/locators/index.js';
import { extractOffer } from '../../dist/libs/reading/offer/index.js';
import { matchesPattern } from '../../dist/libs/reading/page/index.js';
import { UNGUIDED } from '../../dist/libs/reading/rules/index.js';
import type { LabelledPage } from '../eval/corpus.js';

const ROUNDS = 5;

/**
 * For each kind of work, mean CPU milliseconds for an item in its cheapest round, so that warming up does not
 * count. The kinds take turns, so that a busy spell of the machine falls on all of them.
 */
function cpuMs<Item>(items: Item[], ...works: ((item: Item) => unknown)[]): number[] {
  const least = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++)
    works.forEach((work, at) => {
      const before = process.cpuUsage();
      for (const item of items) work(item);
      const { user, system } = process.cpuUsage(before);
      least[at] = Math.min(least[at], (user + system) / 1000 / items.length);
    });
  return least;
}

/** Neither from Zyte's benchmark, whose pages a browser saved in 2021, nor stripped of its scripts. */
const isRawOfToday = ({ labels, bytes }: LabelledPage) =>
  labels.set !== '2021' && /<script(?![^>]*ld\+json)[^>]*>\s*[^<\s]/i.test(bytes.toString('latin1'));

function reportExtraction(name: string, pages: LabelledPage[]) {
  const [bare, extraction] = cpuMs(
    pages,
    ({ bytes }) => load(bytes.toString()),
    ({ bytes, labels }) => extractOffer(bytes, { url: labels.url }),
  );
  console.log(`
CPU for a page, of ${pages.length} ${name}
cheerio/slim load  ${bare.toFixed(2)} ms
extractOffer       ${extraction.toFixed(2)} ms, ${(extraction / bare).toFixed(2)} times the load`);
}

export function reportCost(pages: LabelledPage[]) {
  reportExtraction('in all', pages);
  reportExtraction('raw ones of today', pages.filter(isRawOfToday));
  const learned = pages.flatMap(({ bytes, labels: { url } }) => {
    const { pattern } = readGuided(bytes, { url }, UNGUIDED);
    return pattern ? { bytes, url, pattern } : [];
  });
  const [scratch, matching] = cpuMs(
    learned,
    ({ bytes, url }) => readGuided(bytes, { url }, UNGUIDED),
    ({ bytes, pattern }) => matchesPattern(pattern, bytes),
  );
  const sizes = learned.map(({ pattern }) => JSON.stringify(pattern).length).sort((a, b) => a - b);
  console.log(`
CPU for a page, of ${learned.length} with a pattern
from scratch       ${scratch.toFixed(2)} ms
matchesPattern     ${matching.toFixed(2)} ms, ${(scratch / matching).toFixed(0)} times cheaper
a pattern as JSON  median ${sizes[sizes.length >> 1]} bytes, largest ${sizes.at(-1)}`);
}
