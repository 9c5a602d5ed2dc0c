import { namePattern } from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { REGULAR } from '../../vocabulary/reference.js';
import { isStanding, sameAmount } from '../candidate.js';

export const FORMER_NAME = namePattern(
  'old|was|rrp|msrp|uvp|compare(?:-at)?|previous|former|before(?!-tax)|oldprice|priceold|streichpreis|pseudo-?price|omnibus',
);
export const REGULAR_NAME = namePattern(
  'regular|original|list(?!-item)|normal|standard|retail|base|full|market|initial|mrp',
);
export const SALE_NAME = namePattern(
  'sales?|special|final|current|now|new|offer|promo|discounted|reduced|actual|our|best|selling',
);
// In characters of visible text, tuned on the corpus: the same part of a page, and the same box of prices.
export const NEARBY_CHARS = 400;
export const PRICE_BOX_CHARS = 160;
export const MAX_LABEL_CHARS = 15;
export const MAX_PLAIN_LINE_CHARS = 45;

/** The standing amounts near this one that could be a price in its place. */
export function rivalsOf(fragment: Fragment, { fragments }: Scene, reach: number): Fragment[] {
  return fragments.filter(
    (other) =>
      Math.abs(other.position - fragment.position) <= reach &&
      isStanding(other) &&
      other.lineChars <= MAX_PLAIN_LINE_CHARS &&
      !sameAmount(other, fragment),
  );
}

export function isRegular({ before, after, names }: Fragment): boolean {
  return REGULAR.ending.test(before) || REGULAR.whole.test(after) || REGULAR_NAME.test(names);
}

/** The amounts, this one among them, that each fill one of several like boxes side by side. */
export function seriesOf(fragment: Fragment, { fragments }: Scene): Fragment[] {
  const box = fragment.wrappers.at(-1);
  if (!box || box.endRun - box.firstRun < 2) return [];
  return fragments.filter(({ wrappers }) => {
    const twin = wrappers.at(-1);
    return (
      twin?.parent === box.parent &&
      twin.tagName === box.tagName &&
      twin.lastIndex - twin.index === box.lastIndex - box.index
    );
  });
}
