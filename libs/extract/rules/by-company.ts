import { isFormerPrice, isStanding, ratio, sameAmount } from '../candidate.js';
import { commonAncestor, contains, namePattern } from '../page/element.js';
import { lengthOf } from '../page/layout.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { NET_OF_TAX, WITH_TAX } from '../vocabulary/charges.js';
import { PRICE_LABEL, RANGE, REGULAR } from '../vocabulary/reference.js';
import { CONDITIONAL, type Lesser } from './by-wording.js';
import type { DiscardRule } from './rule.js';

const FORMER_NAME = namePattern(
  'old|was|rrp|msrp|uvp|compare(?:-at)?|previous|former|before(?!-tax)|oldprice|priceold|streichpreis|pseudo-?price|omnibus',
);
const NET_NAME = namePattern(
  'netto?',
  '(?:ex|exc|excl|excluding|without)-(?:vat|tax|gst|btw)',
  'tax-excl(?:uded)?',
);
const REGULAR_NAME = namePattern(
  'regular|original|list(?!-item)|normal|standard|retail|base|full|market|initial|mrp',
);
const SALE_NAME = namePattern(
  'sales?|special|final|current|now|new|offer|promo|discounted|reduced|actual|our|best|selling',
);
// In characters of visible text: the same part of a page, and the same box of prices.
const NEARBY_CHARS = 400;
const PRICE_BOX_CHARS = 160;
// VAT runs from 2.1% to 27%.
const MAX_TAX_FACTOR = 1.28;
const MAX_LABEL_CHARS = 15;
const MAX_PLAIN_LINE_CHARS = 45;

/** The standing amounts near this one that could be a price in its place. */
function rivalsOf(fragment: Fragment, { fragments }: Scene, reach: number): Fragment[] {
  return fragments.filter(
    (other) =>
      Math.abs(other.position - fragment.position) <= reach &&
      isStanding(other) &&
      other.lineChars <= MAX_PLAIN_LINE_CHARS &&
      !sameAmount(other, fragment),
  );
}

function givesWay({ name, reason, describes, isCheaper }: Lesser): DiscardRule<Fragment> {
  return {
    name,
    reason,
    discards: (fragment, scene) =>
      describes(fragment) &&
      rivalsOf(fragment, scene, NEARBY_CHARS).some(
        (other) => !describes(other) && (!isCheaper || ratio(other, fragment) > 1),
      ),
  };
}

function isNet({ before, after, names }: Fragment): boolean {
  return NET_OF_TAX.within.test(before) || NET_OF_TAX.within.test(after.slice(0, 30)) || NET_NAME.test(names);
}

function isGross({ before, after }: Fragment): boolean {
  return WITH_TAX.within.test(`${before} ${after}`);
}

function isRegular({ before, after, names }: Fragment): boolean {
  return REGULAR.ending.test(before) || REGULAR.whole.test(after) || REGULAR_NAME.test(names);
}

function isMarkedAsSale({ names, before, wrappers }: Fragment): boolean {
  return (
    SALE_NAME.test(names) ||
    PRICE_LABEL.ending.test(before) ||
    wrappers.some(({ tagName }) => tagName === 'ins')
  );
}

/** Rules that judge an amount by the others that still stand beside it. */
export const BY_COMPANY: DiscardRule<Fragment>[] = [
  ...CONDITIONAL.map(givesWay),
  {
    name: 'top-of-range',
    reason: 'It is the upper end of a range of prices.',
    discards: (fragment, { fragments }) => {
      const bottom = fragments[fragments.indexOf(fragment) - 1];
      return (
        !!bottom &&
        RANGE.whole.test(bottom.next) &&
        fragment.position - bottom.position < MAX_PLAIN_LINE_CHARS &&
        ratio(bottom, fragment) < 1
      );
    },
  },
  {
    name: 'net-of-tax',
    reason: 'It leaves out the tax, and the price with tax stands beside it.',
    discards: (fragment, scene) =>
      rivalsOf(fragment, scene, NEARBY_CHARS).some((other) => {
        const factor = ratio(other, fragment);
        if (factor <= 1 || factor > MAX_TAX_FACTOR) return false;
        const isWholeRate = Math.abs(factor * 100 - Math.round(factor * 100)) < 0.05;
        return (
          isNet(fragment) ||
          (isWholeRate &&
            isGross(other) &&
            !isGross(fragment) &&
            !isRegular(other) &&
            !SALE_NAME.test(fragment.names))
        );
      }),
  },
  {
    name: 'named-former',
    reason:
      'The markup calls it an old price, or it repeats a crossed-out one, and another stands beside it.',
    discards: (fragment, scene) => {
      if (FORMER_NAME.test(fragment.names))
        return rivalsOf(fragment, scene, NEARBY_CHARS).some((other) => !FORMER_NAME.test(other.names));
      const isRepeat = scene.fragments.some(
        (other) =>
          isFormerPrice(other) &&
          Math.abs(other.position - fragment.position) < MAX_PLAIN_LINE_CHARS &&
          sameAmount(other, fragment),
      );
      return (
        isRepeat &&
        rivalsOf(fragment, scene, PRICE_BOX_CHARS).some(
          (other) =>
            ratio(other, fragment) < 1 &&
            ratio(other, fragment) >= MIN_SALE_SHARE &&
            other.lineChars <= MAX_LABEL_CHARS,
        )
      );
    },
  },
  {
    name: 'regular-beside-sale',
    reason: 'It is called the regular price, and a lower one stands beside it.',
    discards: (fragment, scene) =>
      isRegular(fragment) &&
      rivalsOf(fragment, scene, PRICE_BOX_CHARS).some(
        (other) =>
          ratio(other, fragment) < 1 &&
          other.choice === fragment.choice &&
          (isMarkedAsSale(other) ||
            (other.lineChars <= MAX_LABEL_CHARS &&
              ratio(other, fragment) >= MIN_SALE_SHARE &&
              isInOneBox(fragment, other, scene))),
      ),
  },
  {
    name: 'higher-twin',
    reason: 'Of two unlabelled prices in one box, the higher is the former one, crossed out by a stylesheet.',
    discards: (fragment, scene) => {
      const [other, third] = rivalsOf(fragment, scene, PRICE_BOX_CHARS).filter((rival) =>
        isInOneBox(fragment, rival, scene),
      );
      if (!other || (third && !sameAmount(other, third)) || other.clue !== fragment.clue) return false;
      const isBare = ({ before, after }: Fragment) => !/\p{L}{3}|\p{Lo}{2}/u.test(before + after);
      const isNamedSale = SALE_NAME.test(fragment.names) && !SALE_NAME.test(other.names);
      const share = ratio(other, fragment);
      return (
        share < 1 &&
        share >= MIN_SALE_SHARE &&
        isBare(fragment) &&
        (isBare(other) || isMarkedAsSale(other)) &&
        !isNamedSale
      );
    },
  },
];

// An unlabelled amount further below a price than this is more often a fee or a part than a sale.
const MIN_SALE_SHARE = 0.2;
const MAX_PAIR_BOX_CHARS = 80;

function isInOneBox(first: Fragment, second: Fragment, { page, title }: Scene): boolean {
  const box = commonAncestor(first.element, second.element);
  const titleChars = title && contains(box, title.element) ? title.end - title.start : 0;
  return lengthOf(page.visible, box) - titleChars <= MAX_PAIR_BOX_CHARS;
}
