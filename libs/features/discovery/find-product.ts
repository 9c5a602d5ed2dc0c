import { codesOf, followVariant, isGarmentSize, type Offered } from '#features/comparison';
import type { Reading } from '#reading/model';
import { keywordsFor, matchOf, matchOfRange } from './match/match.js';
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

type Found = FoundItem & Match & { isVariant?: boolean };

/** These hold for all of a page's variants. */
const REFUSED_FOR_ALL = ['used', 'other-pack'];

/** A result as its page, if that was read, shows it. Null if it is not our product. */
function judgePage(product: Ours, item: FoundItem, page: Reading | null): Found | null {
  const offer = page?.price ? followVariant<Offered>({ ...page, price: page.price }, product) : null;
  const verdict = matchOf(product, {
    ...item,
    gtin: offer ? (offer.gtin ?? null) : (page?.gtin ?? item.gtin),
  });
  if (!offer || REFUSED_FOR_ALL.includes(verdict.rule)) return verdict.basis && { ...item, ...verdict };
  const found = { ...item, price: offer.price, isVariant: true };
  if (verdict.basis === 'gtin')
    return { ...found, ...verdict, reason: 'One of its variants has the same GTIN.' };
  if (offer.variant?.code === codesOf(product).model)
    return {
      ...found,
      score: 0.95,
      basis: 'model',
      reason: 'One of its variants has the same model number.',
    };
  const range = matchOfRange(product, item);
  return range.basis && { ...found, ...range, reason: `${range.reason} One of its variants has our size.` };
}

/** A shop's pages for one of our products, the likeliest first. It stops at the first search that finds some. */
export async function findProduct(product: Ours, { search, readPage, isRejected }: Finder): Promise<Found[]> {
  const judged = new Set<string>();
  const isGarment = isGarmentSize(codesOf(product).size);
  const mayBeVariant = product.gtin || product.model || isGarment;
  for (const keywords of keywordsFor(product)) {
    const found = new Map<string, FoundItem>();
    const obstacle = await search({ keywords }, found, { maxPages: 1 });
    if (obstacle) throw new Unsearchable(obstacle);
    const isGtinHit = keywords === product.gtin && found.size <= MAX_GTIN_RESULTS;
    const likely = [...found.values()]
      .filter(({ url }) => !judged.has(url) && !isRejected(url))
      .map((item) => ({ item, verdict: matchOf(product, item) }))
      .filter(
        ({ item, verdict }) =>
          verdict.basis || isGtinHit || (mayBeVariant && matchOfRange(product, item).basis),
      )
      .sort((first, second) => second.verdict.score - first.verdict.score)
      .slice(0, MAX_PROPOSALS);

    const matches: Found[] = [];
    for (const { item, verdict } of likely) {
      judged.add(item.url);
      // Lists seldom show a GTIN and never the variants, and either settles the question.
      const isOpen = product.gtin || isGarment || (product.model && verdict.basis !== 'model');
      const match = judgePage(product, item, isOpen ? await readPage(item.url) : null);
      if (match?.basis === 'gtin' || match?.isVariant) return [match];
      if (match) matches.push(match);
    }
    if (matches.length > 0) return matches;
  }
  return [];
}
