import {
  fold,
  lineage,
  namesOf,
  PageLimitError,
  type PageOptions,
  plainText,
  runAt,
  type Scene,
  surveyPage,
  type Tuning,
} from '#extract';
import type { Request } from '../search/form.js';
import { NO_RESULTS } from '../vocabulary.js';
import { declaredItems } from './declared.js';
import type { Item, ListedProduct } from './item.js';
import { nextOf } from './next.js';
import { shownItems } from './shown.js';

const MIN_HIDDEN_ITEMS = 3;
const MAX_TEASERS = 9;
const MAX_NOTICE_CHARS = 200;
const NOT_ABOUT_THE_LIST =
  /cart|basket|bag|wish|compar|filter|facet|predictive|suggest|autocomplete|drop-?down|modal|drawer|store|header/;

export interface Listing {
  items: ListedProduct[];
  next: string | null;
}

export interface FullListing {
  items: Item[];
  next: Request | null;
}

/** Whether the page says, ahead of any products, that nothing was found. What follows is then a suggestion. */
function saysNothingFound({ page: { visible } }: Scene, listPosition: number): boolean {
  return [...visible.text.slice(0, listPosition).matchAll(/[^\n]+/g)].some(({ 0: line, index }) => {
    const words = line.length <= MAX_NOTICE_CHARS ? fold(plainText(line)) : '';
    const found = NO_RESULTS.within.exec(words);
    if (
      !found ||
      /[\d.,]$/.test(words.slice(0, found.index)) ||
      NOT_ABOUT_THE_LIST.test(words.replace(/["“„«'].*["”“»']/, ''))
    )
      return false;
    return !lineage(runAt(visible, index).element)
      .slice(0, 6)
      .some(
        (box) =>
          /^(?:nav|header|aside|option)$/.test(box.tagName) ||
          (box.endRun - box.firstRun < 40 &&
            NOT_ABOUT_THE_LIST.test(namesOf(box).replace(/search-\S*header|results?-header/g, ''))),
      );
  });
}

const keyOf = ({ url, title }: Item) => url?.replace(/#.*/, '') ?? title;

/** The visible page wins; its data fills the gaps, and adds what a script would have shown. */
function merged(shown: Item[], declared: Item[]): Item[] {
  const twinOf = (item: Item, others: Item[]) =>
    others.find((other) => keyOf(other) === keyOf(item)) ?? others.find(({ title }) => title === item.title);
  const filled = shown.map((item) => {
    const twin = twinOf(item, declared);
    return twin
      ? {
          ...item,
          image: item.image ?? twin.image,
          url: item.url ?? twin.url,
          gtin: twin.gtin,
          sku: twin.sku,
          parts: [...item.parts, ...twin.parts],
        }
      : item;
  });
  const known = shown.filter((item) => twinOf(item, declared)).length;
  const isSameList = 2 * known > shown.length || shown.length <= 1;
  if (!isSameList || declared.length < 1.5 * shown.length) return filled;
  return declared.map((item) => twinOf(item, filled) ?? item);
}

/** `revealed` surveys the page again, as if its hidden tiles were shown. */
function listingOf(scene: Scene, revealed: () => Scene): FullListing {
  const shown = shownItems(scene);
  if (saysNothingFound(scene, shown.position)) return { items: [], next: null };
  // Many pages hide their list until a script has run. Beside a list that is shown, a hidden one must be far longer.
  const fewest = shown.items.length === 0 ? MIN_HIDDEN_ITEMS : Math.max(12, 4 * shown.items.length);
  const hidden = shown.items.length < MAX_TEASERS ? shownItems(revealed()).items : [];
  const listed = hidden.length >= fewest ? hidden : shown.items;
  const all = merged(listed, declaredItems(scene, listed.length <= 1));
  const items = [...new Map(all.toReversed().map((item) => [keyOf(item), item])).values()];
  const first = new Set(items);
  const distinct = all.filter((item) => first.has(item));
  return { items: distinct, next: distinct.length > 0 ? nextOf(scene.page) : null };
}

/** A page past a limit lists nothing. */
export function readListing(
  page: Uint8Array | string,
  options: PageOptions,
  tuning: Tuning = {},
): FullListing {
  try {
    return listingOf(surveyPage(page, options, tuning), () =>
      surveyPage(page, options, { ...tuning, revealsTiles: true }),
    );
  } catch (error) {
    if (error instanceof PageLimitError) return { items: [], next: null };
    throw error;
  }
}

/** Reads the main list of products from a category or search page. It sends no request, and no page makes it throw. */
export function extractListing(page: Uint8Array | string, options: PageOptions = {}): Listing {
  const { items, next } = readListing(page, options);
  return {
    items: items.map(({ title, price, currency, url, image }) => ({ title, price, currency, url, image })),
    // A page that takes a POST has no address.
    next: next?.body === null ? next.url : null,
  };
}
