import Big from 'big.js';
import { compareAmounts, decimalsOf, normalizeAmount } from '#base/money';
import { ratio } from '../price/candidate.js';
import type { Fragment } from '../visible/fragments.js';
import { COUPON, RESTRICTED } from '../vocabulary/charges.js';
import { SAVING, SAVING_AFTER } from '../vocabulary/reference.js';
import { clue, type Detail } from './detail.js';
import { isOrderValue } from './shipping.js';
import { amountsOn, type View } from './view.js';

// A code that leaves less than this share of the price is a misreading.
const MIN_SHARE = 0.5;

const isSaving = ({ before, after, isNegative }: Fragment) =>
  isNegative || SAVING.ending.test(before) || SAVING_AFTER.starting.test(after);

/** The lines that offer a code to everyone, for an order as small as this one, each with its other amounts. */
function offersOfCodes(view: View) {
  const { chosen, lines } = view;
  return lines.flatMap((line) => {
    const { words } = line;
    if (!chosen || !COUPON.within.test(words) || RESTRICTED.within.test(words)) return [];
    const amounts = amountsOn(view, line).filter(
      (one) => one.discardedBy !== null || one.amount !== chosen.amount,
    );
    const isMet = amounts
      .filter(isOrderValue)
      .every(({ amount }) => compareAmounts(chosen.amount, amount) >= 0);
    return isMet
      ? {
          line,
          price: Big(chosen.amount),
          amounts: amounts.filter((one) => !isOrderValue(one) && !one.isStruck),
        }
      : [];
  });
}

function money(amount: Big, { offer: { currency } }: View): string | null {
  return amount.gt(0) ? normalizeAmount(amount.round(decimalsOf(currency)).toFixed(), currency) : null;
}

export const COUPON_PRICE: Detail<string> = {
  finders: [
    {
      name: 'stated',
      reason: 'The page gives it as the price with a code.',
      offers: (view) =>
        [
          ...offersOfCodes(view).flatMap(({ amounts }) => amounts),
          ...view.fragments.filter(
            ({ before, after, discardedBy }) =>
              discardedBy?.finds === 'other-terms' &&
              COUPON.within.test(`${before} ${after}`) &&
              !RESTRICTED.within.test(`${before} ${after}`),
          ),
        ]
          .filter((one) => !isSaving(one))
          .map(({ amount, text }) => clue(money(Big(amount), view), text)),
    },
    {
      name: 'less-the-saving',
      reason: 'It is the price less what a code on the page saves.',
      offers: (view) =>
        offersOfCodes(view).map(({ line, price, amounts }) => {
          const [percent, other] = [...line.text.matchAll(/(?<![\d.,])(\d{1,2}) ?%|% ?(\d{1,2})(?!\d)/g)];
          const saving = percent
            ? price.times(percent[1] ?? percent[2] ?? 0).div(100)
            : amounts.find(isSaving)?.amount;
          return !other && !!saving && clue(money(price.minus(saving), view), line.text);
        }),
    },
  ],
  sieves: [
    {
      name: 'no-discount',
      reason: 'It is not under the price, or under half of it.',
      discards: (amount, { chosen }) =>
        !chosen || ratio({ amount }, chosen) >= 1 || ratio({ amount }, chosen) < MIN_SHARE,
    },
  ],
};
