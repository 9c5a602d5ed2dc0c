import { fold } from '#base/text';
import { lastAtOrBefore, lineage, startOf } from '#reading/page';
import { leadsToProduct } from '../../visible/cards.js';
import type { Fragment } from '../../visible/fragments.js';
import { CART_TOTAL, RELATED } from '../../vocabulary/conditions.js';
import { SOLD_OUT } from '../../vocabulary/stock.js';
import { sameAmount } from '../candidate.js';
import { isQualified } from './plain.js';
import { isOrdinaryBeside } from './plans.js';
import { seriesOf } from './rivals.js';
import type { DiscardRule } from './rule.js';

const MAX_NOTICE_CHARS = 500;

/** Rules that judge an amount by where it stands. */
export const BY_PLACE: DiscardRule<Fragment>[] = [
  {
    name: 'zero',
    reason: 'Zero is a placeholder or an empty cart, not a price.',
    discards: ({ amount }) => Number(amount) === 0,
  },
  {
    name: 'other-product',
    finds: 'other-product',
    reason: 'It stands in the tile of another product, or under a heading such as "related".',
    discards: ({ region }) => region === 'other-products',
  },
  {
    name: 'alternative-to-sold-out',
    finds: 'other-product',
    reason: 'The product is sold out, and this follows the link to another or the offer of alternatives.',
    discards: (fragment, scene) => {
      const { page, title, button } = scene;
      const { position } = fragment;
      if (!title || position < title.end || position > title.end + MAX_NOTICE_CHARS) return false;
      const lead = fold(page.visible.text.slice(title.end, position));
      const notice = SOLD_OUT.within.exec(lead);
      if (!notice) return false;
      const isOffered = isQualified(fragment) && RELATED.within.test(lead.slice(notice.index));
      const hasOwnHeading = fragment.wrappers.some(({ children }) =>
        /^h[2-6]$/.test(children[0]?.tagName ?? ''),
      );
      if (!button?.isEnabled && (isOffered || (hasOwnHeading && seriesOf(fragment, scene).length > 1)))
        return true;
      const preceding = page.visible.runs[lastAtOrBefore(page.visible.starts, position) - 1];
      const link =
        preceding &&
        lineage(preceding.element)
          .slice(0, 3)
          .find((near) => leadsToProduct(page, near));
      return (
        !!link && SOLD_OUT.within.test(fold(page.visible.text.slice(title.end, startOf(page.visible, link))))
      );
    },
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
    name: 'other-seller',
    finds: 'other-terms',
    reason: "It stands among other sellers' offers.",
    discards: ({ region }) => region === 'other-sellers',
  },
  {
    name: 'plan-on-terms',
    finds: 'other-terms',
    reason:
      'It is the price with a subscription, a membership or of a used item, and the buyer can pick the ordinary one.',
    discards: (fragment, scene) =>
      scene.fragments.some(
        (lesser) =>
          lesser.option &&
          sameAmount(lesser, fragment) &&
          scene.fragments.some((ordinary) => isOrdinaryBeside(ordinary, lesser, scene)),
      ),
  },
  {
    name: 'option-not-chosen',
    finds: 'other-option',
    reason: 'It is the price of a variant or an extra that is not selected.',
    discards: (fragment, scene) =>
      fragment.choice === 'unselected' &&
      !scene.fragments.some((lesser) => isOrdinaryBeside(fragment, lesser, scene)),
  },
];
