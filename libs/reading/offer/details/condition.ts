import { fold } from '#base/text';
import type { Condition } from '#reading/model';
import { isStanding, sameAmount } from '../price/candidate.js';
import { CONDITION_LABEL, NEW, REFURBISHED, SECOND_HAND, withoutVerbs } from '../vocabulary/wear.js';
import { clue, type Detail } from './detail.js';
import { declaredForPrice, labelled, type View } from './view.js';

/** Whether folded words call an item used or refurbished. */
export function wearIn(words: string): Condition | null {
  if (REFURBISHED.within.test(words)) return 'refurbished';
  return SECOND_HAND.within.test(withoutVerbs(words)) ? 'used' : null;
}

/** Where the price stands or, if it was refused, the first amount that could have been it. */
function headlines({ fragments, chosen }: View) {
  const standing = fragments.filter(isStanding);
  const price = chosen ?? standing[0];
  return standing.filter((one) => price && sameAmount(one, price));
}

export const CONDITION: Detail<Condition> = {
  finders: [
    {
      name: 'by-the-price',
      reason: 'The words by the price say so.',
      offers: (view) =>
        headlines(view).map(({ before, after, text }) =>
          clue(wearIn(`${before} ${after.slice(0, 20)}`), text),
        ),
    },
    {
      name: 'labelled',
      reason: 'The page gives it as the condition.',
      offers: (view) =>
        labelled(view, CONDITION_LABEL).map(({ value, text }) =>
          clue(wearIn(fold(value)) ?? (NEW.starting.test(fold(value)) ? 'new' : null), text),
        ),
    },
    {
      name: 'in-the-title',
      reason: 'The title says so, at its start or end or in brackets.',
      offers({ offer: { title } }) {
        const parts = fold(title ?? '').split(/[()[\]【】|,]|\s[-–—]\s/);
        const says = (part: string) =>
          REFURBISHED.within.test(part) ||
          SECOND_HAND.whole.test(part) ||
          (part !== parts[0] && SECOND_HAND.starting.test(part) && part.length < 25);
        return [clue(wearIn(parts.find(says) ?? ''), title)];
      },
    },
    {
      name: 'declared',
      reason: 'The markup says so.',
      offers: (view) => [
        declaredForPrice(view, 'condition'),
        ...view.products.map(({ condition }) => clue(condition)),
      ],
    },
  ],
};
