import { normalizeAmount } from './amount.js';
import { currencyOfClue, hintedCurrency } from './clue.js';
import type { Context } from './context.js';
import type { Clue } from './lexicon.js';
import type { Money } from './money.js';
import { clueAfter, clueBefore, dashAt, type Folded, isWordLetter, type Neighbour } from './neighbours.js';
import type { Numeral } from './numeral.js';
import { decimalOf, isDecimalMark } from './separators.js';

/** A number with whatever could be a clue around it. */
export type Candidate = {
  numeral: Numeral;
  before: Neighbour | null;
  dash: Neighbour | null;
  after: Neighbour | null;
};

export function surround(numeral: Numeral, text: Folded, { lexicon }: Context): Candidate {
  const dash = dashAt(text, numeral.end, lexicon);
  const before = clueBefore(text, numeral.start, lexicon);
  const after = clueAfter(text, dash?.end ?? numeral.end, lexicon);
  const isCents = numeral.whole.length <= 2 && !numeral.undecidedMark && after?.touches;
  return {
    numeral,
    dash,
    before: before?.clue.countsCents ? null : before,
    after: after?.clue.countsCents && !isCents ? null : after,
  };
}

/** Counts, sizes and years have neither cents nor grouped thousands. */
export function isPriceShaped({ numeral, dash }: Candidate): boolean {
  return numeral.fraction.length >= 2 || numeral.isGrouped || dash !== null;
}

/** What follows an hour: "Fr" is also Friday, as in "Fr 10.00-18.00". */
const TIME_OF_DAY = /^(:\d| ?- ?\d| Uhr)/;

/** Model names, standards and tyre sizes: "AMD 7800X", "DIN 933", "205/55 R16". */
function opensName({ numeral, before }: Candidate, { plain }: Folded): boolean {
  if (!before) return false;
  const isWord = before.clue.exact === null && /^[a-z]{3}/.test(before.clue.key);
  const lead = plain.substring(before.start - 4, before.start);
  return isWord || isWordLetter(plain.charAt(numeral.end)) || /\d$|\/\d\d $/.test(lead);
}

/** "1.- Introducción" numbers a paragraph. */
function isListNumber({ numeral, dash }: Candidate, { plain }: Folded): boolean {
  return (
    dash?.clue.key === '.-' &&
    numeral.end - numeral.start === 1 &&
    /^ ?\p{Lu}\p{Ll}/u.test(plain.slice(dash.end, dash.end + 3))
  );
}

function isBelievable(
  side: 'before' | 'after',
  candidate: Candidate,
  text: Folded,
  context: Context,
): boolean {
  const clue = candidate[side]?.clue;
  if (!clue) return false;
  if (clue.kind === 'sign') return true;
  const isShaped = isPriceShaped(candidate);
  if (clue.kind === 'word') return side === 'after' || isShaped;
  const isHinted = hintedCurrency(clue, context) !== null;
  if (side === 'before' && !isShaped && opensName(candidate, text)) return false;
  if (
    side === 'before' &&
    TIME_OF_DAY.test(text.plain.slice(candidate.numeral.end, candidate.numeral.end + 4))
  )
    return false;
  if (side === 'after' && !isShaped && isWordLetter(text.plain.charAt(candidate.numeral.start - 1)))
    return false;
  // A capital behind a number is a unit more often than not, at home too: "5 L", "4K".
  if (side === 'after' && /^[A-Z]\.?$/.test(clue.exact ?? '')) return isHinted && isShaped;
  return isHinted || (clue.kind === 'doubtful' && isShaped);
}

/** Drops the clues that, in running text, are probably ordinary words. */
export function withoutLookalikes(candidate: Candidate, text: Folded, context: Context): Candidate {
  return {
    numeral: candidate.numeral,
    dash: isListNumber(candidate, text) && !candidate.after ? null : candidate.dash,
    before: isBelievable('before', candidate, text, context) ? candidate.before : null,
    after: isBelievable('after', candidate, text, context) ? candidate.after : null,
  };
}

export function isPercentage({ start, end }: Numeral, { plain }: Folded): boolean {
  // Turkish puts the sign first; in "20% 15 €" it belongs to the 20.
  return (
    /^ ?[%٪]/.test(plain.slice(end, end + 2)) ||
    /(?<!\d ?)%$/.test(plain.slice(Math.max(0, start - 3), start))
  );
}

export function moneyOf(numeral: Numeral, clue: Clue | null, context: Context): Money {
  const currency = currencyOfClue(clue, context);
  const possible = currency ? [currency] : (clue?.currencies ?? null);
  const decimal = decimalOf(numeral, (mark) => isDecimalMark(mark, possible, context));
  const exponent = numeral.exponent - (clue?.countsCents ? 2 : 0);
  return { amount: normalizeAmount(`${decimal}e${exponent}`, currency), currency };
}
