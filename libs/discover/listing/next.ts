import {
  type Element,
  fold,
  lineage,
  namePattern,
  namesOf,
  type Page,
  plainText,
  writtenText,
} from '#extract';
import { formsOf, type Request, requestOf, untouched } from '../search/form.js';
import { MORE, NEXT } from '../vocabulary.js';
import { resolverOf } from './links.js';

const PAGER_NAME = /pag(?:er|ing|inat|es\b|e-?(?:num|nav|link|list))|seite|load-?more|show-?more/;
const NEXT_NAME = namePattern('next', 'load-more', 'show-more', 'suivant', 'weiter');
const CURRENT_NAME = namePattern('current', 'active', 'selected');
const SLIDES_NAME = /carousel|slid|swiper|slick|gallery|review|blog|post-nav/;
const ARROW = /^[>›→❯⟩▶►»]$/;
const PAGE_NUMBER =
  /(?:[?&/_,;-](?:[\w[\]%]*page\w*|p|pg|pn|_pgn|seite|pagina|strona|start|offset|from|skip|cursor|after)[=/_-]?|\/)[\w-]*\d/i;
const MAX_LABEL_CHARS = 50;

/** The same page however it is spelt. */
function identityOf(url: URL): string {
  const query = [...url.searchParams]
    .filter(([name, value]) => !(/^(?:page|pg|pn|_pgn)$/i.test(name) && value === '1'))
    .sort();
  return `${url.hostname.replace(/^www\./, '')}${url.pathname.replace(/\/$/, '')}${JSON.stringify(query)}`;
}

/** The request for the list's next page. */
export function nextOf(page: Page): Request | null {
  const resolve = resolverOf(page);
  const around = (element: Element) =>
    lineage(element)
      .slice(0, 5)
      .map((box) => `${namesOf(box)} ${box.attribs['aria-label']?.toLowerCase() ?? ''}`)
      .join('');
  const isOff = (element: Element) =>
    lineage(element)
      .slice(0, 2)
      .some(
        ({ attribs }) =>
          'disabled' in attribs ||
          attribs['aria-disabled'] === 'true' ||
          /(?:^|[\s_-])disabled(?:\s|$)/.test(attribs.class ?? ''),
      );
  const labelsOf = (element: Element) =>
    [
      writtenText(page, element),
      element.attribs['aria-label'],
      element.attribs.title,
      element.attribs.value,
      element.children[0]?.attribs.alt,
    ].flatMap((label) => (label && label.length <= MAX_LABEL_CHARS ? fold(plainText(label)) : []));
  const saysNext = (element: Element) =>
    labelsOf(element).some((label) => NEXT.whole.test(label.replace(/[>›→❯»⟩]/g, '')));
  const saysMore = (element: Element) => labelsOf(element).some((label) => MORE.starting.test(label));

  const links = page.elements.flatMap((element) => {
    const { href, 'data-href': dataHref, 'data-url': dataUrl, 'data-next-url': dataNext } = element.attribs;
    const url = [href, dataHref, dataUrl, dataNext]
      .filter((one) => one && !one.startsWith('#'))
      .map(resolve)
      .find(Boolean);
    const isElsewhere =
      url &&
      page.url &&
      (identityOf(url) === identityOf(page.url) ||
        url.hostname.replace(/^www\./, '') !== page.url.hostname.replace(/^www\./, ''));
    if (!url || isElsewhere || isOff(element)) return [];
    const names = around(element);
    const inPager = PAGER_NAME.test(names);
    if (!inPager && SLIDES_NAME.test(names)) return [];
    return { element, url, inPager, isPaged: inPager || PAGE_NUMBER.test(url.pathname + url.search) };
  });
  type Link = (typeof links)[number];

  const numberOf = (element: Element) =>
    Number(/^(?:\p{L}+ )?(\d{1,4})$/u.exec(writtenText(page, element))?.[1]);
  const numbered = links.filter(({ element, isPaged }) => isPaged && numberOf(element) > 0);
  /** The number after the one that is marked as current, or that alone is no link. */
  function byNumber(): Link | undefined {
    for (const link of numbered.slice(0, 30)) {
      const box = lineage(link.element)
        .slice(1, 4)
        .find((outer) => outer.endRun - outer.firstRun > link.element.endRun - link.element.firstRun);
      const runs = box ? page.runs.slice(box.firstRun, box.endRun) : [];
      const isCurrent = (element: Element) => {
        const near = lineage(element, (outer) => outer !== box);
        const isMarked = near.some(
          (one) =>
            ('aria-current' in one.attribs && one.attribs['aria-current'] !== 'false') ||
            CURRENT_NAME.test(namesOf(one)),
        );
        return isMarked || !near.some((one) => numbered.some((other) => other.element === one));
      };
      const current = runs.find(({ text, element }) => /^\W*\d{1,4}\W*$/.test(text) && isCurrent(element));
      if (current && Number(/\d+/.exec(current.text)?.[0]) + 1 === numberOf(link.element)) return link;
    }
    return undefined;
  }

  const isRel = ({ element }: Link) => /(?:^|\s)next(?:\s|$)/i.test(element.attribs.rel ?? '');
  const isNamedNext = (element: Element) =>
    lineage(element)
      .slice(0, 2)
      .some((one) => NEXT_NAME.test(namesOf(one)) && !/prev|last/.test(namesOf(one)));
  const isArrow = (element: Element) =>
    labelsOf(element).some((label) => ARROW.test(label)) && !/last/.test(namesOf(element));
  const following = byNumber();
  const link =
    links.find((one) => isRel(one) && one.element.tagName === 'a' && one.isPaged) ??
    links.find((one) => saysNext(one.element) && one.isPaged) ??
    links.find(isRel) ??
    links.find(
      (one) => one === following || (one.isPaged && (isNamedNext(one.element) || isArrow(one.element))),
    ) ??
    links.find(
      ({ element, url }) =>
        saysMore(element) &&
        PAGE_NUMBER.test(url.pathname + url.search) &&
        url.pathname.startsWith(page.url?.pathname.replace(/\/(?:page\/\d+\/?)?$/, '') ?? ''),
    ) ??
    links.find(({ element, url }) => saysNext(element) && url.pathname === page.url?.pathname);
  if (link) return { url: link.url.href, body: null };

  for (const { form, buttons, isForbidden } of formsOf(page)) {
    const button = buttons.find((one) => !isOff(one) && (saysNext(one) || saysMore(one)));
    if (button && !isForbidden(button))
      return requestOf({ ...form, fields: form.fields.filter(({ kind }) => kind !== 'submit') }, [
        ...untouched(form.fields.filter(({ kind }) => kind !== 'submit')),
        ...(button.attribs.name
          ? [[button.attribs.name, button.attribs.value ?? ''] as [string, string]]
          : []),
      ]);
  }
  return null;
}
