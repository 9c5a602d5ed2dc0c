import Big from 'big.js';
import { compareAmounts, findMoney } from '#base/money';
import { type DataAnswer, isWellAnswered } from './data.js';
import { type Leaf, mapLeaves, type Value } from './leaves.js';

/** How an amount is written in data: as a number of units or of hundredths, or as a page would show it. */
export type Notation = 'units' | 'cents' | 'text';

export interface PricePlace {
  /** Which of the answers it is in. */
  index: number;
  path: string;
  kind: string;
  notation: Notation;
}

const NOTATIONS: Notation[] = ['units', 'cents', 'text'];
const MAX_AMOUNT_CHARS = 40;

export function amountIn(value: Value, notation: Notation): string | null {
  const text = String(value);
  if (text.length > MAX_AMOUNT_CHARS) return null;
  const isPlain = /^\d+(?:\.\d+)?$/.test(text);
  if (notation !== 'text')
    return isPlain ? new Big(text).div(notation === 'cents' ? 100 : 1).toFixed() : null;
  // Without a sign, an amount such as "1.299,00" is not found.
  const [found, other] = isPlain ? [] : findMoney(/^[\d\s.,']+$/.test(text) ? `${text} €` : text);
  return found && !other ? found.amount : null;
}

export function notationOf(value: Value, amount: string): Notation | undefined {
  return NOTATIONS.find((notation) => {
    const found = amountIn(value, notation);
    return found !== null && compareAmounts(found, amount) === 0;
  });
}

/** Every place in a page's JSON that has the price. Any of them may have it by chance. */
export function placesOfPrice(answers: DataAnswer[], price: string): PricePlace[] {
  const places: PricePlace[] = [];
  const lastDigit = price.replace(/\..*/, '').slice(-1).replace('0', '');
  for (const [index, answer] of answers.entries()) {
    if (!isWellAnswered(answer)) continue;
    mapLeaves(answer.text, index, ({ path, kind, value }) => {
      const notation =
        path !== `$[${index}]` && String(value).includes(lastDigit) && notationOf(value, price);
      return notation ? places.push({ index, path, kind, notation }) : null;
    });
  }
  return places;
}

/** The value with `marked` in place of the price, which differs from it in the last digit before the point. */
function rewritten({ value }: Leaf, notation: Notation, marked: string): Value {
  if (notation === 'text') {
    const whole = marked.replace(/\..*/, '');
    let seen = 0;
    return String(value).replace(/\d/g, (digit) => (++seen === whole.length ? whole.slice(-1) : digit));
  }
  const amount = new Big(marked).times(notation === 'cents' ? 100 : 1);
  return typeof value === 'number'
    ? amount.toNumber()
    : amount.toFixed(String(value).split('.')[1]?.length ?? 0);
}

/**
 * The answers with another amount in each place that has the price. A page that is given these shows by its
 * price which place it reads. Past nine places, those of one kind get the same amount.
 */
export function markPrices(answers: DataAnswer[], places: PricePlace[], price: string) {
  const [whole = '', fraction = '0'] = price.split('.');
  // Lower ones first: a higher amount could pass the former price, and end the sale.
  const amounts = [9, 8, 7, 6, 5, 4, 3, 2, 1]
    .map((step) => `${whole.slice(0, -1)}${(Number(whole.slice(-1)) + step) % 10}.${fraction}`)
    .filter((amount) => Number(amount) > 0);
  const groupOf = ({ path, kind }: PricePlace) => (places.length > amounts.length ? kind : path);
  const groups = [...new Set(places.map(groupOf))].slice(0, amounts.length);
  const marks = new Map(
    places.map((place) => [place.path, { place, amount: amounts[groups.indexOf(groupOf(place))] }]),
  );

  const texts = answers.map(({ text }, index) => {
    if (!places.some((place) => place.index === index)) return text;
    const marked = mapLeaves(text, index, (leaf) => {
      const mark = marks.get(leaf.path);
      return mark?.amount ? rewritten(leaf, mark.place.notation, mark.amount) : leaf.value;
    });
    return JSON.stringify(marked);
  });
  const placeOf = (shown: string) =>
    [...marks.values()].find(({ amount }) => amount && compareAmounts(amount, shown) === 0)?.place ?? null;
  return { texts, placeOf };
}
