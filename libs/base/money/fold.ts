/** Stands in for bidi marks and other characters that take no room. */
export const INVISIBLE = '\u200b';

const DIGIT = /\p{Nd}/u;
const FOLDABLE = /[^\P{Nd}0-9]|[\p{Cf}\uff01-\uff5e]|[^\P{Zs} ]|[’‘ʼ´`–—−‒‑،￥￦￡￠﹩İ]/gu;
const FULL_WIDTH_OFFSET = 0xfee0;
const PLAIN_FORMS: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...'’‘ʼ´`'].map((apostrophe) => [apostrophe, "'"])),
  ...Object.fromEntries([...'–—−‒‑'].map((dash) => [dash, '-'])),
  '،': ',',
  '￥': '¥',
  '￦': '₩',
  '￡': '£',
  '￠': '¢',
  '﹩': '$',
  // The only letter whose lower case is longer than itself.
  İ: 'I',
};

/** Unicode encodes each script's digits as a run from zero to nine. */
function digitValue(codePoint: number): number {
  let zero = codePoint;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (codePoint - zero) % 10;
}

function plainForm(character: string): string {
  if (character.length > 1) return character;
  const code = character.charCodeAt(0);
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
  if (DIGIT.test(character)) return String(digitValue(code));
  return PLAIN_FORMS[character] ?? (/\p{Zs}/u.test(character) ? ' ' : INVISIBLE);
}

/** Gives digits, spaces, dashes and apostrophes one form each. Every character keeps its index. */
export function fold(text: string): string {
  return text.replace(FOLDABLE, plainForm);
}
