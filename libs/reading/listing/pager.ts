import { fold } from '#base/text';
import {
  type Element,
  lineage,
  namePattern,
  namesOf,
  type Page,
  plainText,
  writtenText,
} from '#reading/page';
import { resolverOf } from './links.js';

const PAGER_NAME = /pag(?:er|ing|inat)|seite|load-?more|show-?more/;
const LOOSE_PAGER_NAME = /pag(?:es\b|e-?(?:num|nav|link|list))/;
const SLIDES_NAME = /carousel|slid|swiper|slick|gallery|review|blog|post-nav/;
const CURRENT_NAME = namePattern('current', 'active', 'selected');
const PAGE_PARAMETER =
  /^(?:page|paged|p|pg|pn|_pgn|seite|pagina|strona|page_?(?:no|num|number)|current_?page)$/i;
const PAGE_MARK =
  /[?&/_,;-](?:[\w[\]%]{0,30}page\w{0,10}|p|pg|pn|_pgn|seite|pagina|strona|start|offset|from|skip)[=/_-]?[\w-]{0,30}\d|[?&](?:cursor|after)=./i;
const MAX_LABEL_CHARS = 50;
const MAX_PAGER_DEPTH = 5;
const MAX_PAGER_RUNS = 200;
const MAX_NUMBERED_LINKS = 30;

/** A link that may lead to another page of the list. */
export interface Link {
  element: Element;
  url: URL;
  labels: string[];
  /** Its address names a page or an offset. */
  isMarked: boolean;
  /** Its address is, or lies under, the list's own. */
  staysInList: boolean;
  /** By its address or its place, it belongs to a pager. */
  isPaged: boolean;
  /** How many pages further on its address is, if it tells. */
  step: number | null;
}

export const isOff = (element: Element) =>
  [element, element.parent].some(
    (one) =>
      one &&
      ('disabled' in one.attribs ||
        one.attribs['aria-disabled'] === 'true' ||
        /(?:^|[\s_-])disabled(?:\s|$)/.test(one.attribs.class ?? '')),
  );

/** What a link or button says, folded. */
export function labelsOf(page: Page, element: Element): string[] {
  const { attribs, children } = element;
  return [
    writtenText(page, element),
    attribs['aria-label'],
    attribs.title,
    attribs.value,
    children[0]?.attribs.alt,
  ].flatMap((label) => (label && label.length <= MAX_LABEL_CHARS ? fold(plainText(label)) : []));
}

const hostOf = ({ hostname }: URL) => hostname.replace(/^www\./, '');
const listPathOf = ({ pathname }: URL) => pathname.replace(/(?:\/page)?[/_-]\d{1,4}\/?$|\.html?$|\/$/, '');

/** The same page however it is spelt. */
function identityOf(url: URL): string {
  const query = [...url.searchParams].filter(
    ([name, value]) => !(/^(?:page|pg|pn|_pgn)$/i.test(name) && value === '1'),
  );
  return `${hostOf(url)}${url.pathname.replace(/\/$/, '')}${JSON.stringify(query.sort())}`;
}

function stepBetween(here: URL, there: URL): number | null {
  const [name, value] =
    [...there.searchParams].find(([key, text]) => PAGE_PARAMETER.test(key) && /^\d+$/.test(text)) ?? [];
  if (!name || here.pathname !== there.pathname) return null;
  const current = here.searchParams.get(name);
  // Some shops count from 0, so where this page has no number, 1 may be the next.
  if (current === null) return Number(value) > 1 ? Number(value) - 1 : null;
  return Number(value) - Number(current);
}

function addressesOf({ tagName, attribs }: Element): string[] {
  const option =
    tagName === 'option' && /^[?/]|^https?:/.test(attribs.value ?? '') ? attribs.value : undefined;
  return [attribs.href, attribs['data-href'], attribs['data-url'], attribs['data-next-url'], option].flatMap(
    (one) => (one && !one.startsWith('#') ? one : []),
  );
}

/** The links to other pages of this shop, without those that lead back. */
export function onwardLinks(page: Page): Link[] {
  const resolve = resolverOf(page);
  const here = page.url;
  const identity = here && identityOf(here);
  return page.elements.flatMap((element) => {
    const url = addressesOf(element).map(resolve).find(Boolean);
    if (!url || isOff(element) || (here && hostOf(url) !== hostOf(here)) || identityOf(url) === identity)
      return [];
    const step = here && stepBetween(here, url);
    const names = lineage(element, ({ depth }) => depth > element.depth - MAX_PAGER_DEPTH)
      .map((box) => `${namesOf(box)} ${box.attribs['aria-label']?.toLowerCase() ?? ''}`)
      .join('');
    const staysInList = !here || url.pathname.startsWith(listPathOf(here));
    const inPager = PAGER_NAME.test(names) || (staysInList && LOOSE_PAGER_NAME.test(names));
    if ((step !== null && step <= 0) || (!inPager && SLIDES_NAME.test(names))) return [];
    const isMarked =
      PAGE_MARK.test(url.pathname + url.search) || (staysInList && /\/\d+\/?$/.test(url.pathname));
    const labels = labelsOf(page, element);
    return { element, url, labels, isMarked, staysInList, isPaged: inPager || isMarked, step };
  });
}

const numberIn = (text: string) => Number(/^\W*(?:\p{L}+ )?(\d{1,4})\W*$/u.exec(text)?.[1]);
const isMarkedCurrent = (element: Element) =>
  (element.attribs['aria-current'] ?? 'false') !== 'false' ||
  'selected' in element.attribs ||
  CURRENT_NAME.test(namesOf(element));

/** The link to the number after the one that is marked as current, or that alone is no link. */
export function followingNumber(page: Page, links: Link[]): Link | undefined {
  const numberOf = ({ element }: Link) => numberIn(writtenText(page, element));
  const numbered = links.filter((link) => link.isPaged && numberOf(link) > 0).slice(0, MAX_NUMBERED_LINKS);
  return numbered.find((link) => {
    // The "4" of "4 columns" is not in its address as a page.
    if (link.url.search && !link.isMarked && /col|limit|size|view|show/i.test(link.url.search)) return false;
    const { firstRun, endRun } = link.element;
    const box = lineage(link.element)
      .slice(1, MAX_PAGER_DEPTH - 1)
      .find((outer) => outer.endRun - outer.firstRun > endRun - firstRun);
    const runs = box ? page.runs.slice(Math.max(box.firstRun, firstRun - MAX_PAGER_RUNS), firstRun) : [];
    return runs.some(({ text, element }) => {
      if (numberIn(text) + 1 !== numberOf(link)) return false;
      const near = lineage(element, (outer) => outer !== box);
      return near.some(isMarkedCurrent) || !numbered.some((other) => near.includes(other.element));
    });
  });
}
