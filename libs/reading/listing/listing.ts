import type { PageOptions, Tuning } from '#reading/model';
import { type Scene, surveyPage } from '#reading/offer';
import { PageLimitError } from '#reading/page';
import { declaredItems } from './declared.js';
import type { Item, ListedProduct } from './item.js';
import { nextOf } from './next.js';
import { isProductPage, saysNothingFound } from './no-list.js';
import type { SearchRequest } from './search/request.js';
import { shownItems } from './shown.js';

const MAX_TEASERS = 8;
const MIN_HIDDEN = { alone: 3, besideTeasers: 12, timesTeasers: 4 };
/** The data's list replaces the one shown if it is so many times as long. */
const MIN_DECLARED_FACTOR = 1.5;

export interface Listing {
  items: ListedProduct[];
  next: string | null;
}

export interface FullListing {
  items: Item[];
  next: SearchRequest | null;
}

const keyOf = ({ url, title }: Item) => url?.replace(/#.*/, '') ?? title;
const firstBy = (key: (item: Item) => string | null, items: Item[]) =>
  new Map(items.toReversed().map((item) => [key(item), item]));

/** Returns the same product among `items`: by its address, or else by its name. */
function twinFinder(items: Item[]) {
  const [byKey, byTitle] = [firstBy(keyOf, items), firstBy(({ title }) => title, items)];
  return (item: Item) => byKey.get(keyOf(item)) ?? byTitle.get(item.title);
}

/** The visible page wins; its data fills the gaps, and adds what a script would have shown. */
function merged(shown: Item[], declared: Item[]): Item[] {
  const declaredTwinOf = twinFinder(declared);
  const hasPrices = shown.some(({ price }) => price);
  const filled = shown.map((item): Item => {
    const twin = declaredTwinOf(item);
    if (!twin) return item;
    const { price, currency } = hasPrices ? item : twin;
    const [image, url] = [item.image ?? twin.image, item.url ?? twin.url];
    return { ...twin, title: item.title, price, currency, image, url, parts: [...item.parts, ...twin.parts] };
  });
  const isSameList = 2 * shown.filter(declaredTwinOf).length > shown.length || shown.length <= 1;
  if (!isSameList || declared.length < MIN_DECLARED_FACTOR * shown.length) return filled;
  const shownTwinOf = twinFinder(filled);
  return declared.map((item) => shownTwinOf(item) ?? item);
}

/** Many pages hide their list until a script has run. Beside a list that is shown, a hidden one must be far longer. */
function shownOrHidden(shown: Item[], revealed: () => Scene): Item[] {
  if (shown.length > MAX_TEASERS) return shown;
  const { alone, besideTeasers, timesTeasers } = MIN_HIDDEN;
  const fewest = shown.length === 0 ? alone : Math.max(besideTeasers, timesTeasers * shown.length);
  const hidden = shownItems(revealed()).items;
  return hidden.length >= fewest ? hidden : shown;
}

/** `revealed` surveys the page again, as if its hidden tiles were shown. */
function listingOf(scene: Scene, revealed: () => Scene): FullListing {
  const shown = shownItems(scene);
  if (saysNothingFound(scene, shown) || isProductPage(scene, shown)) return { items: [], next: null };
  const listed = shownOrHidden(shown.items, revealed);
  const needsState = listed.length <= MAX_TEASERS || !listed.some(({ price }) => price);
  const all = merged(listed, declaredItems(scene, needsState));
  const firsts = firstBy(keyOf, all);
  const items = [...new Set(all)].filter((item) => firsts.get(keyOf(item)) === item);
  return { items, next: items.length > 0 ? nextOf(scene.page) : null };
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
