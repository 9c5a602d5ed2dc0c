import { ALIKE, likeness } from '#reading/page';
import type { Claim } from '../../markup/claims.js';
import type { Scene } from '../../scene.js';
import { isStanding, type Rule, ratio, sameAmount } from '../candidate.js';
import { isQualified } from './plain.js';
import type { DiscardRule } from './rule.js';

/** A page that declares one product may mean an alternative: it has another name, and only a tile shows its price. */
function isOfATile(claim: Claim, { title, fragments }: Scene): boolean {
  const { name } = claim.product;
  const shown = fragments.filter((fragment) => sameAmount(fragment, claim));
  return (
    shown.length > 0 &&
    shown.every(({ discardedBy }) => discardedBy?.finds === 'other-product') &&
    !!name &&
    !!title &&
    likeness(name, title.text) < ALIKE
  );
}

const NOT_THE_PRICE: Rule['finds'][] = ['former-price', 'other-terms', 'net', 'after-rebate'];

/** How far its terms are from none. */
const weightOf = ({ offer: { terms } }: Claim) =>
  !terms ? 0 : terms === 'stale' || terms === 'out-of-date' ? 1 : 2;

/** Rules that judge a price declared in structured data or embedded state. */
export const OF_CLAIMS: DiscardRule<Claim>[] = [
  {
    name: 'declared-zero',
    reason: 'Markup says zero when it has no price.',
    discards: ({ amount }) => Number(amount) === 0,
  },
  {
    name: 'declared-for-other-product',
    reason: "The markup describes a product that is not the page's subject.",
    discards: (claim, scene) => !claim.isOfMainProduct || isOfATile(claim, scene),
  },
  {
    name: 'declared-for-other-variant',
    reason: 'The URL or the page selects another variant.',
    discards: ({ variant }) => variant === 'other',
  },
  {
    name: 'declared-out-of-date',
    reason: 'The markup dates it to another time, and the page does not show it.',
    discards: (claim, { fragments }) =>
      claim.offer.terms === 'out-of-date' &&
      !fragments.some((shown) => isStanding(shown) && sameAmount(shown, claim)),
  },
  {
    name: 'declared-on-terms',
    reason:
      'The markup calls it an instalment, a lease or a member price, or a list, used, unit, bulk, net or old price beside a plain one.',
    discards: (claim, { claims }) =>
      !!claim.offer.terms &&
      (claim.offer.terms === 'instalment' ||
        claim.offer.terms === 'member' ||
        claims.some(
          (other) => other.source === claim.source && isStanding(other) && weightOf(other) < weightOf(claim),
        )),
  },
  {
    name: 'declared-in-cents',
    reason: 'It is a hundred times the price that the page shows.',
    discards: (claim, { fragments }) =>
      fragments.some(
        (shown) =>
          Math.abs(ratio(claim, shown) - 100) < 1e-9 &&
          isStanding(shown) &&
          shown.clue &&
          !isQualified(shown),
      ) && !fragments.some((shown) => sameAmount(shown, claim)),
  },
  {
    name: 'shown-as-not-the-price',
    reason: 'The visible page shows this amount only as a former, net or conditional price.',
    discards: (claim, { fragments, claims }) => {
      const showsOtherVariant = () =>
        claims.some(
          (other) =>
            other.variant === 'other' && fragments.some((one) => isStanding(one) && sameAmount(one, other)),
        );

      const shown = fragments.filter((fragment) => sameAmount(fragment, claim));
      return (
        shown.some(({ discardedBy }) => NOT_THE_PRICE.includes(discardedBy?.finds)) &&
        !shown.some(isStanding) &&
        (fragments.some(isStanding) ||
          shown.some(({ discardedBy }) => discardedBy?.finds === 'after-rebate')) &&
        !(claim.variant === 'in-url' && showsOtherVariant())
      );
    },
  },
];
