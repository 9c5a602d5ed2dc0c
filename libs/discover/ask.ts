import { distance } from 'fastest-levenshtein';
import { getDomainWithoutSuffix } from 'tldts';
import { isAccessoryOf } from './match/kinds.js';
import { termsOf, wordsOf } from './words.js';

const MIN_PREFIX_CHARS = 4;
const CHARS_FOR_A_TYPO = 5;
const MAX_TYPOS = 2;
const MAX_NAME_CHARS = 60;
const MAX_TERMS = 30;

/** A page in the index of titles. */
export interface Titled {
  shop: string;
  url: string;
  title: string;
}

export interface NamedShop {
  id: string;
  /** Its domain's name, and the name that its pages give it. */
  names: string[];
}

/** A shop's name without all that people write differently: "The Zingerman's" and "zingermans.com" are one. */
export function shopNameOf(written: string): string {
  const host = /^(?:https?:\/\/)?([^\s/]+\.[a-z]{2,})(?:[:/]|$)/i.exec(written.trim())?.[1];
  const name = (host && getDomainWithoutSuffix(host, { allowPrivateDomains: true })) || written;
  return wordsOf(name.replace(/^\s*the\s/i, ''))
    .join('')
    .slice(0, MAX_NAME_CHARS);
}

/** Triples of letters, by which a misspelt name is found. */
export const gramsOf = (name: string) => [...name].slice(2).map((_, at) => name.slice(at, at + 3));

export const indexTermsOf = (text: string) => termsOf(text).slice(0, MAX_TERMS);

/** The shops that a name may mean: those that have it, else those whose name starts alike, else those near it. */
export function shopsNamed<Shop extends NamedShop>(written: string, shops: Shop[]): Shop[] {
  const name = shopNameOf(written);
  const startsAlike = (other: string) =>
    Math.min(name.length, other.length) >= MIN_PREFIX_CHARS &&
    (other.startsWith(name) || name.startsWith(other));
  const tiers = [
    shops.filter(
      ({ id }) =>
        id ===
        written
          .trim()
          .toLowerCase()
          .replace(/^(?:https?:\/\/)?(?:www\.)?|\/.*/g, ''),
    ),
    shops.filter(({ names }) =>
      names.some((other) => other === name || other === `${name}s` || `${other}s` === name),
    ),
    shops.filter(({ names }) => names.some(startsAlike)),
    shops.filter(({ names }) =>
      names.some((other) => distance(other, name) <= Math.min(MAX_TYPOS, name.length / CHARS_FOR_A_TYPO)),
    ),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** The pages whose titles fit a product, the closest first. Titles that say just that leave out the others. */
export function pagesFitting<Page extends Titled>(product: string, pages: Page[]): Page[] {
  const wanted = termsOf(product);
  const fitting = [...new Map(pages.map((page) => [page.url, page])).values()]
    .map((page) => ({ page, terms: termsOf(page.title) }))
    .filter(
      ({ page, terms }) =>
        wanted.every((term) => terms.includes(term)) && !isAccessoryOf(page.title, product),
    )
    .sort((first, second) => first.terms.length - second.terms.length);
  const exact = fitting.filter(({ terms }) => terms.length === wanted.length);
  return (exact.length > 0 ? exact : fitting).map(({ page }) => page);
}

/** Parts "the price of lemon cake at Zingerman's?" into a product and a shop. */
export function parseQuestion(question: string): { product: string; shop: string } | null {
  const [, product, shop] = /^(.+)\s(?:at|from|on|bei|chez)\s(.+?)[?.!\s]*$/is.exec(question) ?? [];
  const lead =
    /^\s*(?:(?:what(?:'s|’s| is| are| does)?|how much (?:is|are|does|do)|find|get|tell me)\s+)?(?:(?:the\s+)?(?:current\s+)?(?:price|cost)s?\s+(?:of|for)\s+)?/i;
  return product && shop ? { product: product.replace(lead, '').replace(/\scosts?$/i, ''), shop } : null;
}
