import { memoized } from '#base/memo';
import { type FoundMoney, findMoney, type MoneyHints, parseMoney } from '#base/money';
import type { Tuning } from '#reading/model';
import { type Layout, lengthOf, lineage, namePattern, namesOf, runAt } from '#reading/page';

/** An amount in laid-out text. */
export interface Amount {
  amount: string;
  currency: string | null;
  /** The currency's sign or word as written; null for a bare number in a price element. */
  clue: string | null;
  start: number;
  end: number;
}

export const PRICE_NAME =
  /price|preis|prix|prijs|preci?o|prezzo|(?<![a-z])(?:cena|pris|pret|hinta|fiyat|harga|kaina|hind|money|amount|cost)/;
const NOT_MONEY_NAME = namePattern(
  'percent(?:age)?',
  'qty',
  'quantity',
  'count',
  'points?',
  'rating',
  'filter',
  'slider',
);
const BARE_NUMBER = /^[*\s]*(\p{Nd}[\p{Nd}.,'’\s]{0,14}(?:[.,:][-–—]{1,2})?)[*\s]*$/u;
// A wrapper with more text than this says nothing about one number inside it.
const MAX_PRICE_ELEMENT_CHARS = 40;

/** Every amount with a currency clue, and every number that stands alone in an element named as a price. */
export function findAmounts(layout: Layout, hints: MoneyHints, clues: Tuning['clues'] = []): Amount[] {
  const amounts: Amount[] = [];
  const moneyIn = memoized((piece: string) => withClues(piece, findMoney(piece, hints), clues, hints));
  let next = 0;
  for (const piece of layout.text.split(/[\n\u2502]/)) {
    const index = next;
    next += piece.length + 1;
    if (!/\p{Nd}/u.test(piece)) continue;
    const found = moneyIn(piece);
    for (const money of found) {
      const isWeight = /^pounds?$/i.test(money.clue) && !isInPriceElement(layout, index + money.start);
      if (!isWeight) amounts.push({ ...money, start: index + money.start, end: index + money.end });
    }
    const bare = found.length === 0 ? BARE_NUMBER.exec(piece)?.[1]?.trim() : undefined;
    if (!bare) continue;
    const start = index + piece.indexOf(bare);
    const isFootnoteMark = bare.length === 1 && runAt(layout, start).element.tagName === 'sup';
    const money = !isFootnoteMark && isInPriceElement(layout, start) && parseMoney(bare, hints);
    if (money)
      amounts.push({ amount: money.amount, currency: null, clue: null, start, end: start + bare.length });
  }
  return amounts;
}

const NUMBER = /\p{Nd}(?:[\p{Nd}.,'’]|\s(?=\p{Nd}{3})){0,20}/gu;

/** Adds the numbers that stand beside one of a shop's own words for its currency. */
function withClues(
  piece: string,
  found: FoundMoney[],
  clues: NonNullable<Tuning['clues']>,
  hints: MoneyHints,
) {
  if (clues.length === 0) return found;
  const added = [...piece.matchAll(NUMBER)].flatMap(({ 0: digits, index }) => {
    const end = index + digits.length;
    const beside = clues.flatMap(({ word, currency }) => {
      const before = piece.slice(Math.max(0, index - word.length - 1), index).trimEnd();
      const after = piece.slice(end, end + word.length + 1).trimStart();
      const lower = word.toLowerCase();
      return before.toLowerCase().endsWith(lower) || after.toLowerCase().startsWith(lower) ? currency : [];
    });
    const [currency] = beside;
    const money = currency && parseMoney(digits, { ...hints, currency });
    return money ? { amount: money.amount, currency, clue: currency, start: index, end } : [];
  });
  const kept = found.filter((one) => !added.some(({ start, end }) => start < one.end && one.start < end));
  return [...kept, ...added].sort((first, second) => first.start - second.start);
}

function isInPriceElement(layout: Layout, offset: number): boolean {
  const names = lineage(
    runAt(layout, offset).element,
    (element) => lengthOf(layout, element) <= MAX_PRICE_ELEMENT_CHARS,
  )
    .slice(0, 3)
    .map(namesOf)
    .join('');
  return PRICE_NAME.test(names.replaceAll('amount', '')) && !NOT_MONEY_NAME.test(names);
}
