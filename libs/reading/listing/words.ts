import { fold } from '#base/text';

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー]/u;
const WORD = new RegExp(`${UNSPACED.source}+|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const FILLER = new Set(
  'a an the of and with for in der die das und mit fur le la les de du et el los con y il di e'.split(' '),
);

/** A text's words, folded. A script without spaces gives pairs of characters. */
export function wordsOf(text: string): string[] {
  const plain = fold(text.replace(/[™℠]/g, '')).replace(/(?<=\p{L})'(?=s\b)/gu, '');
  return (plain.match(WORD) ?? []).flatMap((word) =>
    UNSPACED.test(word) && word.length > 2 ? [...word].slice(1).map((_, at) => word.slice(at, at + 2)) : word,
  );
}

export const isFiller = (word: string) => FILLER.has(word);

export const singular = (word: string) =>
  word.length > 3
    ? word
        .replace(/ies$/, 'ie')
        .replace(/(?<=[^s])s$/, '')
        .replace(/(?<=[^aeiou])y$/, 'ie')
        .replace(/(?<=ch|sh|x|ss)e$/, '')
    : word;

/** The words that tell products apart, each once, whether singular or plural. */
export const termsOf = (text: string) => [
  ...new Set(
    wordsOf(text)
      .filter((word) => !isFiller(word))
      .map(singular),
  ),
];

/** Whether `text` holds the words of `phrase`, side by side. */
export function mentions(text: string, phrase: string): boolean {
  const [all, wanted] = [text, phrase].map((one) => wordsOf(one).map(singular).join(' '));
  return !!wanted && ` ${all} `.includes(` ${wanted} `);
}

export const isSameWording = (first: string, second: string) =>
  mentions(first, second) && mentions(second, first);
