import {
  contains,
  type Element,
  endOf,
  fold,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  type Page,
  plainText,
  shownText,
  startOf,
} from '#extract';
import { findMoney } from '#money';
import { TILE_ACTION } from '../vocabulary.js';
import { type Item, MAX_TITLE_CHARS, type Part } from './item.js';
import { productLinkOf, resolverOf, withoutHash } from './links.js';

const TITLE_NAME = namePattern('title|name|product-?name|description|bezeichnung|nom|nombre|titre|titulo');
const NOT_TITLE_NAME = namePattern(
  'brand|vendor|manufacturer|category|sub-?title|badge|label|price|colou?r|swatch|rating|review|seller',
);
const NOT_A_PICTURE = /logo|icon|badge|sprite|placeholder|spacer|blank|loading|rating|star|\.svg/i;
const MAX_PARTS = 40;

/** One product's stretch of the page: a tile, or neighbours such as two rows of a table. */
export type Stretch = [Element, ...Element[]];

export function createRecordReader(page: Page) {
  const { visible, elements } = page;
  const linkOf = productLinkOf(page);
  const resolve = resolverOf(page);
  const insideOf = (stretch: Stretch) =>
    elements.slice(stretch[0].index, (stretch.at(-1) as Element).lastIndex + 1);

  /** What the markup, a term or a column's heading calls an element. */
  function calledOf(element: Element): string {
    const term = element.prev as Element | null;
    const label =
      element.tagName === 'dd' && term?.tagName === 'dt' ? shownText(visible, term) : columnOf(element);
    return `${namesOf(element)} ${fold(label)} `;
  }

  const isName = (text: string | undefined): text is string =>
    !!text &&
    /\p{L}/u.test(text) &&
    !TILE_ACTION.whole.test(fold(text)) &&
    !findMoney(text.slice(0, 80)).some(({ start, end }) => end - start > text.length / 3);

  /** The page that the picture, the heading and most links lead to. */
  function mainLink(inside: Element[]): URL | null {
    const votes = new Map<string | null, { url: URL; weight: number }>();
    const wrapping = lineage(inside[0] as Element).slice(1, 3);
    for (const element of [...inside, ...wrapping]) {
      const url = linkOf(element);
      if (!url) continue;
      const own = elements.slice(element.index, element.lastIndex + 1);
      const near = [...own, ...lineage(element).slice(1, 3)];
      const names = near.slice(-2).concat(element).map(namesOf).join('');
      const weight =
        (NOT_TITLE_NAME.test(namesOf(element)) ? 0.2 : 1) +
        Number(own.some(({ tagName }) => tagName === 'img')) +
        2 * Number(near.some(({ tagName }) => /^h[2-6]$/.test(tagName)) || TITLE_NAME.test(names)) +
        Math.min(lengthOf(visible, element), 60) / 30;
      const known = votes.get(withoutHash(url));
      votes.set(withoutHash(url), { url: known?.url ?? url, weight: weight + (known?.weight ?? 0) });
    }
    return [...votes.values()].sort((first, second) => second.weight - first.weight)[0]?.url ?? null;
  }

  function titleOf(inside: Element[], url: URL | null): string | null {
    const links = inside.filter((one) => url && withoutHash(linkOf(one)) === withoutHash(url));
    const isLinked = (one: Element) => links.some((link) => contains(link, one) || contains(one, link));
    const echo = fold([url?.pathname, ...inside.map(({ attribs }) => attribs.alt)].join(' '));
    const isEchoed = (one: Element) => {
      const words = fold(shownText(visible, one)).match(/[\p{L}\p{N}]+/gu) ?? [];
      return words.length > 1 && 2 * words.filter((word) => echo.includes(word)).length > words.length;
    };
    const pointsOf = (one: Element) =>
      3 * Number(/^h[2-6]$/.test(one.tagName)) +
      3 * Number(TITLE_NAME.test(calledOf(one))) +
      2 * Number(isEchoed(one)) -
      4 * Number(one.tagName === 'dt' || one.tagName === 'label') +
      2 * Number(isLinked(one)) +
      Number(links.includes(one)) -
      4 * Number(NOT_TITLE_NAME.test(calledOf(one))) -
      2 * Number(/desc/.test(namesOf(one)));
    const lines = (one: Element) =>
      visible.text.slice(startOf(visible, one), endOf(visible, one)).trim().split('\n').length;
    const named = inside
      .filter(
        (one) => lengthOf(visible, one) <= MAX_TITLE_CHARS && lines(one) <= 2 && one.tagName !== 'button',
      )
      .map((one) => ({ text: shownText(visible, one), points: pointsOf(one) - 2 * (lines(one) - 1) }))
      .filter(({ text }) => isName(text) && findMoney(text).length === 0)
      .sort((first, second) => second.points - first.points || second.text.length - first.text.length);
    const labels = [...links, ...inside.filter(({ tagName }) => tagName === 'img')]
      .map(({ attribs }) => plainText(attribs.title ?? attribs['aria-label'] ?? attribs.alt ?? ''))
      .filter(isName);
    const best = named[0] && (named[0].points > 0 || labels.length === 0) ? named[0].text : labels[0];
    // A name that is cut short is often whole in an attribute.
    const stem = best && /(?:\.\.\.|…)$/.test(best) && best.replace(/\s*(?:\.\.\.|…)$/, '');
    return (
      ((stem && labels.find((label) => label.startsWith(stem))) || best)?.slice(0, MAX_TITLE_CHARS) ?? null
    );
  }

  function imageOf(inside: Element[]): string | null {
    const written = inside
      .filter(({ tagName }) => tagName === 'img' || tagName === 'source')
      .flatMap(({ attribs }) =>
        ['data-src', 'data-original', 'data-lazy-src', 'src', 'data-srcset', 'srcset'].map(
          (name) => attribs[name]?.trim().split(/\s/)[0],
        ),
      );
    return (
      written.map(resolve).find((url) => url && !NOT_A_PICTURE.test(url.pathname.split('/').at(-1) ?? ''))
        ?.href ?? null
    );
  }

  function columnOf(element: Element): string {
    const cell = element.tagName === 'td' ? element : undefined;
    const table = cell && lineage(cell).find(({ tagName }) => tagName === 'table');
    const head =
      table && elements.slice(table.index, table.index + 5).find(({ tagName }) => tagName === 'tr');
    const heading =
      cell?.parent && head !== cell.parent && head?.children[cell.parent.children.indexOf(cell)];
    return heading && heading.tagName === 'th' ? shownText(visible, heading) : '';
  }

  function partsOf(stretch: Stretch): Part[] {
    return page.runs
      .slice(stretch[0].firstRun, (stretch.at(-1) as Element).endRun)
      .filter(({ element }) => !element.hidden)
      .slice(0, MAX_PARTS)
      .map(({ element, text }) => ({
        name: lineage(element, (box) => box === element || box.endRun - box.firstRun === 1)
          .map(calledOf)
          .join(''),
        text: text.slice(0, MAX_TITLE_CHARS),
      }));
  }

  return {
    linkOf: (stretch: Stretch) => mainLink(insideOf(stretch)),
    hasPicture: (stretch: Stretch) =>
      insideOf(stretch).some(({ tagName }) => tagName === 'img' || tagName === 'picture'),
    read(stretch: Stretch): Omit<Item, 'price' | 'currency'> {
      const inside = insideOf(stretch);
      const url = mainLink(inside);
      return {
        title: titleOf(inside, url),
        url: url?.href ?? null,
        image: imageOf(inside),
        gtin: null,
        sku: null,
        parts: partsOf(stretch),
      };
    },
  };
}
