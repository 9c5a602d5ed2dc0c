import { fold, namePattern } from '#reading/page';
import type { Fragment } from '../../visible/fragments.js';
import { MEASURE, PER, UNIT_PRICE } from '../../vocabulary/charges.js';
import { MEMBER, NON_MEMBER, USED } from '../../vocabulary/conditions.js';
import type { Rule } from '../candidate.js';
import { isPer } from './by-wording.js';

const UNIT_NAME = namePattern(
  '(?:price-)?per-(?:unit|kg|kilo|litre|liter|measure)|grundpreis|ppu|price-unit-(?:content|reference)',
);
const MEMBER_NAME = namePattern('(?<!non-)(?:members?|club|loyalty|vip|coupon|subscription|subscribe)');

const MAX_LOGO_CHARS = 30;

/** "Price per 100 g", with the amount still to come. */
function endsPerMeasure(before: string): boolean {
  const measure = MEASURE.ending.exec(before);
  return !!measure && PER.ending.test(before.slice(0, measure.index).replace(/(?<!\d)(?:1|100) ?$/, ''));
}

/** A loyalty scheme is often named by its logo alone. */
function hasMemberLogo({ wrappers }: Fragment): boolean {
  return wrappers.some(({ children }) =>
    children
      .slice(0, 3)
      .some(({ attribs: { alt } }) => alt && alt.length <= MAX_LOGO_CHARS && MEMBER.within.test(fold(alt))),
  );
}

/** A description of a price that is the one to pay only when the page shows no plainer one. */
export interface Lesser extends Rule {
  /** It is a bargain, so the plain price is no lower. */
  isCheaper: boolean;
  describes(fragment: Fragment): boolean;
}

export const CONDITIONAL: Lesser[] = [
  {
    name: 'unit-price',
    finds: 'other-terms',
    isCheaper: false,
    reason: 'It is the price of a measure, and the page also prices the item.',
    describes: ({ before, after, next, names }) =>
      isPer(next || after, MEASURE) ||
      endsPerMeasure(before) ||
      UNIT_PRICE.within.test(before) ||
      (/[=:/]\s*$/.test(before) &&
        MEASURE.ending.test(before.replace(/[=/]\s*$/, '')) &&
        /(?<![\d.,])(?:1|100) ?\p{L}|\/|per /u.test(before)) ||
      UNIT_NAME.test(names),
  },
  {
    name: 'member-price',
    finds: 'other-terms',
    isCheaper: true,
    reason: 'It needs a membership, a code or a subscription, and the page also has a price for everybody.',
    describes: (fragment) => {
      const { before, after, names } = fragment;
      return (
        !NON_MEMBER.within.test(`${before} ${after}`) &&
        (MEMBER.within.test(before) ||
          MEMBER.within.test(after.slice(0, 30)) ||
          MEMBER_NAME.test(names) ||
          hasMemberLogo(fragment))
      );
    },
  },
  {
    name: 'used-offer',
    finds: 'other-terms',
    isCheaper: true,
    reason: "It is a used item or another seller's offer, and the page also prices its own.",
    describes: ({ before, after }) => USED.within.test(before) || USED.starting.test(after),
  },
];
