import { distance } from 'fastest-levenshtein';
import { getDomain, getDomainWithoutSuffix } from 'tldts';
import { termsOf, wordsOf } from '#reading/listing';
import { addedEdition, isAccessoryOf, isUsed } from '../match/kinds.js';

/** A shorter name is another's with one letter changed or a few added. */
const MIN_LOOSE_CHARS = 6;
const CHARS_FOR_A_TYPO = 5;
const MAX_TYPOS = 2;
const MAX_NAME_CHARS = 60;
const MAX_TERMS = 30;
const SHOP_WORD =
  /^s?(?:online|shop|store|deli|bakery|market|supermarket|direct|website|inc|ltd|gmbh|com?|uk|usa?|de|fr)+$/;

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

function domainIn(written: string): string | null {
  const host = /^(?:https?:\/\/)?([^\s/]+\.[a-z]{2,})(?:[:/]|$)/i.exec(written.trim())?.[1];
  return host ? getDomain(host, { allowPrivateDomains: true }) : null;
}

/** A shop's name without all that people write differently: "The Zingerman's" and "zingermans.com" are one. */
export function shopNameOf(written: string): string {
  const domain = domainIn(written);
  const name = (domain && getDomainWithoutSuffix(domain, { allowPrivateDomains: true })) || written;
  return wordsOf(name.replace(/^\s*the\s/i, '').replaceAll('&', ' and '))
    .join('')
    .slice(0, MAX_NAME_CHARS);
}

/** Triples of letters, by which a misspelt name is found. */
export const gramsOf = (name: string) => [...name].slice(2).map((_, at) => name.slice(at, at + 3));

/** Letters are parted from digits, so that "128GB" is "128 GB". */
const partedTermsOf = (text: string) => termsOf(text.replace(/(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/gu, ' '));

export const indexTermsOf = (text: string) => partedTermsOf(text).slice(0, MAX_TERMS);

/** Whether `longer` is `name` and a word like "store". "Applebee's" is not Apple. */
const goesOnFrom = (name: string, longer: string) =>
  longer.startsWith(name) && SHOP_WORD.test(longer.slice(name.length));

/** The shops that a name may mean: those that have it, else those whose name starts alike, else those near it. */
export function shopsNamed<Shop extends NamedShop>(written: string, shops: Shop[]): Shop[] {
  const name = shopNameOf(written);
  const host = written
    .trim()
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?|\/.*/g, '');
  const domain = domainIn(written);
  const addressed = shops.filter(({ id }) => id === host || id === domain);
  if (addressed.length > 0) return addressed;

  // Whoever writes "shop.de" does not want the prices of shop.com.
  const possible = shops.filter(({ id }) => !domain || !domainIn(id));
  // B&Q's domain may be bq, and Home & Hearth's home-and-hearth.
  const spellings = [name, shopNameOf(written.replace(/&|\sand\s/gi, ' '))];
  const isLong = name.length >= MIN_LOOSE_CHARS;
  const tiers: ((other: string) => boolean)[] = [
    (other) => spellings.includes(other) || other === `${name}s` || `${other}s` === name,
    (other) => goesOnFrom(other, name) || goesOnFrom(name, other) || (isLong && other.startsWith(name)),
    (other) =>
      isLong &&
      other[0] === name[0] &&
      distance(other, name) <= Math.min(MAX_TYPOS, name.length / CHARS_FOR_A_TYPO),
  ];
  const found = tiers.map((fits) => possible.filter(({ names }) => names.some(fits)));
  return found.find((tier) => tier.length > 0) ?? [];
}

/** The pages whose titles fit a product, the closest first. Titles that say just that leave out the others. */
export function pagesFitting<Page extends Titled>(product: string, pages: Page[]): Page[] {
  const wanted = partedTermsOf(product);
  const isAnother = (title: string) =>
    isAccessoryOf(title, product) || addedEdition(title, product) || (isUsed(title) && !isUsed(product));
  const fitting = [...new Map(pages.map((page) => [page.url, page])).values()]
    .map((page) => ({ page, terms: partedTermsOf(page.title) }))
    .filter(({ page, terms }) => wanted.every((term) => terms.includes(term)) && !isAnother(page.title))
    .sort((first, second) => first.terms.length - second.terms.length);
  const exact = fitting.filter(({ terms }) => terms.length === wanted.length);
  return wanted.length === 0 ? [] : (exact.length > 0 ? exact : fitting).map(({ page }) => page);
}

/** Parts "the price of lemon cake at Zingerman's?" into a product and a shop. */
export function parseQuestion(question: string): { product: string; shop: string } | null {
  const [, product, shop] = /^(.+)\s(?:at|from|on|bei|chez)\s(.+?)[?.!\s]*$/is.exec(question) ?? [];
  const lead =
    /^\s*(?:(?:what(?:'s|’s| is| are| does)?|how much (?:is|are|does|do)|find|get|tell me)\s+)?(?:(?:the\s+)?(?:current\s+)?(?:price|cost)s?\s+(?:of|for)\s+)?/i;
  return product && shop ? { product: product.replace(lead, '').replace(/\scosts?$/i, ''), shop } : null;
}
