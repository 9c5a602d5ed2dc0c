import type { Claim } from '../../markup/claims.js';
import { marketplacePrice } from '../../platforms/marketplaces.js';
import type { Scene } from '../../scene.js';
import { PRICE_NAME } from '../../visible/amounts.js';
import { hasSelectedSibling } from '../../visible/choices.js';
import type { Fragment } from '../../visible/fragments.js';
import { distanceTo } from '../../visible/title.js';
import { WITHOUT } from '../../vocabulary/conditions.js';
import { PRICE_LABEL } from '../../vocabulary/reference.js';
import { type Candidate, isStanding, type Rule, ratio, sameAmount } from '../candidate.js';
import { isBesideFormerPrice, isQualified, isStartingPrice, isTaxFactor, lastSentence } from './plain.js';
import { CLEAR_POINTS, PLAUSIBLE_POINTS, type Ranked } from './standing.js';

export interface ChoosingRule extends Rule {
  chooses(scene: Scene, ranked: Ranked[]): Candidate | undefined;
}

// How far behind the likeliest amount one that the markup confirms may be.
const CONFIRMATION_POINTS = 4;
// An amount in more words than this is prose, unless something calls it a price.
const MAX_LABEL_CHARS = 30;
const MAX_SENTENCE_CHARS = 60;
// In characters of visible text, tuned on the corpus.
const AFTER_BUTTON_CHARS = 150;
const NEAR_TITLE_CHARS = 600;

/** The one amount that the most trusted source with an opinion declares. */
function soleClaim(claims: Claim[]): Claim | undefined {
  for (const source of new Set(claims.map((claim) => claim.source))) {
    const [first, ...rest] = claims.filter((claim) => claim.source === source);
    const rivals = rest.filter(({ currency }) => currency === first?.currency);
    if (first && rivals.every((claim) => sameAmount(claim, first))) return first;
  }
  return undefined;
}

function isExact({ offer, amount }: Claim): boolean {
  return !offer.highAmount || sameAmount({ amount }, { amount: offer.highAmount });
}

/** Whether it prices a named option, and another one is selected. */
function isPassedOver({ choice, option, lineChars }: Fragment): boolean {
  const isNamed = !!option && (lineChars > 0 || option.endRun - option.firstRun > 1);
  return choice === 'unselected' && isNamed && hasSelectedSibling(option);
}

/** The rules that pick the price among what stands, or rescue one. The first with an answer decides. */
export const CHOOSING: ChoosingRule[] = [
  {
    name: 'marketplace-buy-box',
    finds: 'buy-box',
    reason: "It stands in the marketplace's buy box.",
    chooses: marketplacePrice,
  },
  {
    name: 'named-variant',
    finds: 'named-variant',
    reason: 'It is the price of the variant that the URL names or the page selects.',
    chooses: ({ claims }, [leader]) => {
      const standing = claims.filter(isStanding);
      // A page that shows a range leaves it to a script to show the selected variant's price.
      const showsRange = !!leader && isStartingPrice(leader.fragment);
      const named =
        soleClaim(standing.filter(({ variant }) => variant === 'in-url')) ??
        soleClaim(standing.filter(({ variant }) => variant === 'selected' && showsRange));
      const isVariantPrice =
        leader && claims.some((claim) => claim.isOfMainProduct && sameAmount(claim, leader.fragment));
      // An amount that no variant declares is a sale or a tax that the markup has missed.
      return leader && leader.points >= CLEAR_POINTS && !isVariantPrice ? undefined : named;
    },
  },
  {
    name: 'shown-and-declared',
    finds: 'agreement',
    reason: 'The page shows it for the main product, and its markup declares the same.',
    chooses: (_, ranked) =>
      ranked.find(
        ({ isDeclared, points }) => isDeclared && points >= (ranked[0]?.points ?? 0) - CONFIRMATION_POINTS,
      )?.fragment,
  },
  {
    name: 'shown-over-declared',
    reason: 'The page clearly shows it as the price; where the markup differs, the visible page wins.',
    chooses: (scene, [leader]) => {
      const standing = scene.claims.filter(isStanding);
      if (!leader || leader.points < CLEAR_POINTS || standing.length === 0) return undefined;
      const { fragment } = leader;
      // Where a script fills in the price, the likeliest amount left is some offer in a sentence.
      const isProse =
        isQualified(fragment) &&
        fragment.lineChars > 0 &&
        (!PRICE_NAME.test(fragment.names) || fragment.lineChars > MAX_LABEL_CHARS);
      const explainsMarkup =
        isBesideFormerPrice(fragment, scene) || standing.some((claim) => isTaxFactor(ratio(fragment, claim)));
      if (isProse && !explainsMarkup) return undefined;
      const isInScale = standing.some(
        (claim) => ratio(fragment, claim) > 0.4 && ratio(fragment, claim) < 2.5,
      );
      // A bare number is too weak to overrule markup, and so is an odd amount that nothing calls a price.
      return fragment.clue && (isInScale || PRICE_NAME.test(fragment.names) || fragment.lineChars === 0)
        ? fragment
        : undefined;
    },
  },
  {
    name: 'declared',
    reason: "The page's markup declares it for the main product, and nothing visible contradicts that.",
    chooses: ({ claims }) => {
      const standing = claims.filter((claim) => isStanding(claim) && isExact(claim));
      return soleClaim(standing.filter(({ variant }) => variant)) ?? soleClaim(standing);
    },
  },
  {
    name: 'shown',
    reason:
      "Of the amounts left, it looks most like the price and stands nearest to the product's title and buy button.",
    chooses: ({ button, title }, [leader]) => {
      if (!leader || leader.points < PLAUSIBLE_POINTS) return undefined;
      const { lineChars, names, before, position } = leader.fragment;
      if (title && button && position > button.position + AFTER_BUTTON_CHARS && leader.points < CLEAR_POINTS)
        return undefined;
      const isCalledPrice = PRICE_NAME.test(names) || PRICE_LABEL.within.test(before);
      return isCalledPrice || lineChars <= (button ? MAX_SENTENCE_CHARS : MAX_LABEL_CHARS)
        ? leader.fragment
        : undefined;
    },
  },
  {
    name: 'before-rebate',
    reason:
      'The headline needs a trade-in or a rebate, and this is the one higher amount that the page gives.',
    chooses: ({ fragments }, ranked) => {
      const headline = fragments.find(({ discardedBy }) => discardedBy?.finds === 'after-rebate');
      if (!headline) return undefined;
      // The footnote is often in the footer.
      const inFootnote = fragments.filter(
        ({ before }) =>
          WITHOUT.within.test(lastSentence(before)) && headline.note.includes(lastSentence(before)),
      );
      const [first, ...rest] = [...ranked.map(({ fragment }) => fragment), ...inFootnote].filter(
        (fragment) => ratio(fragment, headline) > 1,
      );
      return first && rest.every((fragment) => sameAmount(fragment, first)) ? first : undefined;
    },
  },
  {
    name: 'first-variant-on-sale',
    isAssumption: true,
    reason: 'No variant is selected, so the first that can be bought stands for the product.',
    chooses: ({ claims }) => {
      const standing = claims.filter((claim) => isStanding(claim) && isExact(claim));
      return standing.find(({ offer }) => offer.availability !== 'OutOfStock') ?? standing[0];
    },
  },
  {
    name: 'bottom-of-range',
    isAssumption: true,
    reason: 'The markup declares only a range of variants, and the page sells one product.',
    chooses: ({ claims, button, fragments }) =>
      (button || fragments.length === 0) && !fragments.some(isPassedOver)
        ? soleClaim(claims.filter(isStanding))
        : undefined,
  },
  {
    name: 'after-discount-badge',
    isAssumption: true,
    reason:
      'It follows a word such as "discount", but is most of the former price beside it, and no other is left.',
    chooses: (scene) =>
      scene.fragments.find(
        (fragment) =>
          fragment.discardedBy?.finds === 'saving' &&
          !fragment.isNegative &&
          PRICE_NAME.test(fragment.names) &&
          isBesideFormerPrice(fragment, scene) &&
          scene.fragments.every((other) => !other.isStruck || other.region || ratio(fragment, other) > 0.5),
      ),
  },
  {
    name: 'first-option',
    isAssumption: true,
    reason: 'Only the options are priced and none is selected, so the first stands for the product.',
    chooses: ({ fragments, title, button }) =>
      fragments.find(
        (fragment) =>
          fragment.discardedBy?.finds === 'other-option' &&
          !isPassedOver(fragment) &&
          !!button &&
          !fragment.isStruck &&
          !fragment.before.includes('+') &&
          fragment.position < button.position &&
          distanceTo(title, fragment.position) < NEAR_TITLE_CHARS,
      ),
  },
];
