import type { Phrases } from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { FREE, PIECE, SHIPPING, TAX, WITH_TAX } from '../../vocabulary/charges.js';
import { NON_MEMBER } from '../../vocabulary/conditions.js';
import { FROM, PRICE_LABEL, PROMOTION, RANGE, SALE_LABEL } from '../../vocabulary/reference.js';
import { BUY, BUY_ALONE, IN_STOCK } from '../../vocabulary/stock.js';
import { isFormerPrice, ratio } from '../candidate.js';

export const PERCENTAGE = /\(?-?\d+(?:[.,]\d+)?\s?%\)?/;

// "Price with the app" holds a label too, but goes on.
const ENDS_LABEL = [PRICE_LABEL, SALE_LABEL, PROMOTION, WITH_TAX, IN_STOCK];
const FOLLOWS_PRICE = [TAX, WITH_TAX, SALE_LABEL, PROMOTION, NON_MEMBER, PIECE, IN_STOCK, BUY, BUY_ALONE];
// In characters of visible text, tuned on the corpus.
const BESIDE_CHARS = 70;
const MAX_BADGE_CHARS = 20;
const MAX_NOTE_OPENING_CHARS = 60;
// VAT runs from 2.1% to 27%.
export const MAX_TAX_FACTOR = 1.28;

function says(words: string): boolean {
  return !PERCENTAGE.test(words) && /[\p{L}\d]/u.test(words);
}

/** "Free shipping", and nothing about an order's value. */
function isFreeBadge(words: string): boolean {
  return words.length <= MAX_BADGE_CHARS && FREE.within.test(words);
}

/** Whether words stand with it that a plain price does not have. What they mean need not be known. */
export function isQualified(fragment: Fragment): boolean {
  const { after } = fragment;
  const before = fragment.before.replace(FROM.ending, '');
  return (
    (says(before) &&
      !NON_MEMBER.within.test(before) &&
      !ENDS_LABEL.some(({ ending }) => ending.test(before))) ||
    (says(after) && !isFreeBadge(after) && !FOLLOWS_PRICE.some(({ within }) => within.test(after)))
  );
}

/** Whether it is the lowest of several, as in "from $5" and "$5 – $9". */
export const isStartingPrice = ({ before, next }: Fragment) =>
  RANGE.whole.test(next) || FROM.whole.test(before);

export function isBesideFormerPrice(fragment: Fragment, { fragments }: Scene): boolean {
  return fragments.some(
    (other) =>
      isFormerPrice(other) &&
      Math.abs(other.position - fragment.position) < BESIDE_CHARS &&
      ratio(other, fragment) > 1,
  );
}

/** Whether a factor adds a whole or half percentage, as tax rates do. */
export function isTaxFactor(factor: number): boolean {
  return factor > 1 && factor <= MAX_TAX_FACTOR && Math.abs(factor * 200 - Math.round(factor * 200)) < 0.1;
}

/** A footnote that starts with the tax is the shop's small print, which may mention anything. */
export const footnoteSays = ({ note }: Fragment, terms: Phrases) =>
  terms.within.test(note) && !TAX.within.test(note.slice(0, note.search(terms.within)));

/** Whether its footnote is about more than tax and delivery. */
export const hasOwnNote = ({ note }: Fragment) =>
  note !== '' && ![TAX, SHIPPING].some(({ within }) => within.test(note.slice(0, MAX_NOTE_OPENING_CHARS)));

export const lastSentence = (words: string) => words.split(/(?<=\p{L}{4}|\bin)[.!] /u).at(-1) ?? words;
