import { fold, INVISIBLE } from './fold.js';
import type { Clue, Lexicon } from './lexicon.js';

/** A text folded, and folded in lower case; indexes are those of the original. */
export type Folded = { plain: string; lower: string };
export type Span = { start: number; end: number };
/** A clue beside a number; `touches` if no space parts them. */
export type Neighbour = Span & { clue: Clue; touches: boolean };

const BLANK = new RegExp(`[\\s${INVISIBLE}]`);
/** A letter of a script that puts spaces between words; in the others a clue may touch anything. */
const WORD_LETTER =
  /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{M}]/u;

export function foldText(text: string): Folded {
  const plain = fold(text);
  return { plain, lower: plain.toLowerCase() };
}

export function isWordLetter(character: string): boolean {
  return WORD_LETTER.test(character);
}

export function skipBlanks(text: string, from: number): number {
  let index = from;
  while (BLANK.test(text.charAt(index))) index++;
  return index;
}

export function skipBlanksBack(text: string, from: number): number {
  let index = from;
  while (BLANK.test(text.charAt(index - 1))) index--;
  return index;
}

/** Whether `index` is inside a word. "złDodaj" is two words that lost the space between their elements. */
function splitsWord({ plain, lower }: Folded, index: number): boolean {
  const last = plain.charAt(index - 1);
  const next = plain.charAt(index);
  const startsWord = next !== lower.charAt(index) && /\p{Ll}/u.test(last);
  return isWordLetter(last) && isWordLetter(next) && !startsWord;
}

function standsAt(text: Folded, { key, exact, kind }: Clue, start: number): boolean {
  if (kind === 'dash' || start < 0) return false;
  if (!(exact ? text.plain.startsWith(exact, start) : text.lower.startsWith(key, start))) return false;
  const end = start + key.length;
  // One letter, or the "S/" of the size "S/M", needs a real gap.
  if (key.length === 1 || key.endsWith('/')) {
    const touchesWord = isWordLetter(text.plain.charAt(start - 1)) || isWordLetter(text.plain.charAt(end));
    if (touchesWord && isWordLetter(key.charAt(0))) return false;
  }
  return !splitsWord(text, start) && !splitsWord(text, end);
}

export function clueAfter(text: Folded, index: number, { byStart }: Lexicon): Neighbour | null {
  const start = skipBlanks(text.plain, index);
  for (const length of [2, 1]) {
    const clue = byStart
      .get(text.lower.slice(start, start + length))
      ?.find((one) => standsAt(text, one, start));
    if (clue) return { clue, start, end: start + clue.key.length, touches: start === index };
  }
  return null;
}

export function clueBefore(text: Folded, index: number, { byEnd }: Lexicon): Neighbour | null {
  const end = skipBlanksBack(text.plain, index);
  for (const length of [2, 1]) {
    const clue = byEnd
      .get(text.lower.substring(end - length, end))
      ?.find((one) => standsAt(text, one, end - one.key.length));
    if (clue) return { clue, start: end - clue.key.length, end, touches: end === index };
  }
  return null;
}

/** The dash of "1 299,-", but not that of the dates "10.-12. Mai" and "10.- 12. Mai". */
const DASH = / ?([,.:/])(?:-{1,2}|=)(?![\d-]| \d\d?\. )/y;

export function dashAt({ plain }: Folded, start: number, { byStart }: Lexicon): Neighbour | null {
  DASH.lastIndex = start;
  const match = DASH.exec(plain);
  const clue = match && byStart.get(`${match[1]}-`)?.[0];
  return clue ? { clue, start: skipBlanks(plain, start), end: DASH.lastIndex, touches: true } : null;
}
