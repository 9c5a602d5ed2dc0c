import { type Candidate, isPriceShaped, moneyOf } from './candidate.js';
import { currencyOfClue } from './clue.js';
import { type Context, contextOf } from './context.js';
import { findCandidates, readCandidates } from './find.js';
import type { Money, MoneyHints } from './money.js';
import { type Folded, foldText, skipBlanks, skipBlanksBack } from './neighbours.js';

/** A minus that opens the text or touches its first digit: "-$5", "€ -5,00"; not the dash in "Mug - $5". */
const NEGATIVE = /^[\s\u200b]*-\u200b*[^\s\d-]|^[^\d\p{L}]*-\u200b*\d|^[A-Z]{3} ?-\d/u;

/** A text of one number and one clue is a price, even if the clue is also a word: "TOP 10", "R 299". */
function readAlone({ numeral, before, after }: Candidate, { plain }: Folded, context: Context): Money | null {
  const only = before && after ? null : (before ?? after);
  if (!only || !currencyOfClue(only.clue, context) || only.clue.countsCents) return null;
  const fillsText =
    skipBlanksBack(plain, Math.min(only.start, numeral.start)) === 0 &&
    skipBlanks(plain, Math.max(only.end, numeral.end)) === plain.length;
  return fillsText ? moneyOf(numeral, only.clue, context) : null;
}

/**
 * Reads a text known to be a price: its first amount with a currency clue or, failing that, its first number,
 * preferring one shaped like a price. Null if there is none, or it is negative.
 */
export function parseMoney(text: string, hints?: MoneyHints): Money | null {
  const context = contextOf(hints);
  const folded = foldText(text);
  const candidates = findCandidates(folded, context);
  const [first] = candidates;
  if (!first) return null;
  const isNegative = ({ start }: { start: number }) =>
    start <= first.numeral.start && NEGATIVE.test(folded.plain) && !/\d/.test(folded.plain.slice(0, start));

  const found = readCandidates(text, folded, candidates, context);
  const price = found.find((money) => !isNegative(money));
  if (price) return { amount: price.amount, currency: price.currency };
  if (found.length > 0) return null;
  const bare = candidates.find(isPriceShaped) ?? first;
  if (isNegative(bare.numeral)) return null;
  return readAlone(bare, folded, context) ?? moneyOf(bare.numeral, null, context);
}
