import { currenciesOf } from '#base/money';
import { commonAncestor, type Element, lineage, namePattern, namesOf } from './element.js';
import type { Run } from './tree.js';

/** Text as a reader sees it: one line for each block, and a price that is split over elements in one piece. */
export interface Layout {
  text: string;
  runs: Run[];
  /** Where each of `runs` starts in `text`. */
  starts: number[];
  /** For each run of the tree, and one more, where the text from that run on starts. */
  offsets: number[];
}

/** Stands between neighbours that must not be read as one amount, as in `<s>199</s> <b>149 €</b>`. */
export const CUT = '\u2502';

const DIGIT = /\p{Nd}/u;
const WHOLE_PART = /(?:^|[^\p{Nd}.,])\p{Nd}{1,3}(?:[.,'’\s]?\p{Nd}{3})*[.,]?$/u;
const CENTS = /^\p{Nd}{2}(?:\s?[^\p{Nd}\s%]{1,4})?$/u;
const MARKED_CENTS = /^[.,]\s?(?:\p{Nd}{1,3}|[-–—]{1,2})(?:\s?[^\p{Nd}\s%]{1,4})?$/u;
const CENTS_NAME = namePattern(
  'cents?|centavos|centimes|decimals?|dec|fraction(?:al)?|minor|pence|pennies|penny|sup',
);
const PRICE_NAME = /price|preis|prix|prijs|prec[io]|prezzo|cena|pris|amount|money/;
// A part of a price is at most a grouped number with a sign.
const MAX_PART_CHARS = 16;
const MAX_PRICE_RUNS = 6;
// Deeper than any element.
const UNPARTED = 1e9;

export function layOut(allRuns: Run[], includes: (run: Run) => boolean): Layout {
  const runs: Run[] = [];
  // The widest of the gaps since the last run that was included.
  let gap: Run['gap'] = 'none';
  let gapDepth = UNPARTED;
  for (const run of allRuns) {
    if (gap !== 'line' && run.gap !== 'none') gap = run.gap;
    gapDepth = Math.min(gapDepth, run.gapDepth);
    if (!includes(run)) continue;
    runs.push(gap === run.gap && gapDepth === run.gapDepth ? run : { ...run, gap, gapDepth });
    gap = 'none';
    gapDepth = UNPARTED;
  }

  const joints = chooseJoints(runs);
  const starts: number[] = [];
  let text = '';
  runs.forEach((run, at) => {
    text += joints[at];
    starts.push(text.length);
    text += run.text;
  });

  let next = 0;
  const offsets = allRuns.map((run) => {
    const offset = starts[next] ?? text.length;
    if (runs[next]?.sourceStart === run.sourceStart) next++;
    return offset;
  });
  offsets.push(text.length);
  return { text, runs, starts, offsets };
}

/** What goes before each run: nothing, a space, a new line, a decimal mark, or a cut. */
function chooseJoints(runs: Run[]): string[] {
  const joints: string[] = runs.map(({ gap }) => (gap === 'line' ? '\n' : gap === 'space' ? ' ' : ''));
  const hasDigit = runs.map(({ text }) => DIGIT.test(text));
  let lastNumber = -1;
  runs.forEach((run, at) => {
    const previous = runs[at - 1];
    const joint = !previous ? '' : hasDigit[at] || hasDigit[at - 1] ? priceJoint(previous, run, runs[at - 2]) : null;
    if (joint !== null) joints[at] = joint;
    else if (joints[at] === '' && /[a-z]$/i.test(previous?.text.slice(-1) ?? '') && run.text.length > 1)
      joints[at] = ' ';
    if (joints[at] === '\n') lastNumber = -1;
    if (!hasDigit[at]) return;
    const continues = joint !== null && lastNumber >= 0 && !isSign(previous);
    if (lastNumber >= 0 && !continues && !isCentsAfterMark(runs, lastNumber, at)) {
      const cut = weakestGap(runs, lastNumber, at);
      if (cut !== null) joints[cut] = ` ${CUT} `;
    }
    lastNumber = at;
  });
  return joints;
}

function isSign(run: Run | undefined): boolean {
  return !!run && run.text.length <= 5 && !DIGIT.test(run.text) && currenciesOf(run.text).length > 0;
}

/** The joint between two parts of one price, or null if the runs are not that. */
function priceJoint(left: Run, right: Run, beforeLeft: Run | undefined): string | null {
  if (right.text.length > MAX_PART_CHARS) return null;
  const tail = left.text.slice(-MAX_PART_CHARS);
  const isPart = DIGIT.test(tail) || DIGIT.test(right.text);
  if (!isPart || left.element.struck !== right.element.struck) return null;
  const box = commonAncestor(left.element, right.element);
  const isCompact = box.endRun - box.firstRun <= MAX_PRICE_RUNS;
  if (right.gap === 'line' && !isCompact) return null;

  if (WHOLE_PART.test(tail)) {
    const hasMark = /[.,]$/.test(tail);
    if (!hasMark && (MARKED_CENTS.test(right.text) || /^[.,]$/.test(right.text))) return '';
    if (CENTS.test(right.text) && (hasMark || looksLikeCents(left, right, box))) {
      return hasMark ? '' : tail.includes('.') ? ',' : '.';
    }
  }
  if (/^[.,]$/.test(tail) && beforeLeft && WHOLE_PART.test(beforeLeft.text.slice(-MAX_PART_CHARS))) return '';
  if (right.gap !== 'line' || left.text.length > MAX_PART_CHARS) return null;
  const isNumber = ({ text }: Run) => /^[\p{Nd}.,'’\s–-]+$/u.test(text);
  return (isSign(left) && isNumber(right)) || (isNumber(left) && isSign(right)) ? ' ' : null;
}

function isCalledCents(cents: Run, box: Element): boolean {
  return lineage(cents.element, (element) => element !== box).some(
    (element) => element.tagName === 'sup' || CENTS_NAME.test(namesOf(element)),
  );
}

function looksLikeCents(whole: Run, cents: Run, box: Element): boolean {
  const wrappers = lineage(cents.element, (element) => element !== box);
  if (isCalledCents(cents, box)) return true;
  // `<b>99 €</b><b>79 €</b>` and `<b>$99</b><b>$79</b>` never get here; `<b>99</b><b>79 €</b>` is 99.79.
  if (box.endRun - box.firstRun > MAX_PRICE_RUNS || whole.text.length > MAX_PART_CHARS) return false;
  const isPriceBox = lineage(box)
    .slice(0, 2)
    .some((element) => PRICE_NAME.test(namesOf(element)));
  return (
    cents.gap === 'none' || (isPriceBox && !wrappers.some((element) => PRICE_NAME.test(namesOf(element))))
  );
}

/** Whether a decimal mark in this stretch is a guess: neither the page's text nor its markup has one. */
export function isGlued({ runs, starts }: Layout, start: number, end: number): boolean {
  const last = lastAtOrBefore(starts, end - 1);
  for (let at = lastAtOrBefore(starts, start) + 1; at <= last; at++) {
    const [whole, cents] = [runs[at - 1] as Run, runs[at] as Run];
    if (/\d$/.test(whole.text) && CENTS.test(cents.text))
      return !isCalledCents(cents, commonAncestor(whole.element, cents.element));
  }
  return false;
}

/** `74 <sup>€</sup> 95`: the sign stands where the decimal mark would. */
function isCentsAfterMark(runs: Run[], whole: number, cents: number): boolean {
  const [first, last] = [runs[whole] as Run, runs[cents] as Run];
  if (cents - whole > 2 || !/^€?\s?\d{2}$/.test(last.text)) return false;
  const joined = runs.slice(whole, cents + 1).map(({ text }) => text);
  return first.element.struck === last.element.struck && /^[\d\s.]+€\s?\d{2}$/.test(joined.join(''));
}

/** Between two numbers on a line, the gap where the markup parts them; null if it parts them nowhere. */
function weakestGap(runs: Run[], from: number, to: number): number | null {
  let weakest = from + 1;
  let isTied = false;
  for (let at = from + 2; at <= to; at++) {
    const difference = (runs[at] as Run).gapDepth - (runs[weakest] as Run).gapDepth;
    if (difference <= 0) isTied = difference === 0;
    if (difference < 0) weakest = at;
  }
  if (isTied) return null;
  // `Was <s>$20</s> now $15`: the words belong with the number in their own run.
  return weakest;
}

/** Index of the last of the ascending `values` that is at most `target`, or -1. */
export function lastAtOrBefore(values: number[], target: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as number) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function runAt(layout: Layout, offset: number): Run {
  return layout.runs[Math.max(0, lastAtOrBefore(layout.starts, offset))] as Run;
}

export function startOf(layout: Layout, element: Element): number {
  return layout.offsets[element.firstRun] as number;
}

export function endOf(layout: Layout, element: Element): number {
  return layout.offsets[element.endRun] as number;
}

export function lengthOf(layout: Layout, element: Element): number {
  return endOf(layout, element) - startOf(layout, element);
}

/** The elements whose text starts, or would start, from one offset up to and including another. */
export function elementsStartingIn(layout: Layout, elements: Element[], start: number, end: number): Element[] {
  const countBefore = (offset: number) => {
    let [low, high] = [0, elements.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (startOf(layout, elements[middle] as Element) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return elements.slice(countBefore(start), countBefore(end + 1));
}

const MAX_TEXT_CHARS = 400;

/** The start of an element's visible text, on one line. */
export function shownText(layout: Layout, element: Element): string {
  const start = startOf(layout, element);
  return plainText(layout.text.slice(start, Math.min(endOf(layout, element), start + MAX_TEXT_CHARS)));
}

export function plainText(laidOut: string): string {
  return laidOut.replace(/ [\s\u2502]+|(?:[^\S ]|\u2502)[\s\u2502]*/g, ' ').trim();
}
