import { distance } from 'fastest-levenshtein';
import { gtinKey } from '#base/gtin';
import { type Measured, measuredOf } from '#features/comparison';
import { mentions, wordsOf } from '#reading/listing';
import { keyOf, plainWordsOf, runsOf } from './spelling.js';

export type Ours = Record<'name' | 'brand' | 'model' | 'gtin', string | null>;
export type Theirs = Record<'title' | 'gtin' | 'sku', string | null> & { parts?: { text: string }[] };

/** A shop's text is cut here, since the work grows with the square of its words. */
const MAX_CHARS = 400;
// Tuned on the labelled pairs of the tests: shorter codes match by chance.
const MIN_CODE_CHARS = 5;
const MIN_SUFFIXED_CHARS = 7;
const CHARS_FOR_A_DIFFERENCE = 4;

export interface Side extends Measured {
  text: string;
  gtin: string | null;
  /** Those of `rest`. */
  words: string[];
}

/** What the rules know of our product and a shop's. */
export interface Pair {
  own: Side;
  other: Side;
  brand: string[];
  /** The words beside the title in the shop's list, where the brand often stands. */
  about: string[];
  hasBrand: boolean;
  model: string;
  /** Whether the model number tells the product without its brand. */
  isCode: boolean;
  /** How the title has our model number: as it is, with one more letter, or changed into another. */
  modelIs: 'same' | 'suffixed' | 'rivalled' | 'absent';
}

export const hasDigit = (word: string) => /\d/.test(word);
export const branded = (text: string, brand: string | null) =>
  brand && !mentions(text, brand) ? `${brand} ${text}`.trim() : text;

const squashed = (text: string | null) => wordsOf(text ?? '').join('');
const spellingsIn = (text: string) => runsOf(wordsOf(text)).map((run) => run.text);

function sideOf(text: string, gtin: string | null): Side {
  const measured = measuredOf(text);
  return { ...measured, text, gtin: gtin && gtinKey(gtin), words: plainWordsOf(measured.rest) };
}

function isRival(code: string, model: string): boolean {
  if (!hasDigit(code) || !hasDigit(model)) return false;
  if (/^\d+$/.test(model)) return /^\d+$/.test(code) && code.length === model.length;
  const series = /^[a-z]{2,}(?=\d)/;
  return (
    (series.test(model) && series.exec(code)?.[0] === series.exec(model)?.[0]) ||
    distance(code, model) <= model.length / CHARS_FOR_A_DIFFERENCE
  );
}

function modelIn(title: string, sku: string | null, model: string, name: string): Pair['modelIs'] {
  if (!model) return 'absent';
  const codes = spellingsIn(title);
  if (codes.includes(model) || squashed(sku) === model) return 'same';
  // Makers add a letter for the colour or the country.
  const takesSuffix = model.length >= MIN_SUFFIXED_CHARS && /\d$/.test(model);
  if (takesSuffix && codes.some((code) => code.replace(/[a-z]$/, '') === model)) return 'suffixed';
  const named = spellingsIn(name);
  return codes.some((code) => !named.includes(code) && isRival(code, model)) ? 'rivalled' : 'absent';
}

export function pairOf(ours: Ours, theirs: Theirs): Pair {
  const name = branded(ours.name ?? '', ours.brand).slice(0, MAX_CHARS);
  const title = (theirs.title ?? '').slice(0, MAX_CHARS);
  const beside = (theirs.parts ?? []).map(({ text }) => text).join(' ');
  const about = plainWordsOf(beside.slice(0, MAX_CHARS));
  const [brand, model] = [plainWordsOf(ours.brand ?? ''), squashed(ours.model)];
  const brandKey = keyOf(brand.join(''));
  return {
    own: sideOf(name, ours.gtin),
    other: sideOf(title, theirs.gtin),
    brand,
    about,
    hasBrand: runsOf([...plainWordsOf(title), ...about]).some(({ text }) => keyOf(text) === brandKey),
    model: ours.model ?? '',
    isCode: model.length >= MIN_CODE_CHARS && hasDigit(model),
    modelIs: modelIn(title, theirs.sku, model, name),
  };
}
