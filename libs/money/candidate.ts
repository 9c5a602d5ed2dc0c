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
  // Model names and tyre sizes: "AMD 7800X", "205/55R16".
  const edge = side === 'before' ? candidate.numeral.end : candidate.numeral.start - 1;
  if (isWordLetter(text.plain.charAt(edge))) return false;
  if (side === 'before' && /\d/.test(text.plain.charAt((candidate.before?.start ?? 0) - 1))) return false;
  // A capital behind a number is a unit more often than not, at home too: "5 L", "4K".
  if (side === 'after' && /^[A-Z]\.?$/.test(clue.exact ?? '')) return isHinted && isShaped;
  return isHinted || (clue.kind === 'doubtful' && isShaped);
}

/** Drops the clues that, in running text, are probably ordinary words. */
export function withoutLookalikes(candidate: Candidate, text: Folded, context: Context): Candidate {
  return {
    ...candidate,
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
