import { compareAmounts, normalizeAmount } from '#base/money';
import { sameAmount } from '../price/candidate.js';
import { isAboutShipping, isPer } from '../price/rules/by-wording.js';
import type { Fragment } from '../visible/fragments.js';
import { type Line, linesIn } from '../visible/lines.js';
import {
  DELIVERY_INCLUDED,
  FREE,
  MEASURE,
  OTHER_DELIVERY,
  SHIPPING,
  THRESHOLD,
  THRESHOLD_AFTER,
} from '../vocabulary/charges.js';
import { MEMBER } from '../vocabulary/conditions.js';
import { FROM } from '../vocabulary/reference.js';
import { NEW } from '../vocabulary/wear.js';
import { clue, type Detail } from './detail.js';
import { amountsOn, type View } from './view.js';

// In characters of visible text, tuned on the corpus: the banner at a page's top.
const BANNER_CHARS = 400;
const MAX_LINE_CHARS = 140;

const isOrdinary = (words: string) => !OTHER_DELIVERY.within.test(words) && !MEMBER.within.test(words);

/** "Free shipping", in one breath: "Shipping $5, free returns" has both words too. */
export function promisesFree(words: string): boolean {
  const free = FREE.within.exec(words);
  if (!free) return DELIVERY_INCLUDED.within.test(words);
  const [lead, tail] = [words.slice(0, free.index), words.slice(free.index + free[0].length)];
  return (
    SHIPPING.within.test(free[0]) ||
    SHIPPING.starting.test(words.slice(free.index)) ||
    SHIPPING.starting.test(tail.replace(/^\w*(?: (?:standard|uk|us|ground|home|domestic))*/, '')) ||
    SHIPPING.ending.test(lead.replace(/(?:is|ist|standard) $/, '')) ||
    (SHIPPING.within.test(lead) && !/[\d,;.|&]/.test(lead) && !/^\s?\p{L}/u.test(tail))
  );
}

export function isOrderValue({ before, after, next }: Fragment): boolean {
  return (
    THRESHOLD.ending.test(before) ||
    FROM.ending.test(before) ||
    THRESHOLD_AFTER.starting.test(next) ||
    /^\+/.test(next) ||
    (promisesFree(before) && !/:\s*$/.test(before)) ||
    FREE.starting.test(after)
  );
}

function ownLines({ notes, regions }: View, says: (line: Line) => boolean): Line[] {
  return notes.filter((line) => says(line) && !regions.of(line.element));
}

const namesFreeDelivery = ({ words }: Line) => FREE.within.test(words) && SHIPPING.within.test(words);

/** The lines that make delivery free from an order value, and whether the price reaches that. */
function thresholds(view: View) {
  const banner = linesIn(
    view.page.visible,
    { start: 0, end: Math.min(BANNER_CHARS, view.zone.start) },
    MAX_LINE_CHARS,
  );
  return [...ownLines(view, namesFreeDelivery), ...banner.filter(namesFreeDelivery)].flatMap((line) => {
    // "New from $5, free delivery" is another seller's offer.
    if (NEW.starting.test(line.words) || !view.chosen || !isOrdinary(line.words)) return [];
    const bound = amountsOn(view, line).findLast((one) => one !== view.shown && isOrderValue(one));
    return bound ? { line, isReached: compareAmounts(view.chosen.amount, bound.amount) >= 0 } : [];
  });
}

function charges(view: View) {
  const { chosen, offer } = view;
  const found = ownLines(view, (line) => amountsOn(view, line).some(isAboutShipping))
    .filter(({ words }) =>
      isOrdinary(words.split(/[.;|] (?=\p{L}{4})/u).find((part) => SHIPPING.within.test(part)) ?? words),
    )
    .flatMap((line) => amountsOn(view, line))
    .filter(
      (one) =>
        chosen &&
        !sameAmount(one, chosen) &&
        !one.isStruck &&
        (one.currency ?? offer.currency) === offer.currency &&
        isAboutShipping(one) &&
        !isOrderValue(one) &&
        !isPer(one.next, MEASURE) &&
        isOrdinary(one.before) &&
        (SHIPPING.within.test(one.before) || (SHIPPING.within.test(one.after) && isOrdinary(one.after))),
    );
  return new Set(found.map(({ amount }) => Number(amount))).size === 1 ? found : [];
}

const money = (amount: string, { offer }: View) => normalizeAmount(amount, offer.currency);

export const SHIPPING_CHARGE: Detail<string> = {
  finders: [
    {
      name: 'free-from-a-value',
      reason: 'Delivery is free from an order value that the price reaches.',
      offers(view) {
        const all = thresholds(view);
        return all.every(({ isReached }) => isReached)
          ? all.map(({ line }) => clue(money('0', view), line.text))
          : [];
      },
    },
    {
      name: 'charged',
      reason: 'The page gives it by the price as the one charge for standard delivery.',
      offers: (view) => charges(view).map(({ amount, text }) => clue(money(amount, view), text)),
    },
    {
      name: 'free',
      reason: 'A line by the price says that delivery is free, and the page names no order value for that.',
      offers: (view) =>
        thresholds(view).length > 0
          ? []
          : ownLines(view, ({ words }) => promisesFree(words))
              .filter(
                (line) =>
                  isOrdinary(line.words) &&
                  !/[*%]|\d\+/.test(line.text) &&
                  !THRESHOLD.within.test(line.words),
              )
              .filter((line) => amountsOn(view, line).every((one) => !one.discardedBy || one.isStruck))
              .map(({ text }) => clue(money('0', view), text)),
    },
    {
      name: 'declared',
      reason: 'The markup gives it as the one rate of this offer.',
      offers(view) {
        const rates = view.chosen ? view.priced.flatMap(({ shipping = [] }) => shipping) : [];
        return new Set(rates.map(Number)).size === 1 ? rates.map((rate) => clue(money(rate, view))) : [];
      },
    },
  ],
  sieves: [
    {
      name: 'under-the-free-value',
      reason: 'Delivery is free only from an order value that the price does not reach.',
      discards: (charge, view) =>
        Number(charge) === 0 && thresholds(view).some(({ isReached }) => !isReached),
    },
  ],
};
