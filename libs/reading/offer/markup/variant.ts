import { fold } from '#base/text';
import { isOwnUrl, type Page, parseUrl, writtenText, tagged } from '#reading/page';
import type { DeclaredOffer } from './product.js';

const NOT_A_CHOICE =
  /^(?:utm_|_|(?:ref|gclid|fbclid|srsltid|qty|quantity|page|index|pos|position|lang|currency|cat|tab|sort|view|source|from|rating)$)/i;

export function asKey(value: string): string {
  return fold(value).replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The values in a URL's query and fragment, as in `?variant=7`, `#size=xl` and `#/3-size-xl/8-color-red`. */
export function choicesIn(url: URL | null): Set<string> {
  if (!url) return new Set();
  const fragment = url.hash.replace(/^#[!/?]*/, '');
  const pairs = [...url.searchParams, ...new URLSearchParams(fragment.replaceAll('/', '&'))];
  const values = pairs.flatMap(([key, value]) => {
    if (NOT_A_CHOICE.test(key)) return [];
    return value ? [value] : [key, ...key.split(/[-_:]/)];
  });
  return new Set(values.map(asKey).filter(Boolean));
}

/** A path's last step, if it reads as a size: `/2tb`, `/12-kg`. */
export function sizeInPath(url: URL | null): string | null {
  const step = /[^/]\/(\d{1,4}(?:[.,-]\d{1,2})?[-_]?[a-z]{1,6})\/?$/i.exec(url?.pathname ?? '')?.[1];
  return step ? asKey(step) : null;
}

/** All that a URL says of a variant in so many words. */
export function choicesWithSize(url: URL | null): Set<string> {
  const size = sizeInPath(url);
  return size ? choicesIn(url).add(size) : choicesIn(url);
}

/** The values that the page's form controls have selected. */
export function selectedChoices(page: Page): Set<string> {
  const values = tagged(page, 'option', 'input').flatMap((element) => {
    const { tagName, attribs } = element;
    if (tagName === 'option' && attribs.selected !== undefined) {
      return [attribs.value ?? '', writtenText(page, element)];
    }
    const isChosen =
      attribs.checked !== undefined || /^(?:id|sku|variant_?id|variation_id)$/i.test(attribs.name ?? '');
    return tagName === 'input' && isChosen && (attribs.type !== 'radio' || attribs.checked !== undefined)
      ? [attribs.value ?? '']
      : [];
  });
  return new Set(values.map(asKey).filter(Boolean));
}

function keysOf(page: Page, offer: DeclaredOffer): Set<string> {
  const own = [offer.sku, offer.gtin, offer.name, ...(offer.keys ?? [])].flatMap((key) =>
    key ? asKey(key) : [],
  );
  return new Set([...own, ...choicesIn(parseUrl(offer.url, page.url))]);
}

/** The offers that fit best, if that singles some out. */
function bestFits(offers: DeclaredOffer[], fitOf: (offer: DeclaredOffer) => number): DeclaredOffer[] {
  const fits = offers.map(fitOf);
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  const fitting = offers.filter((_, at) => fits[at] === best);
  return best > 0 && fitting.length < offers.length ? fitting : [];
}

function countShared(keys: Set<string>, choices: Set<string>): number {
  return [...keys].filter((key) => choices.has(key)).length;
}

export function variantsInUrl(page: Page, offers: DeclaredOffer[]): DeclaredOffer[] {
  if (offers.length < 2) return [];
  const [choices, codes] = [choicesWithSize(page.url), codesInPath(page.url)];
  const chosen =
    choices.size > 0 ? bestFits(offers, (offer) => countShared(keysOf(page, offer), choices)) : [];
  if (chosen.length > 0 || codes.size === 0) return chosen;
  // One code may begin another, as `4711` does `4711-XL`.
  return bestFits(offers, ({ sku, gtin, keys = [] }) =>
    Math.max(0, ...[sku, gtin, ...keys].map((key) => (key && codes.has(asKey(key)) ? key.length : 0))),
  );
}

// A shorter number in a path is as likely a size or a year.
const MIN_CODE_CHARS = 5;
const MAX_CODE_WORDS = 5;

/** What in a URL's path could be an article's code: up to a few words in a row, with a digit among them. */
export function codesInPath(url: URL | null): Set<string> {
  const codes = (url?.pathname.toLowerCase().split('/') ?? []).slice(-3).flatMap((segment) => {
    const words = segment
      .replace(/\.[a-z]{3,4}$/, '')
      .split(/[^a-z\d]+/)
      .slice(-20);
    return words.flatMap((word, at) => [
      word.replace(/^[a-z]{1,3}(?=\d+$)/, ''),
      ...words.slice(at, at + MAX_CODE_WORDS).map((_, more) => words.slice(at, at + more + 1).join('')),
    ]);
  });
  return new Set(codes.filter((code) => code.length >= MIN_CODE_CHARS && /\d/.test(code)));
}

function variantsAtPath(page: Page, offers: DeclaredOffer[]): DeclaredOffer[] {
  return bestFits(offers, (offer) => {
    const url = parseUrl(offer.url, page.url);
    return url && !url.search && !url.hash && isOwnUrl({ ...page, ownUrls: [] }, url.href) ? 1 : 0;
  });
}

export function variantsSelected(page: Page, offers: DeclaredOffer[], sku: string | null): DeclaredOffer[] {
  if (offers.length < 2) return [];
  const choices = selectedChoices(page);
  const selected = bestFits(
    offers,
    (offer) => Number(!!offer.isSelected) + countShared(keysOf(page, offer), choices),
  );
  const bySku = bestFits(offers, (offer) => Number(!!sku && offer.sku === sku));
  return [selected, variantsAtPath(page, offers), bySku].find((fitting) => fitting.length > 0) ?? [];
}
