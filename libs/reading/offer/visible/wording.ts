import { currenciesOf } from '#base/money';
import { fold } from '#base/text';
import {
  commonAncestor,
  contains,
  type Element,
  type Layout,
  lastAtOrBefore,
  lengthOf,
  lineage,
  plainText,
  runAt,
  shownText,
} from '#reading/page';
import type { Amount } from './amounts.js';
import type { Title } from './title.js';

/** The words that belong to an amount, folded. */
export interface Wording {
  /** Before it on its line, or else a caption on the line above. */
  before: string;
  /** After it on its line, or else a caption on the line below. */
  after: string;
  /** All that follows up to the next amount or line, whoever it belongs to. */
  next: string;
  /** A minus stands before it, and is no dash after a name or in a range. */
  isNegative: boolean;
  /** How many characters stand with it on its line. */
  lineChars: number;
  /** It is the amount before it again, in another currency. */
  convertsPrevious: boolean;
}

// In characters of visible text, tuned on the corpus.
const MAX_CONTEXT_CHARS = 80;
const MAX_CAPTION_CHARS = 45;
// A caption on another line belongs to an amount only if the two are alone in a box this small.
const MAX_CAPTIONED_BOX_CHARS = 80;
const MAX_COLUMNS = 8;
const MAX_JOINT_CHARS = 6;
// After a long word or after several, a full stop is no abbreviation's.
const SENTENCE_END = /(?<=\p{L}{7}|(?:\S+\s){3}\S+)\.\s(?=\p{Lu})/u;

/** An amount and its conversion share the words before the one and after the other. */
export function wordingOf(layout: Layout, amounts: Amount[], at: number, title: Title | null): Wording {
  const own = ownWordingOf(layout, amounts, at, title);
  const step = [-1, 1].find((one) =>
    isConversion(layout, amounts[Math.min(at, at + one)], amounts[Math.max(at, at + one)]),
  );
  if (!step) return own;
  const other = ownWordingOf(layout, amounts, at + step, title);
  const [{ before }, { after, next }] = step < 0 ? [other, own] : [own, other];
  return { ...own, before, after, next, lineChars: before.length + after.length, convertsPrevious: step < 0 };
}

function ownWordingOf(layout: Layout, amounts: Amount[], at: number, title: Title | null): Wording {
  const { text } = layout;
  const own = amounts[at] as Amount;
  const [previous, next] = [amounts[at - 1], amounts[at + 1]];
  const lineStart = lineStartBefore(text, own.start);
  const lineEnd = lineEndAfter(text, own.end);
  const sharesWithPrevious = previous && previous.end >= lineStart;
  const sharesWithNext = next && next.start <= lineEnd;
  const afterTitle = title && title.end <= own.start ? title.end : 0;
  const from = sharesWithPrevious ? divide(layout, previous, own) : Math.max(lineStart, afterTitle);
  const to = sharesWithNext ? divide(layout, own, next) : lineEnd;
  const words = (start: number, end: number) => fold(plainText(text.slice(start, end)));
  const before = words(from, own.start);
  const after = words(own.end, to);
  const element = runAt(layout, own.start).element;

  const caption = (start: number, end: number, isAbove: boolean) => {
    const isFree = start >= (previous?.end ?? 0) && end <= (next?.start ?? text.length);
    if (!isFree || end <= start || end - start > MAX_CAPTION_CHARS) return '';
    const label = runAt(layout, start).element;
    if (title && contains(title.element, label)) return '';
    const box = commonAncestor(element, label);
    const isOption = (one: Element) => one.tagName === 'label' && !contains(one, box);
    if (lineage(element).some(isOption) && lineage(label).some(isOption)) return '';
    const isLabel = isAbove && (/[:：]\s*$/.test(text.slice(start, end)) || isTermFor(label, box));
    const isHeading =
      isAbove &&
      /^h[2-6]$/.test(label.tagName) &&
      label.firstRun === box.firstRun &&
      !(title && contains(box, title.element));
    return isLabel ||
      ((isHeading || lengthOf(layout, box) <= MAX_CAPTIONED_BOX_CHARS) && holdsOnly(layout, box, amounts, at))
      ? words(start, end)
      : '';
  };
  return {
    before:
      before ||
      labelInOtherRow(layout, amounts, at) ||
      (sharesWithPrevious ? '' : caption(lineStartBefore(text, lineStart - 1), lineStart - 1, true)),
    after: after || (sharesWithNext ? '' : caption(lineEnd + 1, lineEndAfter(text, lineEnd + 1), false)),
    next: words(own.end, sharesWithNext ? next.start : lineEnd),
    isNegative: /(?:^|[\n(:│] ?)[-−–] ?$|\s[-−]$/.test(text.slice(Math.max(0, own.start - 4), own.start)),
    lineChars: before.length + after.length,
    convertsPrevious: false,
  };
}

function lineStartBefore(text: string, offset: number): number {
  const from = Math.max(0, offset - MAX_CONTEXT_CHARS);
  return from + text.slice(from, Math.max(0, offset)).lastIndexOf('\n') + 1;
}

function lineEndAfter(text: string, offset: number): number {
  const rest = text.slice(offset, offset + MAX_CONTEXT_CHARS);
  return offset + (rest.includes('\n') ? rest.indexOf('\n') : rest.length);
}

const isLabel = (layout: Layout, box: Element) =>
  box.tagName === 'th' ||
  (lengthOf(layout, box) <= MAX_CAPTION_CHARS &&
    !/^(?:h1|a|button|option|label)$/.test(box.tagName) &&
    !/\p{Nd}/u.test(shownText(layout, box).replace(/[\d.,]+ ?%/g, '')));

/** Where a row of values lies over or under a row of as many labels, as in a table, the label of this one. */
function labelInOtherRow(layout: Layout, amounts: Amount[], at: number): string {
  const filled = (row: Element | null | undefined) =>
    row && row.children.length <= MAX_COLUMNS ? row.children.filter((one) => lengthOf(layout, one) > 0) : [];
  const cell = lineage(runAt(layout, (amounts[at] as Amount).start).element)
    .slice(0, 4)
    .find((box) => box.tagName === 'td' || (box.parent && !holdsOnly(layout, box.parent, amounts, at)));
  const row = cell?.parent;
  if (!cell || !row || !holdsOnly(layout, cell, amounts, at)) return '';
  const all = filled(row);
  // A grid may hold both rows, one after the other.
  const half = all.length / 2;
  const isGrid =
    half >= 2 &&
    all.indexOf(cell) >= half &&
    all.every((one, column) => isLabel(layout, one) === column < half);
  const cells = isGrid ? all.slice(half) : all;
  const isTable = cell.tagName === 'td';
  if (isTable ? row.next || cells[0]?.tagName !== 'td' : cells.length < 2) return '';
  const above = (row.prev ??
    (isTable ? (row.parent?.prev as Element | null)?.children[0] : null)) as Element | null;
  const labels = (isGrid ? [all.slice(0, half)] : [above, row.next as Element | null].map(filled)).find(
    (others) => others.length === cells.length && others.every((other) => isLabel(layout, other)),
  );
  const label = labels?.[cells.indexOf(cell)];
  return label ? fold(shownText(layout, label).slice(0, MAX_CAPTION_CHARS)) : '';
}

/** Whether the second amount is the first again, in another currency: "25,51 € / 49,90 лв.". */
function isConversion({ text }: Layout, first: Amount | undefined, second: Amount | undefined): boolean {
  return (
    !!first?.clue &&
    !!second?.clue &&
    first.clue !== second.clue &&
    (first.currency === null || first.currency !== second.currency) &&
    second.start - first.end <= MAX_JOINT_CHARS &&
    /^[\s\u2502/|(=≈~·•.]*$/.test(text.slice(first.end, second.start)) &&
    !currenciesOf(first.clue).some((code) => currenciesOf(second.clue ?? '').includes(code))
  );
}

function isTermFor(label: Element, box: Element): boolean {
  return (
    box.tagName === 'tr' ||
    [label, label.parent].some((near) => near?.tagName === 'dt' && near.parent === box)
  );
}

/** Whether no other amount stands in `box`. */
export function holdsOnly(layout: Layout, box: Element, amounts: Amount[], at: number): boolean {
  const own = amounts[at] as Amount;
  return [-1, 1].every((step) => {
    // A price is often written twice, once for the eye and once for screen readers.
    const isRepeat = Number(amounts[at + step]?.amount) === Number(own.amount);
    const other = amounts[at + (isRepeat ? 2 * step : step)];
    return !other || !contains(box, runAt(layout, other.start).element);
  });
}

/** Where the words between two amounts on a line stop belonging to the first. */
function divide(layout: Layout, first: Amount, second: Amount): number {
  const { text, starts, runs } = layout;
  const [firstRun, lastRun] = [lastAtOrBefore(starts, first.end - 1), lastAtOrBefore(starts, second.start)];
  const gaps = runs.slice(firstRun + 1, lastRun + 1).map(({ gapDepth }) => gapDepth);
  const weakest = Math.min(...gaps);
  const offsetOf = (gap: number) => starts[firstRun + 1 + gap] as number;
  const from = gaps.length > 0 ? offsetOf(gaps.indexOf(weakest)) : first.end;
  const to = gaps.length > 0 ? offsetOf(gaps.lastIndexOf(weakest)) : second.start;
  const standsAlone = runs[firstRun]?.element.depth === weakest || runs[lastRun]?.element.depth === weakest;
  if (gaps.length > 0 && from === to && !standsAlone) return from;

  const [start, end] = standsAlone || gaps.length === 0 ? [first.end, second.start] : [from, to];
  const between = text.slice(start, end);
  const pause =
    /[,;|•·、)）]|\s[-–—/]\s|\s(?:or|oder|ou|o|of|eller|lub|или)\s|[(（+]/.exec(between) ??
    SENTENCE_END.exec(between);
  if (pause) return start + pause.index + (/[)）]/.test(pause[0]) ? 1 : 0);
  const hasWords = (from: number, to: number) => /\p{L}/u.test(text.slice(from, to));
  const labelsTrail =
    !/[:：]\s*\u2502?\s*$/.test(between) &&
    !hasWords(lineStartBefore(text, first.start), first.start) &&
    hasWords(second.end, lineEndAfter(text, second.end));
  return labelsTrail ? end : start;
}
