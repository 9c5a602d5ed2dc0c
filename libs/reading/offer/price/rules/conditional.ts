import { fold } from '#base/text';
import {
  contains,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  type Phrases,
  plainText,
  startOf,
} from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { MEASURE, PER, UNIT_PRICE } from '../../vocabulary/charges.js';
import { MEMBER, NON_MEMBER } from '../../vocabulary/conditions.js';
import { USED, withoutVerbs } from '../../vocabulary/wear.js';
import { type Rule, ratio, sameAmount } from '../candidate.js';
import { isPer } from './by-wording.js';
import { footnoteSays, isQualified } from './plain.js';
import { isRegular, NEARBY_CHARS, rivalsOf } from './rivals.js';
import type { DiscardRule } from './rule.js';

const UNIT_NAME = namePattern(
  '(?:price-)?per-(?:unit|kg|kilo|litre|liter|measure)|grundpreis|ppu|price-unit-(?:content|reference)',
);
const MEMBER_NAME = namePattern(
  '(?<!non-)(?:members?|club|loyalty|vip|coupon|subscription|subscribe|b2b|trade-price|wholesale)',
);

const MAX_LOGO_CHARS = 30;
// A box that sets one price apart from another holds a heading and a line or two.
const MAX_OWN_BOX_CHARS = 140;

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

export function needsMembership(fragment: Fragment): boolean {
  const { before, after, names } = fragment;
  return (
    !NON_MEMBER.within.test(`${before} ${after}`) &&
    (MEMBER.within.test(before) ||
      MEMBER.within.test(after.slice(0, 30)) ||
      MEMBER_NAME.test(names) ||
      footnoteSays(fragment, MEMBER) ||
      hasMemberLogo(fragment))
  );
}

export const isUsed = ({ before, after }: Fragment) =>
  USED.within.test(withoutVerbs(before)) || USED.starting.test(withoutVerbs(after));

/** What stands before an amount in the largest small box that does not hold `other`, and what the boxes are called. */
function ownBoxOf(fragment: Fragment, other: Fragment, { page: { visible }, title, button }: Scene) {
  const boxes = lineage(
    fragment.element,
    (box) =>
      lengthOf(visible, box) <= MAX_OWN_BOX_CHARS &&
      ![other, title, button].some((one) => one && contains(box, one.element)),
  );
  const lead = visible.text.slice(startOf(visible, boxes.at(-1) ?? fragment.element), fragment.position);
  return `${fold(plainText(lead))} ${boxes.map(namesOf).join('')}`;
}

/** A description of a price that is the one to pay only when the page shows no plainer one. */
interface Lesser extends Rule {
  /** For a bargain, the words that may head its box. The plain price is then no lower. */
  heading?: Phrases;
  describes(fragment: Fragment): boolean;
}

function givesWay({ describes, heading, ...rule }: Lesser): DiscardRule<Fragment> {
  function isLesser(fragment: Fragment, other: Fragment, scene: Scene): boolean {
    if (describes(other) || (heading && ratio(other, fragment) < 1)) return false;
    const isHeaded = (one: Fragment, apart: Fragment) => {
      const words = ownBoxOf(one, apart, scene);
      return !!heading?.within.test(words) && !NON_MEMBER.within.test(words);
    };
    const isPlain = () => (isRegular(other) || !isQualified(other)) && !isHeaded(other, fragment);
    return describes(fragment) || (!!heading && isPlain() && isHeaded(fragment, other));
  }
  const hasPlainer = (fragment: Fragment, scene: Scene) =>
    rivalsOf(fragment, scene, NEARBY_CHARS).some((other) => isLesser(fragment, other, scene));
  return {
    ...rule,
    // A headline often repeats a bargain without its terms.
    discards: (fragment, scene) =>
      hasPlainer(fragment, scene) ||
      (!!heading &&
        !isRegular(fragment) &&
        !NON_MEMBER.within.test(fragment.before) &&
        scene.fragments.some(
          (same) =>
            Math.abs(same.position - fragment.position) <= NEARBY_CHARS &&
            !same.discardedBy &&
            sameAmount(same, fragment) &&
            describes(same) &&
            hasPlainer(same, scene),
        )),
  };
}

const LESSER: Lesser[] = [
  {
    name: 'unit-price',
    finds: 'other-terms',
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
    heading: MEMBER,
    reason: 'It needs a membership, a code or a subscription, and the page also has a price for everybody.',
    describes: needsMembership,
  },
  {
    name: 'used-offer',
    finds: 'other-terms',
    heading: USED,
    reason: "It is a used item or another seller's offer, and the page also prices its own.",
    describes: isUsed,
  },
];

export const CONDITIONAL = LESSER.map(givesWay);
