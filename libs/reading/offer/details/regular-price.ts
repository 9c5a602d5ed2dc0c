import { normalizeAmount } from '#base/money';
import { isFormerPrice, ratio } from '../price/candidate.js';
import { clue, type Detail } from './detail.js';
import type { View } from './view.js';

// In characters of visible text, tuned on the corpus.
const FORMER_PRICE_REACH_CHARS = 120;
// A former price more than twenty times the present one is in another unit.
const MAX_REDUCTION = 20;

const formerPrices = ({ fragments, shown, offer }: View, isStruck: boolean) =>
  fragments
    .filter(
      (fragment) =>
        shown &&
        isFormerPrice(fragment) &&
        fragment.isStruck === isStruck &&
        (fragment.currency ?? shown.currency) === (shown.currency ?? fragment.currency) &&
        Math.abs(fragment.position - shown.position) <= FORMER_PRICE_REACH_CHARS,
    )
    .map(({ amount, text }) => clue(normalizeAmount(amount, offer.currency), text));

export const REGULAR_PRICE: Detail<string> = {
  finders: [
    {
      name: 'struck-beside',
      reason: 'It is crossed out beside the price.',
      offers: (view) => formerPrices(view, true),
    },
    {
      name: 'former-beside',
      reason: 'It stands beside the price as the former or recommended one.',
      offers: (view) => formerPrices(view, false),
    },
    {
      name: 'declared',
      reason: 'The markup gives it as the list price of this offer.',
      offers: ({ priced, chosen, offer }) =>
        priced.map(
          ({ amount, regularAmount }) =>
            Number(amount) === Number(chosen?.amount) &&
            !!regularAmount &&
            clue(normalizeAmount(regularAmount, offer.currency)),
        ),
    },
  ],
  sieves: [
    {
      name: 'no-reduction',
      reason: 'It is not above the price, or so far above that it is in another unit.',
      discards: (amount, { chosen }) =>
        !chosen || ratio({ amount }, chosen) <= 1 || ratio({ amount }, chosen) >= MAX_REDUCTION,
    },
  ],
};
