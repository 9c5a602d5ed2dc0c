import { type Candidate, isPriceShaped, moneyOf } from './candidate.js';
import { type Context, contextOf } from './context.js';
import { isCurrencyCode } from './currency.js';
import { findCandidates, readCandidates } from './find.js';
import type { Clue } from './lexicon.js';
import type { Money, MoneyHints } from './money.js';
import { type Folded, foldText, type Neighbour, skipBlanks, skipBlanksBack } from './neighbours.js';

/** A minus that opens the text or touches its first digit: "-$5", "€ -5,00"; not the dash in "Mug - $5". */
const NEGATIVE = /^[\s\u200b]*-\u200b*[^\s\d-]|^[^\d\p{L}]*-\u200b*\d|^[A-Z]{3} ?-\d/u;
/** How far into a text such a minus is looked for. */
const MAX_MINUS_INDEX = 100;

/** In a text known to be a price, a clue that is also a word counts: "from 199 TL", and "TOP 10" on its own. */
function lookalikeClue({ numeral, before, after }: Candidate, { plain }: Folded): Clue | null {
  const counts = ({ clue, start, end }: Neighbour) => {
    const fillsText =
      skipBlanksBack(plain, Math.min(start, numeral.start)) === 0 &&
      skipBlanks(plain, Math.max(end, numeral.end)) === plain.length;
    return (
      !clue.countsCents && (fillsText || (clue.kind === 'doubtful' && !isCurrencyCode(clue.exact ?? '')))
    );
  };
  return [before, after].find((neighbour) => neighbour && counts(neighbour))?.clue ?? null;
}

/** The lower end of "10–20 €", which shares the clue of the upper. */
function readRangeStart([low, high]: Candidate[], { plain }: Folded, context: Context): Money | null {
  if (!low || !high?.after || low.before || skipBlanksBack(plain, low.numeral.start) > 0) return null;
  const isRange = /^\s*[-~]\s*$/.test(plain.slice(low.numeral.end, high.numeral.start));
  return isRange ? moneyOf(low.numeral, high.after.clue, context) : null;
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
  const hasMinus = NEGATIVE.test(folded.plain.trimStart().slice(0, MAX_MINUS_INDEX));
  const isNegative = ({ start }: { start: number }) =>
    hasMinus && start <= first.numeral.start && !/\d/.test(folded.plain.slice(0, start));

  const found = readCandidates(text, folded, candidates, context);
  const price = found.find((money) => !isNegative(money));
  if (price)
    return readRangeStart(candidates, folded, context) ?? { amount: price.amount, currency: price.currency };
  if (found.length > 0) return null;
  const bare = candidates.find(isPriceShaped) ?? first;
  if (isNegative(bare.numeral)) return null;
  return moneyOf(bare.numeral, lookalikeClue(bare, folded), context);
}
