import type { DetailName, ExplainedValue, Offer } from '#reading/model';
import type { Rule } from '../price/candidate.js';
import type { View } from './view.js';

/** A value that a field may have, and the words that it was read from. */
export interface Clue<Value> {
  value: Value;
  text: string;
}

export interface Finder<Value, Seen = View> extends Rule {
  /** It is costly, so it runs only if the rules before it have left no value. */
  isLastResort?: true;
  offers(view: Seen): (Clue<Value> | null | undefined | false)[];
}

export interface Sieve<Value, Seen = View> extends Rule {
  discards(value: Value, view: Seen, finder: Rule): boolean;
}

/** How a field is read: the first candidate, in the order of the finders, that no sieve discards. */
export interface Detail<Value, Seen = View> {
  finders: Finder<Value, Seen>[];
  sieves?: Sieve<Value, Seen>[];
}

export type Details = { [Name in DetailName]: Detail<NonNullable<Offer[Name]>> };

export function clue<Value>(value: Value | null | undefined, text?: string | null): Clue<Value> | null {
  return value === null || value === undefined || value === '' ? null : { value, text: text ?? '' };
}

// An explanation is read by a person, and stored for every page.
const MAX_CLUES_OF_A_FINDER = 5;
const MAX_QUOTED_CHARS = 120;

const spelled = (value: unknown) => (Array.isArray(value) ? `${value.length} listed` : String(value));

export function settle<Value, Seen>(
  field: DetailName,
  { finders, sieves = [] }: Detail<Value, Seen>,
  view: Seen,
) {
  let chosen: Clue<Value> | undefined;
  const explained = new Map<string, ExplainedValue>();
  for (const finder of finders) {
    if (chosen && finder.isLastResort) continue;
    const clues = finder.offers(view).filter((one) => !!one);
    for (const found of clues.slice(0, MAX_CLUES_OF_A_FINDER)) {
      const sieve = sieves.find(({ discards }) => discards(found.value, view, finder));
      if (!sieve) chosen ??= found;
      const value = spelled(found.value).slice(0, MAX_QUOTED_CHARS);
      const standing = found === chosen ? 'chosen' : found.value === chosen?.value ? 'agrees' : 'outranked';
      const { name: rule, reason } = sieve ?? finder;
      const text = found.text.slice(0, MAX_QUOTED_CHARS);
      const key = `${rule} ${value}`;
      if (!explained.has(key))
        explained.set(key, { field, value, text, verdict: sieve ? 'discarded' : standing, rule, reason });
    }
  }
  return { value: chosen?.value, explained: [...explained.values()] };
}
