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

function standsAt({ plain, lower }: Folded, { key, exact }: Clue, start: number): boolean {
  if (start < 0 || !(exact ? plain.startsWith(exact, start) : lower.startsWith(key, start))) return false;
  const splitsWord = (index: number) =>
    isWordLetter(lower.charAt(index - 1)) && isWordLetter(lower.charAt(index));
  const end = start + key.length;
  return !splitsWord(start) && !splitsWord(end);
}

export function clueAfter(text: Folded, index: number, lexicon: Lexicon): Neighbour | null {
  const start = skipBlanks(text.plain, index);
  const clue = lexicon.byFirst
    .get(text.lower.charAt(start))
    ?.find((candidate) => candidate.kind !== 'dash' && standsAt(text, candidate, start));
  return clue ? { clue, start, end: start + clue.key.length, touches: start === index } : null;
}

export function clueBefore(text: Folded, index: number, lexicon: Lexicon): Neighbour | null {
  const end = skipBlanksBack(text.plain, index);
  const clue = lexicon.byLast
    .get(text.lower.charAt(end - 1))
    ?.find((candidate) => candidate.kind !== 'dash' && standsAt(text, candidate, end - candidate.key.length));
  return clue ? { clue, start: end - clue.key.length, end, touches: end === index } : null;
}

/** The dash of "1 299,-", but not that of the range "10.-12. Mai". */
const DASH = /([,.:/])(?:-{1,2}|=)(?![\d-])/y;

export function dashAt({ plain }: Folded, start: number, lexicon: Lexicon): Neighbour | null {
  DASH.lastIndex = start;
  const [written, mark = ''] = DASH.exec(plain) ?? [];
  if (!written) return null;
  const clue = lexicon.byFirst.get(mark)?.find(({ key }) => key === `${mark}-`);
  return clue ? { clue, start, end: start + written.length, touches: true } : null;
}
