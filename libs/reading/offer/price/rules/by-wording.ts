import { fold } from '#base/text';
import { namePattern, type Phrases } from '#reading/page';
import type { Fragment } from '../../visible/fragments.js';
import {
  EXTRA,
  FREE,
  INCLUDED,
  INSTALMENT,
  INSTALMENT_LEAD,
  PER,
  PERIOD,
  PERIOD_AFTER,
  PLUS,
  SHIPPING,
  THRESHOLD,
  THRESHOLD_AFTER,
} from '../../vocabulary/charges.js';
import { MULTIBUY, NON_MEMBER, REBATE } from '../../vocabulary/conditions.js';
import {
  APPROXIMATE,
  FROM,
  PRICE_LABEL,
  REFERENCE,
  REFERENCE_AFTER,
  SALE_LABEL,
  SAVING,
  SAVING_AFTER,
} from '../../vocabulary/reference.js';
import { footnoteSays, lastSentence, PERCENTAGE } from './plain.js';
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

/** Whether the words say "per" and then one of `units`, as in "/ 100 g" and "im Monat". */
export function isPer(words: string, units: Phrases): boolean {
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

// The 7 of "j7+" counts nothing.
const MODEL_CODE = /\b[a-z]+\d+\+/g;

const MAX_CHARGE_LABEL_CHARS = 25;

function isCalledSaving(before: string): boolean {
  const label = /[:(]\s*$/.test(before) ? before.replace(PERCENTAGE, '') : before;
  return SAVING.ending.test(label.replace(RATE, '')) && !SALE_LABEL.ending.test(label);
}

const isWayToBuy = (before: string) =>
  NON_MEMBER.starting.test(before) && before.split(' ').length <= 3 && !EXTRA.within.test(before);

export function isAboutShipping({ before, after, names }: Fragment): boolean {
  const isTerms = (words: string) => FREE.within.test(words) || INCLUDED.within.test(words);
  // "Free shipping $28" is a badge and a price; "Free shipping from $28" is not.
  const isBadge =
    isTerms(before) &&
    !/:\s*$/.test(before) &&
    [SHIPPING, FREE, INCLUDED, PRICE_LABEL].some(({ ending }) => ending.test(before));
  // "One-time delivery" is a way to buy.
  if (governs(SHIPPING, before) && !isBadge && !isWayToBuy(before)) return true;
  if (
    FROM.ending.test(before) &&
    /^\p{L}/u.test(after) &&
    !INCLUDED.starting.test(after) &&
    FREE.within.test(after) &&
    SHIPPING.within.test(after)
  )
    return true;
  const [clause = ''] = after.split(/[.;|] /, 1);
  const isNamedAfter =
    SHIPPING.starting.test(after.replace(/^(?:de|di|for|fur|za) /, '')) &&
    !/\d/.test(clause) &&
    clause.length < MAX_CHARGE_LABEL_CHARS;
  return (
    (isNamedAfter || SHIPPING_NAME.test(names)) &&
    !isTerms(`${before.replace(PLUS.ending, '').split(/, /).at(-1)} ${clause}`)
  );
}

/** Rules that judge an amount by its look and by the words and names around it. */
export const BY_WORDING: DiscardRule<Fragment>[] = [
  {
    name: 'struck-through',
    finds: 'former-price',
    reason: 'A crossed-out amount is a former price.',
    discards: ({ isStruck }) => isStruck,
  },
  {
    name: 'discarding-word',
    reason: "One of the discarding words in the shop's profile stands beside it.",
    discards: ({ before, after }, { tuning }) =>
      !!tuning.discardWords?.some((word) => before.includes(fold(word)) || after.includes(fold(word))),
  },
  {
    name: 'reference-price',
    finds: 'former-price',
    reason: 'It is labelled as a former or recommended price.',
    discards: ({ before, after }) =>
      REFERENCE.ending.test(before.replace(/\(.*\)|[¹²³*]|\d\)/g, '')) ||
      (before.length > 20 && REFERENCE.starting.test(before) && !PRICE_LABEL.ending.test(before)) ||
      REFERENCE_AFTER.whole.test(after),
  },
  {
    name: 'conversion',
    reason: 'It is an estimate in another currency.',
    discards: ({ before }) =>
      [before, before.replace(/ [a-z]{3}:?$/, '')].some((words) => APPROXIMATE.ending.test(words)),
  },
  {
    name: 'saving',
    finds: 'saving',
    reason: 'It is an amount saved, not an amount paid.',
    discards: ({ before, after, names, isNegative }) =>
      isNegative ||
      isCalledSaving(before) ||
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
      isPer(next || after, PERIOD) ||
      PERIOD_AFTER.starting.test(after) ||
      (INSTALMENT_LEAD.ending.test(before) && !/(?<!\d)1 ?[x×]/.test(before)) ||
      governs(INSTALMENT, before) ||
      INSTALMENT_NAME.test(names),
  },
  {
    name: 'after-rebate',
    finds: 'after-rebate',
    reason:
      'It is what is left after a trade-in, a rebate or with a contract, as its label or its footnote says.',
    discards: (fragment) =>
      !NON_MEMBER.within.test(`${fragment.before} ${fragment.after}`) &&
      (REBATE.within.test(lastSentence(fragment.before)) ||
        REBATE.starting.test(fragment.after) ||
        footnoteSays(fragment, REBATE)),
  },
  {
    name: 'extra-charge',
    reason: 'It is a fee, a surcharge or the price of an extra.',
    discards: ({ before, after, region }) =>
      region === 'extras' ||
      /(?<!\d ?)\+\s*$/.test(before) ||
      (governs(EXTRA, before) && !NON_MEMBER.within.test(before)) ||
      EXTRA.whole.test(after),
  },
  {
    name: 'multibuy',
    reason: 'It is the price when buying several.',
    discards: ({ before, after }) =>
      Number(QUANTITY_BAND.exec(before)?.[1]) > 1 ||
      [before, after].some(
        (words) =>
          MULTIBUY.within.test(words.replace(MODEL_CODE, '')) &&
          !/(?<![\d.,])1(?![\d.,])/.test(words) &&
          !PERCENTAGE.test(words),
      ),
  },
];
