import { mentions, termsOf, wordsOf } from '../words.js';
import { coloursOf, editionOf, isAccessoryOf, isUsed } from './kinds.js';
import { differingMeasure, type Measured, measuredOf } from './measures.js';

export const BASES = ['gtin', 'model', 'title'] as const;

export type Ours = Record<'name' | 'brand' | 'model' | 'gtin', string | null>;
export type Theirs = Record<'title' | 'gtin' | 'sku', string | null> & { parts?: { text: string }[] };

export interface Match {
  /** From 0 to 1. */
  score: number;
  basis: (typeof BASES)[number];
  reason: string;
}

export type Verdict = Match | { score: 0; basis: null; reason: string };

const MIN_SHARED_TERMS = 0.75;
const MIN_OWN_MODEL_CHARS = 5;
const OTHER_COLOUR_FACTOR = 0.75;

const refused = (reason: string): Verdict => ({ score: 0, basis: null, reason });
const squashed = (text: string | null) => wordsOf(text ?? '').join('');
const hasDigit = (term: string) => /\d/.test(term);

/** Whether whole neighbouring words spell the model: "WH 1000-XM5" does "WH-1000XM5", and "WH-1000XM50" does not. */
function spells(text: string, model: string): boolean {
  const words = wordsOf(text);
  return words.some((_, from) =>
    [1, 2, 3, 4, 5].some((count) => words.slice(from, from + count).join('') === model),
  );
}

function byTitle(own: Measured, other: Measured, about: string): Verdict {
  const [wanted, found] = [termsOf(own.rest), termsOf(other.rest)];
  const has = (term: string) => found.includes(term) || spells(`${other.rest} ${about}`, term);
  const missing = wanted.filter((term) => !has(term));
  const extra = found.filter((term) => !wanted.includes(term) && !spells(own.rest, term));
  if (missing.some(hasDigit)) return refused(`Its title lacks "${missing.find(hasDigit)}".`);
  const recall = 1 - missing.length / wanted.length;
  // One word in the place of another makes another product: a lemon cake and a lime cake.
  const isSwapped =
    missing.some((term) => coloursOf(term).length === 0) && extra.length > 0 && wanted.length < 6;
  if (!(recall >= MIN_SHARED_TERMS) || isSwapped)
    return refused('Too few words of the name are in its title.');
  const unstated = [...own.measures.keys()].filter((dimension) => !other.measures.has(dimension));
  const precision = 1 - extra.length / Math.max(found.length, 1);
  return {
    score: 0.8 * (0.7 * recall + 0.3 * precision) * (unstated.length > 0 ? 0.8 : 1),
    basis: 'title',
    reason: `Its title has ${wanted.length - missing.length} of the name's ${wanted.length} words${unstated[0] ? `, but states no ${unstated[0]}` : ''}.`,
  };
}

/** Whether a shop's product is ours: by GTIN, then by brand and model number, then by title. */
export function matchOf(ours: Ours, theirs: Theirs): Verdict {
  const title = theirs.title ?? '';
  const name = [ours.brand, ours.name]
    .filter((part, at) => part && (at > 0 || !mentions(ours.name ?? '', part)))
    .join(' ');
  const [own, other] = [measuredOf(name), measuredOf(title)];
  const [ownPack, otherPack] = [own.pack ?? 1, other.pack ?? 1];
  const otherPackSize = refused(`It is a pack of ${otherPack}, not of ${ownPack}.`);
  if (isUsed(title) && !isUsed(name)) return refused('It is not new.');

  if (ours.gtin && theirs.gtin) {
    if (ours.gtin.padStart(14, '0') !== theirs.gtin.padStart(14, '0')) return refused('It has another GTIN.');
    // Sellers of multipacks often give the GTIN of the single item.
    return other.pack && otherPack !== ownPack
      ? otherPackSize
      : { score: 1, basis: 'gtin', reason: 'It has the same GTIN.' };
  }

  const differing = differingMeasure(own, other);
  if (differing) return refused(`It has another ${differing}.`);
  if (ownPack !== otherPack) return otherPackSize;
  if (isAccessoryOf(title, `${name} ${ours.model ?? ''}`)) return refused('It is an accessory.');
  if (ours.name && editionOf(`${name} ${ours.model ?? ''}`) !== editionOf(title))
    return refused('It is another edition.');

  const about = theirs.parts?.map(({ text }) => text).join(' ') ?? '';
  const model = squashed(ours.model);
  const hasBrand = !!ours.brand && spells(`${title} ${about}`, squashed(ours.brand));
  const hasModel = !!model && (spells(title, model) || squashed(theirs.sku) === model);
  // Our product may be the accessory, and theirs what it goes with.
  if (!hasModel && isAccessoryOf(name, title)) return refused('Ours is an accessory of it.');
  const codes = [...other.rest.matchAll(/(?:\b[a-z]{1,4}[ -])?[a-z]*\d[a-z\d-]*/g)].map(([code]) =>
    squashed(code),
  );
  const rival = codes.some((code) => code.length >= 4 && code.slice(0, 2) === model.slice(0, 2));
  const verdict: Verdict =
    hasModel && (hasBrand || (model.length >= MIN_OWN_MODEL_CHARS && hasDigit(model)))
      ? {
          score: hasBrand ? 0.95 : 0.85,
          basis: 'model',
          reason: `It has the same ${hasBrand ? 'brand and ' : ''}model number.`,
        }
      : rival && !hasModel
        ? refused('It has another model number.')
        : byTitle(own, other, about);
  if (!verdict.basis) return verdict;

  const [colours, otherColours] = [coloursOf(name), coloursOf(title)];
  const isOtherColour =
    colours.length > 0 && otherColours.length > 0 && !colours.some((colour) => otherColours.includes(colour));
  const score = Math.round(100 * verdict.score * (isOtherColour ? OTHER_COLOUR_FACTOR : 1)) / 100;
  return { ...verdict, score, reason: `${verdict.reason}${isOtherColour ? ' Its colour differs.' : ''}` };
}

/** What to search a shop for, the surest first. */
export function keywordsFor({ gtin, brand, model, name }: Ours): string[] {
  const branded = (text: string | null) =>
    text && (brand && !mentions(text, brand) ? `${brand} ${text}` : text);
  return [
    ...new Set([
      gtin,
      branded(model),
      branded(
        name &&
          measuredOf(name)
            .rest.replace(/[^\p{L}\p{N}'.-]+/gu, ' ')
            .trim(),
      ),
    ]),
  ].filter((one): one is string => !!one);
}
