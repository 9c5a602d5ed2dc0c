import Big from 'big.js';
import { fold } from '#base/text';
import { availabilityIn, availabilityOf, type Candidate } from '#reading/offer';
import { plainText } from '#reading/page';
import type { Field, Locator, Template } from '#reading/rules';
import type { Lesson } from './lesson.js';
import { priceBy } from './price.js';
import type { Spot } from './spots.js';

const MAX_TITLE_CHARS = 300;
const MAX_STOCK_CHARS = 110;

/** What a locator reads. Equal values are equal strings. */
export interface Finding {
  value: string;
  spot: Spot;
  /** Only for a price. */
  candidate?: Candidate;
}

export type Allowances = Pick<Template, 'despite' | 'words'>;
export const NO_ALLOWANCES: Allowances = { despite: [], words: [] };

/** The one spelling of a field's value. */
export const spellingOf = (field: Field, written: string) =>
  field === 'price' ? Big(written).toFixed() : plainText(written);

/** The words of a stock message, without a count that changes. */
export const stockWordsOf = (text: string) => fold(plainText(text)).replace(/\d+/g, '#');

export function availabilityAt({ text, position }: Pick<Spot, 'text' | 'position'>, { words }: Allowances) {
  if (text.length > MAX_STOCK_CHARS) return null;
  const known = words.find((one) => one.text === stockWordsOf(text));
  return (
    known?.availability ??
    (position === null ? availabilityOf(text) : null) ??
    availabilityIn(fold(plainText(text)))
  );
}

export function findingOf(
  lesson: Lesson,
  field: Field,
  locator: Locator,
  allowed: Allowances,
): Finding | null {
  if (field === 'price') {
    const price = priceBy(lesson, locator, allowed.despite);
    return price && { ...price, value: spellingOf(field, price.candidate.amount) };
  }
  for (const spot of lesson.spotsOf(locator)) {
    if (spot.element && lesson.scene.regions.of(spot.element) === 'other-products') continue;
    const value =
      field === 'title'
        ? spot.text.length <= MAX_TITLE_CHARS && plainText(spot.text)
        : availabilityAt(spot, allowed);
    if (value) return { value, spot };
  }
  return null;
}
