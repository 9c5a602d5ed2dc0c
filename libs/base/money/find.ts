import {
  type Candidate,
  isPercentage,
  isPriceShaped,
  moneyOf,
  surround,
  withoutLookalikes,
} from './candidate.js';
import { usuallyLeads } from './clue.js';
import { type Context, contextOf } from './context.js';
import { isCurrencyCode } from './currency.js';
import type { FoundMoney, MoneyHints } from './money.js';
import { clueAfter, clueBefore, type Folded, foldText, type Neighbour } from './neighbours.js';
import { findNumerals } from './numeral.js';
import { joinCents } from './split-cents.js';

export function findCandidates(text: Folded, context: Context): Candidate[] {
  const candidates: Candidate[] = [];
  for (const numeral of findNumerals(text, context)) {
    if (isPercentage(numeral, text)) continue;
    const candidate = surround(numeral, text, context);
    // Years in a currency's name are no amounts: "leoni za Siera Leoni (1964—2022) 5".
    const clueStart = candidate.before?.start ?? numeral.start;
    while ((candidates.at(-1)?.numeral.start ?? -1) > clueStart) candidates.pop();
    const previous = candidates.at(-1);
    const joined = previous && joinCents(previous, candidate, text);
    if (joined) candidates.pop();
    candidates.push(joined ?? candidate);
  }
  return candidates;
}

/** Whether a clue between two numbers is the second's, as in "Pack of 2 $19.99", and not as in "10 € 20 €". */
function belongsToNext(current: Candidate, next: Candidate): boolean {
  const { after } = current;
  if (!after || !next.before || next.before.start >= after.end || next.after?.clue === after.clue)
    return false;
  if (after.clue.kind === 'word') return !after.touches && next.before.touches;
  const leads = usuallyLeads(after.clue);
  if (!leads && isPriceShaped(current) && !isPriceShaped(next)) return false;
  if (after.touches !== next.before.touches) return next.before.touches;
  return isPriceShaped(current) === isPriceShaped(next) ? leads : isPriceShaped(next);
}

/** Works from the end, because only the last of "10 €20 €30 €" shows which side the signs are on. */
function withoutCluesOfNext(candidates: Candidate[]): Candidate[] {
  const reversed: Candidate[] = [];
  for (const candidate of candidates.toReversed()) {
    const next = reversed.at(-1);
    reversed.push(next && belongsToNext(candidate, next) ? { ...candidate, after: null } : candidate);
  }
  return reversed.reverse();
}

/** Whether a second clue is a code or word for the sign: "$10 CAD", "NZD $10", "€10 EUR". */
function spellsOut(other: Neighbour | null, sign: Neighbour): other is Neighbour {
  if (!other || (other.clue.kind === 'local' && !isCurrencyCode(other.clue.exact ?? ''))) return false;
  const { key, currencies } = other.clue;
  const isAnother = key !== sign.clue.key && !/\p{Sc}/u.test(key);
  return isAnother && currencies.some((code) => sign.clue.currencies.includes(code));
}

/** The clues that an amount owns, the most telling first. Text before `taken` belongs to the last amount. */
function claimClues(
  current: Candidate,
  next: Candidate | undefined,
  taken: number,
  text: Folded,
  context: Context,
): Neighbour[] {
  const free = (neighbour: Neighbour | null) => (neighbour && neighbour.start >= taken ? neighbour : null);
  const before = free(current.before);
  const { after } = current;
  // In "TRY 19,99 €" the surer clue wins.
  const leads = before && !(after?.clue.kind === 'sign' && before.clue.kind !== 'sign');
  const main = leads ? before : after;
  const dashes = current.dash ? [current.dash] : [];
  if (!main) return dashes;
  const others = leads
    ? [
        clueAfter(text, current.dash?.end ?? current.numeral.end, context.lexicon),
        free(clueBefore(text, main.start, context.lexicon)),
      ]
    : [clueAfter(text, main.end, context.lexicon)];
  const opensNext = (other: Neighbour) => other.start === next?.before?.start && next.before.touches;
  const other = others.find((neighbour) => spellsOut(neighbour, main) && !opensNext(neighbour));
  const clues = other
    ? [main, other].sort((a, b) => a.clue.currencies.length - b.clue.currencies.length)
    : [main];
  return [...clues, ...dashes];
}

export function readCandidates(
  written: string,
  text: Folded,
  all: Candidate[],
  context: Context,
): FoundMoney[] {
  if (!all.some(({ before, dash, after }) => before || dash || after)) return [];
  const candidates = withoutCluesOfNext(all.map((candidate) => withoutLookalikes(candidate, text, context)));
  const found: FoundMoney[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const taken = found.at(-1)?.end ?? 0;
    // A currency's name can hold a year.
    if (candidate.numeral.start < taken) continue;
    const clues = claimClues(candidate, candidates[index + 1], taken, text, context);
    const [best] = clues;
    if (!best) continue;
    const spans = [candidate.numeral, ...clues];
    const { amount, currency } = moneyOf(candidate.numeral, best.clue, context);
    found.push({
      amount,
      currency,
      start: Math.min(...spans.map(({ start }) => start)),
      end: Math.max(...spans.map(({ end }) => end)),
      clue: written.slice(best.start, best.end),
    });
  }
  return found;
}

/** Every amount that has a currency clue beside it, in order. Amounts are unsigned and never overlap. */
export function findMoney(text: string, hints?: MoneyHints): FoundMoney[] {
  if (!/\p{Nd}/u.test(text)) return [];
  const context = contextOf(hints);
  const folded = foldText(text);
  return readCandidates(text, folded, findCandidates(folded, context), context);
}
