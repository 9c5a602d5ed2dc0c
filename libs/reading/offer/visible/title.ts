import { ALIKE, type Element, endOf, isOwnUrl, lengthOf, likeness, lineage, namePattern, namesOf, type Page, shownText, startOf, tagged, elementsStartingIn } from '#reading/page';

/** The element that names the page's subject. */
export interface Title {
  element: Element;
  text: string;
  start: number;
  end: number;
}

const TITLE_NAME = namePattern(
  '(?:product|item|goods|prod|pdp|article|produkt)s?-(?:title|name|heading|naam|nome)',
);
const CHROME_NAME = namePattern(
  'logo',
  'bread-?crumbs?',
  'site-title',
  'cookies?',
  'modal',
  'mini-cart',
  'sticky',
  'drawer',
);
const TAG_WEIGHTS = new Map([
  ['h1', 0.6],
  ['h2', 0.2],
  ['h3', 0.1],
]);
const MAX_TITLE_CHARS = 300;
// A page with more uses `h1` for its menus.
const MAX_MAIN_HEADINGS = 5;
const MAX_CONTENDERS = 400;

/** Finds the title among headings and other short texts, by their likeness to the names that the page gives itself. */
export function findTitle(page: Page, declaredNames: string[]): Title | null {
  const names = ownNames(page, declaredNames);
  const mainHeadings = tagged(page, 'h1');
  let best = bestOf(page, mainHeadings, names);
  if (best && best.alike >= ALIKE) return best.title;
  const headings = page.elements.filter(
    (element) => isShort(page, element) && mayBeHeading(element));
  const openings = names.map((name) => name.slice(0, 6));
  const texts = page.visible.runs
    .filter(({ text }) => openings.includes(text.slice(0, 6)))
    .map(({ element }) => element);
  best = bestOf(page, [...mainHeadings, ...texts, ...headings], names);
  const isOneOfMany =
    best &&
    best.alike < ALIKE &&
    mainHeadings.filter((one) => lengthOf(page.visible, one) > 0).length > MAX_MAIN_HEADINGS;
  return isOneOfMany ? null : (best?.title ?? null);
}

function isShort({ visible }: Page, element: Element): boolean {
  return lengthOf(visible, element) > 0 && lengthOf(visible, element) <= MAX_TITLE_CHARS;
}

function mayBeHeading({ tagName, attribs }: Element): boolean {
  return (
    TAG_WEIGHTS.has(tagName) || attribs.itemprop === 'name' || /name|title/i.test(attribs.class ?? attribs.id ?? '')
  );
}

function ownNames(page: Page, declaredNames: string[]): string[] {
  const site = page.meta.get('og:site_name');
  const titles = [page.meta.get('og:title'), page.documentTitle].flatMap((title) => {
    const parts = (title ?? '').slice(0, MAX_TITLE_CHARS).split(/\s[-–—:·•»]+\s|[|｜]/);
    const longest = parts.reduce((most, part) => (part.length > most.length ? part : most));
    return [title ?? '', parts[0] ?? '', longest].map((part) => part.trim());
  });
  return [...new Set([...declaredNames.slice(0, 2), ...titles])].filter((name) => name && name !== site);
}

function bestOf(page: Page, elements: readonly Element[], names: string[]) {
  const { visible } = page;
  let best: { title: Title; alike: number; weight: number } | null = null;
  const short = elements.filter((element) => isShort(page, element));
  for (const element of short.slice(0, MAX_CONTENDERS)) {
    const text = shownText(visible, element);
    const alike = Math.max(0, ...names.map((name) => likeness(text, name)));
    const isNamedTitle = TITLE_NAME.test(namesOf(element));
    if (
      element.tagName !== 'h1' &&
      alike < ALIKE &&
      (names.length > 0 || !(isNamedTitle || element.tagName === 'h2'))
    )
      continue;
    const weight =
      alike +
      (TAG_WEIGHTS.get(element.tagName) ?? 0) +
      (isNamedTitle ? 0.15 : 0) -
      chromePenalty(page, element);
    if (weight > (best?.weight ?? 0)) {
      best = {
        title: { element, text, start: startOf(visible, element), end: endOf(visible, element) },
        alike,
        weight,
      };
    }
  }
  return best;
}

/** The shop's logo, a breadcrumb or a link repeats a name without being the title. */
function chromePenalty(page: Page, element: Element): number {
  const around = [...element.children.slice(0, 1), ...lineage(element).slice(0, 4)];
  const isChrome = around.some(
    (near) =>
      near.tagName === 'nav' ||
      (near.tagName === 'a' && !isOwnUrl(page, near.attribs.href ?? '')) ||
      (near.tagName !== 'body' && near.endRun - near.firstRun < 20 && CHROME_NAME.test(namesOf(near))),
  );
  return isChrome ? 0.7 : 0;
}

// A product's price and button nearly always follow its title, so the way back counts several times.
const BACKWARD_FACTOR = 3;

/** How far, in characters of visible text, a place is from the title, or without one from the top. */
export function distanceTo(title: Title | null, position: number): number {
  if (!title) return position;
  return position < title.start
    ? (title.start - position) * BACKWARD_FACTOR
    : Math.max(0, position - title.end);
}

/** The elements that start no further than `reach` from the title, in document order. */
export function elementsNear({ visible, elements }: Page, title: Title | null, reach: number): Element[] {
  const start = (title?.start ?? 0) - reach / BACKWARD_FACTOR;
  return elementsStartingIn(visible, elements, start, (title?.end ?? 0) + reach);
}
