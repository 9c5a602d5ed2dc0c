import { isFormerPrice, isStanding, sameAmount } from '../candidate.js';
import type { Claim } from '../markup/claims.js';
import type { DiscardRule } from './rule.js';

// What these rules strike out on the visible page is known not to be the price, whatever the markup says.
const OVERRULING = new Set(['net-of-tax', 'member-price', 'unit-price', 'used-offer']);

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
    discards: ({ isOfMainProduct }) => !isOfMainProduct,
  },
  {
    name: 'declared-for-other-variant',
    reason: 'The URL or the page selects another variant.',
    discards: ({ variant }) => variant === 'other',
  },
  {
    name: 'declared-on-terms',
    reason:
      'The markup calls it an instalment or a member price, or a list, used, unit, bulk or net price beside a plain one.',
    discards: ({ offer, source }, { claims }) =>
      !!offer.terms &&
      (offer.terms === 'instalment' ||
        offer.terms === 'member' ||
        claims.some((other) => other.source === source && isStanding(other) && !other.offer.terms)),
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
        shown.some(
          (fragment) => isFormerPrice(fragment) || OVERRULING.has(fragment.discardedBy?.name ?? ''),
        ) &&
        !shown.some(isStanding) &&
        fragments.some(isStanding) &&
        !(claim.variant === 'in-url' && showsOtherVariant())
      );
    },
  },
];
