import type { Candidate } from './candidate.js';
import { usuallyLeads } from './clue.js';
import { type Folded, skipBlanks, skipBlanksBack } from './neighbours.js';
import { withCents } from './numeral.js';

/**
 * Joins two numbers that are one amount, as cents in an element of their own leave them: "12€99" and "19 ,99 €"
 * anywhere; "12 € 99", "$119. 95" and "19 99 zł" only when the text holds nothing else.
 */
export function joinCents(units: Candidate, cents: Candidate, { plain }: Folded): Candidate | null {
  const digits = plain.slice(cents.numeral.start, cents.numeral.end).replace(/^\./, '');
  if (!/^\d\d$/.test(digits) || cents.dash || units.dash) return null;
  const numeral = withCents(units.numeral, digits, cents.numeral.end);
  if (!numeral) return null;
  const between = plain.slice(units.numeral.end, numeral.end - digits.length);
  const isAlone = () =>
    skipBlanksBack(plain, units.before?.start ?? numeral.start) === 0 &&
    /^[\s*]*$/.test(plain.slice(skipBlanks(plain, cents.after?.end ?? numeral.end)));

  if (units.after) {
    const { clue, touches } = units.after;
    if (units.before || cents.after?.clue === clue) return null;
    const isEnclosed = touches && cents.before?.clue === clue && cents.before.touches && !usuallyLeads(clue);
    const isEuro = /^ ?€[.,]$/.test(between) || (between.trim() === '€' && isAlone());
    return (isEnclosed && clue.kind === 'sign') || isEuro ? { ...units, numeral } : null;
  }
  const mark = between.trim();
  const hasOneClue = Boolean(units.before) !== Boolean(cents.after);
  const isJoined =
    /^\s+[.,]$/.test(between) || ((mark === '' ? hasOneClue : mark === '.' || mark === ',') && isAlone());
  return isJoined ? { numeral, before: units.before, dash: null, after: cents.after } : null;
}
