import { commonAncestor, contains, lengthOf, namesOf } from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { PER, TAX } from '../../vocabulary/charges.js';
import { WITHOUT } from '../../vocabulary/conditions.js';
import { PRICE_LABEL, SALE_LABEL, SAVING } from '../../vocabulary/reference.js';
import { isFormerPrice, ratio, sameAmount } from '../candidate.js';
import { hasOwnNote, isBesideFormerPrice, isQualified } from './plain.js';
import {
  FORMER_NAME,
  isRegular,
  MAX_LABEL_CHARS,
  MAX_PLAIN_LINE_CHARS,
  NEARBY_CHARS,
  PRICE_BOX_CHARS,
  REGULAR_NAME,
  rivalsOf,
  SALE_NAME,
} from './rivals.js';
import type { DiscardRule } from './rule.js';

function isCalledSale({ before, after }: Fragment): boolean {
  return SALE_LABEL.ending.test(before) || SALE_LABEL.whole.test(after);
}

function isMarkedAsSale(fragment: Fragment): boolean {
  const { names, before, wrappers } = fragment;
  return (
    isCalledSale(fragment) ||
    SALE_NAME.test(names) ||
    PRICE_LABEL.ending.test(before) ||
    wrappers.some(({ tagName }) => tagName === 'ins')
  );
}

/** Rules that pick between two prices of one product: a former and a current one, or a qualified and a plain one. */
export const BY_PAIRING: DiscardRule<Fragment>[] = [
  {
    name: 'footnoted-beside-without',
    finds: 'other-terms',
    reason: 'It has a footnote, and a higher price beside it is said to be the one without something.',
    discards: (fragment, scene) =>
      hasOwnNote(fragment) &&
      rivalsOf(fragment, scene, NEARBY_CHARS).some(
        (other) =>
          ratio(other, fragment) > 1 &&
          other.note !== fragment.note &&
          WITHOUT.within.test(other.before) &&
          ![SAVING, TAX].some(({ within }) => within.test(other.before)),
      ),
  },
  {
    name: 'named-former',
    finds: 'former-price',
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
    finds: 'former-price',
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
    name: 'before-discount',
    finds: 'former-price',
    reason:
      'A lower amount beside it is the price after a discount, by its label or by the percentage shown.',
    discards: (fragment, scene) =>
      rivalsOf(fragment, scene, MAX_PAIR_BOX_CHARS).some(
        (other) =>
          ratio(other, fragment) < 1 &&
          ratio(other, fragment) >= MIN_SALE_SHARE &&
          other.choice === fragment.choice &&
          (isCalledSale(other) || isBadgedDiscount(fragment, other)) &&
          !isCalledSale(fragment) &&
          !isBesideFormerPrice(fragment, scene),
      ),
  },
  {
    name: 'qualified-beside-plain',
    reason: 'Other words qualify it, and a price that needs none stands beside it.',
    discards: (fragment, scene) =>
      rivalsOf(fragment, scene, PRICE_BOX_CHARS).some((other) => isPlainerThan(other, fragment, scene)) &&
      !SALE_NAME.test(fragment.names) &&
      !isBesideFormerPrice(fragment, scene) &&
      !scene.claims.some((claim) => claim.isOfMainProduct && sameAmount(claim, fragment)),
  },
  {
    name: 'higher-twin',
    finds: 'former-price',
    isAssumption: true,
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

// A threshold or a unit price is seldom further above the price; an extra often is that far below it.
const MAX_QUALIFIED_FACTOR = 4.5;

function isPlainerThan(plain: Fragment, fragment: Fragment, { button }: Scene): boolean {
  if (plain.before || plain.choice || fragment.choice || plain.clue !== fragment.clue) return false;
  if (button && plain.position > button.position) return false;
  const look = namesOf(plain.element);
  const factor = ratio(fragment, plain);
  // A former price that a stylesheet strikes has a class of its own, and is not five times as high.
  const isPeer = look.trim() !== '' && look === namesOf(fragment.element) && factor <= MAX_QUALIFIED_FACTOR;
  return (
    (isPeer || factor < MIN_SALE_SHARE) &&
    !REGULAR_NAME.test(plain.names) &&
    !PER.starting.test(plain.after) &&
    isQualified(fragment) &&
    !isQualified(plain)
  );
}

/** Whether a bare percentage beside either amount is the discount from the one to the other. */
function isBadgedDiscount(former: Fragment, sale: Fragment): boolean {
  const percent = 100 * (1 - ratio(sale, former));
  return (
    !/\p{L}{4}|\p{Lo}{2}/u.test(sale.before + sale.after) &&
    [former.before, former.after, sale.before, sale.after].some(
      (words) => Math.abs(Number(/(\d+) ?%|% ?(\d+)/.exec(words)?.slice(1).join('')) - percent) < 1,
    )
  );
}

function isInOneBox(first: Fragment, second: Fragment, { page, title, button }: Scene): boolean {
  if (button && first.position < button.position !== second.position < button.position) return false;
  const box = commonAncestor(first.element, second.element);
  const titleChars = title && contains(box, title.element) ? title.end - title.start : 0;
  return lengthOf(page.visible, box) - titleChars <= MAX_PAIR_BOX_CHARS;
}
