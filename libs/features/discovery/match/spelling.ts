import { singular, wordsOf } from '#reading/listing';

const MAX_RUN_WORDS = 5;

/** Each line's words mean the same as its first. */
const SYNONYMS = new Map(
  `black schwarz noir negro nero
  white weiß weiss blanc blanco bianco
  red rot rouge
  blue blau bleu
  green grun vert
  grey gray grau gris
  yellow gelb jaune
  silver silber argent
  men mens man herren homme hommes
  women womens woman ladies damen femme femmes
  kids kinder enfant enfants children childrens
  generation gen
  decaf decaffeinated entkoffeiniert decafeine
  wholemeal wholewheat vollkorn integrale
  eau-de-toilette edt
  eau-de-parfum edp`
    .split('\n')
    .map((line) => line.trim().split(' '))
    .flatMap(([first = '', ...others]) => others.map((other) => [other, first.split('-')])),
);

/** A name's words, with one spelling for what shops write in several ways. */
export const plainWordsOf = (text: string) =>
  wordsOf(
    text.replace(/(?<=[\p{L}\d])\+/gu, (plus, at) => (isSunFactor(text, at) ? plus : ' plus ')),
  ).flatMap((word) => SYNONYMS.get(word) ?? word.replace(/(?<=^\d+)(?:st|nd|rd|th|eme)$/, ''));

const isSunFactor = (text: string, end: number) => /(?:spf|lsf) ?\d+$/i.test(text.slice(0, end));

/** Equal for "Müller" and "Mueller", "moisturising" and "moisturizing", and a plural and its singular. */
export const keyOf = (word: string) =>
  /\ds$/.test(word)
    ? word
    : singular(
        word
          .replace(/(?<=[aou])e/g, '')
          .replaceAll('ß', 'ss')
          .replace(/iz(?=e|ing)/, 'is')
          .replace(/(?<=\w{3})our/, 'or'),
      );

/** Every few neighbouring words, joined: shops write "WH 1000-XM5" for "WH-1000XM5", and "Milch Reis" for "Milchreis". */
export const runsOf = (words: string[]) =>
  words.flatMap((_, from) =>
    words.slice(from, from + MAX_RUN_WORDS).flatMap((_, more) => {
      const run = words.slice(from, from + more + 1);
      return { from, to: from + run.length, text: run.join('') };
    }),
  );

/** For each of `words`, whether `others` have it too, alone or joined to its neighbours. */
export function sharedWith(words: string[], others: string[]): boolean[] {
  const keys = new Set(runsOf(others).map(({ text }) => keyOf(text)));
  const shared = runsOf(words).filter(({ text }) => keys.has(keyOf(text)));
  return words.map((_, at) => shared.some(({ from, to }) => from <= at && at < to));
}
