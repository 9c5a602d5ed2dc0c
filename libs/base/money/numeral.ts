import Big from 'big.js';
import type { Context } from './context.js';
import { clueAfter, clueBefore, type Folded, isWordLetter, type Span } from './neighbours.js';
import { type Digits, decimalOf, splitDigits } from './separators.js';
import { EAST_ASIAN_SCALES, SCALE_WORDS } from './vocabulary.js';

/** A number in a text; its value is its digits times ten to the `exponent`. */
export type Numeral = Span & Digits & { exponent: number };

/** No price is longer; the limit keeps the work for each number constant. */
const MAX_NUMERAL_LENGTH = 40;
/** Twenty marks are past that limit; without a bound, megabytes of "1,1,1" overflow the matcher's stack. */
const NUMERAL = /(?:[1-9]\d{0,2}(?: \d{3}(?!\d)){1,6}|\d+)(?:[.,'٫٬]\d+){0,20}/g;
const REST_OF_NUMERAL = /[\d.,'٫٬]*/y;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const RAISED_CENTS = new RegExp(`[.,]?([${SUPERSCRIPTS}]{2})`, 'y');
const SCALE_CHARACTER = `[${Object.keys(EAST_ASIAN_SCALES).join('')}]`;
/** Up to four terms and a remainder: 1億2千3百万4000. */
const EAST_ASIAN = new RegExp(
  `(?:\\d[\\d,]{0,8}(?:\\.\\d{1,4})? ?${SCALE_CHARACTER}{1,2}(?: (?=[\\d,]{1,5}[원천백만]))?){1,4}(?:\\d,\\d{3}|\\d{1,4})?`,
  'y',
);
const SCALE_WORD = new RegExp(
  ` ?(?:${SCALE_WORDS.map(([, spellings]) => `(${spellings})`).join('|')})(?![\\p{L}\\p{M}])\\.?(?: de(?= )| d'(?=e))?`,
  'uy',
);

const SCALE_LETTER = /[kKM](?![\p{L}\d])/uy;
const COUNTED_IN_THOUSANDS = new Set(['VND', 'IDR']);

function followsSign(plain: string, start: number): boolean {
  return /\p{Sc}/u.test(plain.charAt(start - 1));
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** A scale multiplies all the smaller terms before it: 2千3百万 is 2300 × 10⁴. */
function eastAsianValue(written: string): Big {
  let terms: { value: Big; exponent: number }[] = [];
  const sum = (some: typeof terms) => some.reduce((total, { value }) => total.plus(value), new Big(0));
  for (const token of written.replaceAll(',', '').match(/[\d.]+|\S/g) ?? []) {
    const exponent = EAST_ASIAN_SCALES[token];
    if (exponent === undefined) {
      terms.push({ value: new Big(token), exponent: 0 });
      continue;
    }
    const value = sum(terms.filter((term) => term.exponent < exponent)).times(`1e${exponent}`);
    terms = [...terms.filter((term) => term.exponent >= exponent), { value, exponent }];
  }
  return sum(terms);
}

/** Takes in what belongs to the number behind its digits: raised cents or a scale. */
function extend(numeral: Numeral, text: Folded, context: Context): Numeral {
  const { plain, lower } = text;
  const { start, end } = numeral;
  const raised = matchAt(RAISED_CENTS, plain, end);
  if (raised?.[1]) {
    const cents = [...raised[1]].map((digit) => SUPERSCRIPTS.indexOf(digit)).join('');
    return withCents(numeral, cents, end + raised[0].length) ?? numeral;
  }
  const eastAsian = matchAt(EAST_ASIAN, plain, start)?.[0];
  // The Chinese for Trinidad begins with the character for a thousand.
  if (eastAsian && !clueAfter(text, end, context.lexicon)) {
    const [whole = '0', fraction = ''] = eastAsianValue(eastAsian).toFixed().split('.');
    return { ...numeral, end: start + eastAsian.length, whole, fraction, undecidedMark: null };
  }
  const word = matchAt(SCALE_WORD, lower, end);
  const exponent = word && SCALE_WORDS.find((_, row) => word[row + 1])?.[0];
  if (exponent) return { ...numeral, end: end + word[0].length, exponent };
  // "$5k" is five thousand, and so is "5k" in dong or rupiah; otherwise "4K" is a screen.
  const letter = matchAt(SCALE_LETTER, plain, end)?.[0];
  if (!letter) return numeral;
  const isScale =
    followsSign(plain, start) ||
    (letter === 'k' && COUNTED_IN_THOUSANDS.has(context.currency ?? context.homeCurrency ?? ''));
  return isScale ? { ...numeral, end: end + 1, exponent: letter === 'M' ? 6 : 3 } : numeral;
}

/** Null if the number has decimals already. */
export function withCents(numeral: Numeral, cents: string, end: number): Numeral | null {
  if (numeral.exponent !== 0 || (numeral.fraction && !numeral.undecidedMark)) return null;
  const whole = decimalOf(numeral, () => false);
  return { ...numeral, end, whole, fraction: cents, undecidedMark: null };
}

/** Whether the mark before `start` opens the number, as in "$.75", and does not close a word, as in "Rs.75". */
function hasLeadingMark(plain: string, start: number): boolean {
  return plain.charAt(start - 1) === '.' && /^$|[\s\p{Sc}]/u.test(plain.charAt(start - 2));
}

/** Whether a space that could group thousands parts two numbers: "PS5 499 €", or "$25 100 sold" in English. */
function isTwoNumbers(written: string, start: number, text: Folded, context: Context): boolean {
  const { plain } = text;
  if (!written.includes(' ')) return false;
  if (isWordLetter(plain.charAt(start - 1))) return !clueBefore(text, start, context.lexicon);
  const isCounted = matchAt(/ ?[\p{L}%]/uy, plain, start + written.length) !== null;
  return context.groupMark === ',' && followsSign(plain, start) && /^\d+ \d+$/.test(written) && isCounted;
}

export function findNumerals(text: Folded, context: Context): Numeral[] {
  const { plain } = text;
  const numerals: Numeral[] = [];
  let index = 0;
  for (let match = matchAt(NUMERAL, plain, 0); match; match = matchAt(NUMERAL, plain, index)) {
    const start = match.index;
    const written = isTwoNumbers(match[0], start, text, context)
      ? match[0].slice(0, match[0].indexOf(' '))
      : match[0];
    index = start + written.length;
    if (written.length > MAX_NUMERAL_LENGTH) {
      index += matchAt(REST_OF_NUMERAL, plain, index)?.[0].length ?? 0;
      continue;
    }
    const isFraction = /^\d{1,2}$/.test(written) && hasLeadingMark(plain, start);
    const digits = splitDigits(isFraction ? `.${written}` : written);
    if (!digits) continue;
    const numeral = extend(
      { start: isFraction ? start - 1 : start, end: index, exponent: 0, ...digits },
      text,
      context,
    );
    numerals.push(numeral);
    index = Math.max(index, numeral.end);
  }
  return numerals;
}
