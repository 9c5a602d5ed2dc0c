import { findMoney } from '#base/money';
import { fold } from '#base/text';
import {
  contains,
  type Element,
  endOf,
  lengthOf,
  namePattern,
  namesOf,
  type Page,
  plainText,
  shownText,
  startOf,
} from '#reading/page';
import { MAX_TITLE_CHARS } from './item.js';
import { calledOf } from './parts.js';
import { TILE_ACTION } from './vocabulary.js';

export const TITLE_NAME = namePattern(
  'title|name|product-?name|description|bezeichnung|nom|nombre|titre|titulo',
);
export const NOT_TITLE_NAME = namePattern(
  'brand|vendor|manufacturer|category|sub-?title|badge|label|price|colou?r|swatch|rating|review|seller',
);
const TRIMMINGS =
  /^(?:new listing|neues angebot)\s*|\s*\(?opens in (?:a )?new (?:window|tab)(?: or tab)?\)?$/gi;
const ELLIPSIS = /(?:\.\.\.|…)$/;
// Tuned on the corpus's listings.
const MAX_LINES = 2;
const MAX_MONEY_SHARE = 1 / 3;
const MAX_ECHO_CHARS = 2000;
const MAX_LINKS = 20;

interface Candidate {
  element: Element;
  text: string;
  called: string;
  lines: number;
  isLink: boolean;
  isLinked: boolean;
  /** Most of its words are also in the address or a picture's text. */
  isEchoed: boolean;
  hasMoney: boolean;
}

export const isHeading = ({ tagName }: Element) => /^h[2-6]$/.test(tagName);

/** What speaks for and against an element's being the product's name. */
const SIGNS: [points: number, holds: (candidate: Candidate) => boolean][] = [
  [3, ({ element }) => isHeading(element)],
  [3, ({ called }) => TITLE_NAME.test(called)],
  [2, ({ isEchoed }) => isEchoed],
  [2, ({ isLinked }) => isLinked],
  [1, ({ isLink }) => isLink],
  [-2, ({ lines }) => lines > 1],
  [-2, ({ element }) => /desc/.test(namesOf(element))],
  [-3, ({ hasMoney }) => hasMoney],
  [-4, ({ element }) => element.tagName === 'dt' || element.tagName === 'label'],
  [-4, ({ called }) => NOT_TITLE_NAME.test(called)],
];
const pointsOf = (candidate: Candidate) =>
  SIGNS.reduce((sum, [points, holds]) => sum + (holds(candidate) ? points : 0), 0);

const isName = (text: string) =>
  /\p{L}/u.test(text) &&
  !TILE_ACTION.whole.test(fold(text)) &&
  !findMoney(text).some(({ start, end }) => end - start > MAX_MONEY_SHARE * text.length);

function candidatesOf(page: Page, inside: Element[], links: Element[], url: URL | null): Candidate[] {
  const { visible } = page;
  const echo = fold(
    [url?.pathname, ...inside.map(({ attribs }) => attribs.alt)].join(' ').slice(0, MAX_ECHO_CHARS),
  );
  return inside.flatMap((element) => {
    const length = lengthOf(visible, element);
    if (length === 0 || length > MAX_TITLE_CHARS || element.tagName === 'button') return [];
    const lines = visible.text
      .slice(startOf(visible, element), endOf(visible, element))
      .trim()
      .split('\n').length;
    const text = shownText(visible, element);
    if (lines > MAX_LINES || !isName(text)) return [];
    const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
    const isEchoed =
      words.length > 1 && 2 * words.filter((word) => echo.includes(word)).length > words.length;
    const isLinked = links.some((link) => contains(link, element) || contains(element, link));
    const hasMoney = findMoney(text).length > 0;
    // A name may mention an amount, but a box around a name and a price is no name.
    const isPlainName =
      element.endRun - element.firstRun === 1 && isLinked && (isEchoed || isHeading(element));
    if (hasMoney && !isPlainName) return [];
    const called = calledOf(page, element);
    return { element, text, called, lines, isLink: links.includes(element), isLinked, isEchoed, hasMoney };
  });
}

/** A record's name, and the element that shows it. `links` are those of its elements that lead to `url`. */
export function titleOf(
  page: Page,
  inside: Element[],
  links: Element[],
  url: URL | null,
): { text: string; element: Element | null } | null {
  const [best] = candidatesOf(page, inside, links.slice(0, MAX_LINKS), url)
    .map((candidate) => ({ ...candidate, points: pointsOf(candidate) }))
    .sort((first, second) => second.points - first.points || second.text.length - first.text.length);
  const labels = [...links, ...inside.filter(({ tagName }) => tagName === 'img')]
    .map(({ attribs }) => attribs.title ?? attribs['aria-label'] ?? attribs.alt ?? '')
    .map((label) => plainText(label).slice(0, MAX_TITLE_CHARS))
    .filter(isName);
  if (!best || (best.points <= 0 && labels[0])) return labels[0] ? { text: labels[0], element: null } : null;
  // A name that is cut short is often whole in an attribute.
  const stem = ELLIPSIS.test(best.text) && best.text.replace(ELLIPSIS, '').trim();
  const whole = (stem && labels.find((label) => label.startsWith(stem))) || best.text;
  return { text: whole.replace(TRIMMINGS, '') || whole, element: best.element };
}
