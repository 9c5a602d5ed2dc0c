import type { Fragment } from '../visible/fragments.js';
import { CART_TOTAL } from '../vocabulary/conditions.js';
import type { DiscardRule } from './rule.js';

/** Rules that judge an amount by where it stands. */
export const BY_PLACE: DiscardRule<Fragment>[] = [
  {
    name: 'zero',
    reason: 'Zero is a placeholder or an empty cart, not a price.',
    discards: ({ amount }) => Number(amount) === 0,
  },
  {
    name: 'other-product',
    reason: 'It stands in the tile of another product, or under a heading such as "related".',
    discards: ({ region }) => region === 'other-products',
  },
  {
    name: 'advert',
    reason: 'It stands in an advert.',
    discards: ({ region }) => region === 'advert',
  },
  {
    name: 'cart',
    reason: "It is what the visitor's cart holds.",
    discards: ({ region, before, position }, { title }) =>
      region === 'cart' || (position < (title?.start ?? 0) && CART_TOTAL.within.test(before)),
  },
  {
    name: 'site-chrome',
    reason: "It stands in the site's header, menu or footer.",
    discards: ({ region }) => region === 'chrome',
  },
  {
    name: 'in-the-title',
    reason: "It is a part of the product's name.",
    discards: ({ position, element, lineChars }, { title }) =>
      title?.element === element && position >= title.start && lineChars > 0,
  },
  {
    name: 'review',
    reason: 'A customer mentions it in a review or a question.',
    discards: ({ region }) => region === 'reviews',
  },
  {
    name: 'option-not-chosen',
    reason: 'It is the price of a variant or an extra that is not selected.',
    discards: ({ choice }) => choice === 'unselected',
  },
];
