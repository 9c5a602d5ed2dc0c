import type { Reading } from '#reading/model';
import { keywordsFor, matchOf } from './match/match.js';
import type { Ours } from './match/pair.js';
import type { Match } from './match/verdict.js';
import { type FoundItem, type ShopSearch, Unsearchable } from './shop-search.js';

const MAX_PROPOSALS = 3;
// A search for a GTIN that brings more than this has not understood it.
const MAX_GTIN_RESULTS = 3;

export interface Finder {
  search: ShopSearch['search'];
  readPage(url: string): Promise<Reading>;
  isRejected(url: string): boolean;
}

/** A shop's pages for one of our products, the likeliest first. It stops at the first search that finds some. */
export async function findProduct(
  product: Ours,
  { search, readPage, isRejected }: Finder,
): Promise<(FoundItem & Match)[]> {
  const judged = new Set<string>();
  for (const keywords of keywordsFor(product)) {
    const found = new Map<string, FoundItem>();
    const obstacle = await search({ keywords }, found, { maxPages: 1 });
    if (obstacle) throw new Unsearchable(obstacle);
    const isGtinHit = keywords === product.gtin && found.size <= MAX_GTIN_RESULTS;
    const likely = [...found.values()]
      .filter(({ url }) => !judged.has(url) && !isRejected(url))
      .map((item) => ({ item, verdict: matchOf(product, item) }))
      .filter(({ verdict }) => verdict.basis || isGtinHit)
      .sort((first, second) => second.verdict.score - first.verdict.score)
      .slice(0, MAX_PROPOSALS);

    const matches: (FoundItem & Match)[] = [];
    for (const { item, verdict } of likely) {
      judged.add(item.url);
      // Lists seldom show a GTIN, and it settles the question either way.
      const page = product.gtin && !item.gtin ? await readPage(item.url) : null;
      const final = page?.gtin ? matchOf(product, { ...item, gtin: page.gtin }) : verdict;
      if (final.basis === 'gtin') return [{ ...item, ...final }];
      if (final.basis) matches.push({ ...item, ...final });
    }
    if (matches.length > 0) return matches;
  }
  return [];
}
