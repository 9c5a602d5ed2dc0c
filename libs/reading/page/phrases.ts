import { fold } from '#base/text';

/** Tests on text that has been through `fold`. */
export interface Phrases {
  /** A phrase stands anywhere in the text. */
  within: RegExp;
  /** The text starts with a phrase, after any punctuation. */
  starting: RegExp;
  /** The text ends with a phrase, before any punctuation. */
  ending: RegExp;
  /** The text is a phrase, apart from punctuation. */
  whole: RegExp;
}

// Scripts that part words with spaces, where a phrase must not match inside a word.
const SPACED_LETTER = 'a-z\\u00df-\\u024f\\u0370-\\u052f';
const PUNCTUATION = '[\\s:.,;!*()\\[\\]【】「」・|\\u2502"\'~–—-]{0,8}';

function toSource(phrase: string): string {
  const folded = fold(phrase.replaceAll('…', '\0'));
  const body = folded
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', `[${SPACED_LETTER}]{0,20}`)
    .replace(/ ?\0 ?/g, '.{0,30}')
    .replaceAll('#', '\\d{1,4}(?:[.,]\\d{1,3})?')
    .replaceAll(' ', '[\\s-]?');
  return new RegExp(`[${SPACED_LETTER}*]$`).test(folded) ? `${body}(?![${SPACED_LETTER}])` : body;
}

/**
 * Compiles comma-separated phrases, listed by language. In a phrase, `*` is the rest of a word, `#` a number,
 * `…` a few words, and a space may also be a hyphen or missing. All languages apply to every page, because
 * pages mix them and often declare the wrong one.
 */
export function phrases(byLanguage: Record<string, string>): Phrases {
  const all = [...new Set(Object.values(byLanguage).flatMap((list) => list.trim().split(/,\s+/)))];
  const startsWord = new RegExp(`^[${SPACED_LETTER}]`);
  const bounded = all.filter((phrase) => startsWord.test(fold(phrase))).map(toSource);
  const free = all.filter((phrase) => !startsWord.test(fold(phrase))).map(toSource);
  const any = `(?:${[`(?<![${SPACED_LETTER}])(?:${bounded.join('|') || '(?!)'})`, ...free].join('|')})`;
  return {
    within: new RegExp(any),
    starting: new RegExp(`^${PUNCTUATION}${any}`),
    ending: new RegExp(`${any}${PUNCTUATION}$`),
    whole: new RegExp(`^${PUNCTUATION}${any}${PUNCTUATION}$`),
  };
}
