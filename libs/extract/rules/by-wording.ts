import { namePattern } from '../page/element.js';
import type { Fragment } from '../visible/fragments.js';
import {
  EXTRA,
  FREE,
  INCLUDED,
  INSTALMENT,
  INSTALMENT_LEAD,
  MEASURE,
  PER,
  PERIOD,
  PERIOD_AFTER,
  SHIPPING,
  THRESHOLD,
  THRESHOLD_AFTER,
  UNIT_PRICE,
} from '../vocabulary/charges.js';
import { MEMBER, MULTIBUY, NON_MEMBER, USED } from '../vocabulary/conditions.js';
import type { Phrases } from '../vocabulary/phrases.js';
import {
  APPROXIMATE,
  FROM,
  PRICE_LABEL,
  REFERENCE,
  REFERENCE_AFTER,
  SAVING,
  SAVING_AFTER,
} from '../vocabulary/reference.js';
import type { DiscardRule } from './rule.js';

const SAVING_NAME = namePattern(
  'savings?|you-save|saved?|(?:discount|saving)-(?:amount|value|badge)|cash-back|rewards?',
);
const SHIPPING_NAME = namePattern(
  '(?<!free-|fast-|and-)(?:shipping|delivery|postage|freight|versand(?:kosten)?)',
);
const INSTALMENT_NAME = namePattern(
  'install?ments?|monthly|per-month|financ(?:e|ing)|klarna|afterpay|affirm|parcel(?:as?|amento|ado)|cuotas?|emi',
);
const UNIT_NAME = namePattern(
  '(?:price-)?per-(?:unit|kg|kilo|litre|liter|measure)|grundpreis|ppu|price-unit-(?:content|reference)',
);
const MEMBER_NAME = namePattern('(?<!non-)(?:members?|club|loyalty|vip|coupon|subscription|subscribe)');

/** Whether the words say "per" and then one of `units`, as in "/ 100 g" and "im Monat". */
function isPer(words: string, units: Phrases): boolean {
  const per = PER.starting.exec(words);
  return !!per && units.starting.test(words.slice(per[0].length).replace(/^\s*[\d.,]*\s*/, ''));
}

/** Whether the words end with a phrase, or hold one that no label of a price follows. */
function governs(phrase: Phrases, before: string): boolean {
  const found = phrase.within.exec(before);
  if (!found) return false;
  const rest = before.slice(found.index + found[0].length);
  return !(/[.!|,;]\s/.test(rest) && PRICE_LABEL.ending.test(rest));
}

// "7折" is 70% of the list price, and what follows it is the price.
const RATE = /\d ?折/;
const QUANTITY_BAND = /^(?:[≥>] ?(?=\d+$))?(\d+)(?: ?[-–~] ?\d+| ?\+|(?<=[≥>] ?\d+))(?: \p{L}{2,7}\.?)?:?$/u;
const PERCENTAGE = /\(?-?\d+(?:[.,]\d+)?\s?%\)?/;

const MAX_CHARGE_LABEL_CHARS = 25;

function isAboutShipping({ before, after, names }: Fragment): boolean {
  const isTerms = (words: string) => FREE.within.test(words) || INCLUDED.within.test(words);
  // "Free shipping $28" is a badge and a price; "Free shipping from $28" is not.
  const isBadge =
    isTerms(before) &&
    !/:\s*$/.test(before) &&
    [SHIPPING, FREE, INCLUDED, PRICE_LABEL].some(({ ending }) => ending.test(before));
  if (governs(SHIPPING, before) && !isBadge) return true;
  if (
    FROM.ending.test(before) &&
    /^\p{L}/u.test(after) &&
    !INCLUDED.starting.test(after) &&
    FREE.within.test(after) &&
    SHIPPING.within.test(after)
  )
    return true;
  const isNamedAfter =
    SHIPPING.starting.test(after.replace(/^(?:de|di|for|fur|za) /, '')) &&
    !/\d/.test(after) &&
    after.length < MAX_CHARGE_LABEL_CHARS;
  return (isNamedAfter || SHIPPING_NAME.test(names)) && !isTerms(`${before} ${after}`);
}

/** Rules that judge an amount by its look and by the words and names around it. */
export const BY_WORDING: DiscardRule<Fragment>[] = [
  {
    name: 'struck-through',
    reason: 'A crossed-out amount is a former price.',
    discards: ({ isStruck }) => isStruck,
  },
  {
    name: 'reference-price',
    reason: 'It is labelled as a former or recommended price.',
    discards: ({ before, after }) =>
      REFERENCE.ending.test(before.replace(/\(.*\)|[¹²³*]|\d\)/g, '')) ||
      (before.length > 20 && REFERENCE.starting.test(before) && !PRICE_LABEL.ending.test(before)) ||
      REFERENCE_AFTER.whole.test(after),
  },
  {
    name: 'conversion',
    reason: 'It is an estimate in another currency.',
    discards: ({ before }) => APPROXIMATE.ending.test(before),
  },
  {
    name: 'saving',
    reason: 'It is an amount saved, not an amount paid.',
    discards: ({ before, after, names, isNegative }) =>
      isNegative ||
      SAVING.ending.test(before.replace(RATE, '')) ||
      (/[:(]\s*$/.test(before) && SAVING.ending.test(before.replace(PERCENTAGE, ''))) ||
      (SAVING_AFTER.starting.test(after) && !/\d/.test(after.slice(0, 14)) && !PERCENTAGE.test(after)) ||
      (SAVING_NAME.test(names) && !/price/.test(names.slice(0, names.search(SAVING_NAME)))),
  },
  {
    name: 'threshold',
    reason: 'It is an order value to reach, or the bound of a filter.',
    discards: ({ before, next }) =>
      THRESHOLD.ending.test(before) ||
      THRESHOLD_AFTER.starting.test(next) ||
      (/^\+/.test(next) && SHIPPING.within.test(before)),
  },
  {
    name: 'shipping',
    reason: 'It is a delivery charge, or the order value for free delivery.',
    discards: isAboutShipping,
  },
  {
    name: 'instalment',
    reason: 'It is one of several payments.',
    discards: ({ before, after, next, names }) =>
      isPer(next, PERIOD) ||
      PERIOD_AFTER.starting.test(after) ||
      (INSTALMENT_LEAD.ending.test(before) && !/(?<!\d)1 ?[x×]/.test(before)) ||
      governs(INSTALMENT, before) ||
      INSTALMENT_NAME.test(names),
  },
  {
    name: 'extra-charge',
    reason: 'It is a fee, a surcharge or the price of an extra.',
    discards: ({ before, after, region }) =>
      region === 'extras' ||
      /(?<!\d ?)\+\s*$/.test(before) ||
      governs(EXTRA, before) ||
      EXTRA.whole.test(after),
  },
  {
    name: 'multibuy',
    reason: 'It is the price when buying several.',
    discards: ({ before, after }) =>
      Number(QUANTITY_BAND.exec(before)?.[1]) > 1 ||
      [before, after].some(
        (words) =>
          MULTIBUY.within.test(words) && !/(?<![\d.,])1(?![\d.,])/.test(words) && !PERCENTAGE.test(words),
      ),
  },
];

/** A description of a price that is the one to pay only when the page shows no plainer one. */
export interface Lesser {
  name: string;
  reason: string;
  /** It is a bargain, so the plain price is no lower. */
  isCheaper: boolean;
  describes(fragment: Fragment): boolean;
}

export const CONDITIONAL: Lesser[] = [
  {
    name: 'unit-price',
    isCheaper: false,
    reason: 'It is the price of a measure, and the page also prices the item.',
    describes: ({ before, next, names }) =>
      isPer(next, MEASURE) ||
      UNIT_PRICE.within.test(before) ||
      (/[=:/]\s*$/.test(before) &&
        MEASURE.ending.test(before.replace(/[=/]\s*$/, '')) &&
        /(?<![\d.,])(?:1|100) ?\p{L}|\/|per /u.test(before)) ||
      UNIT_NAME.test(names),
  },
  {
    name: 'member-price',
    isCheaper: true,
    reason: 'It needs a membership, a code or a subscription, and the page also has a price for everybody.',
    describes: ({ before, after, names }) =>
      !NON_MEMBER.within.test(`${before} ${after}`) &&
      (MEMBER.within.test(before) || MEMBER.within.test(after.slice(0, 30)) || MEMBER_NAME.test(names)),
  },
  {
    name: 'used-offer',
    isCheaper: true,
    reason: "It is a used item or another seller's offer, and the page also prices its own.",
    describes: ({ before, after }) => USED.within.test(before) || USED.starting.test(after),
  },
];
