import { commonAncestor, contains, lengthOf, namePattern } from '#reading/page';
import type { Scene } from '../../scene.js';
import { PRICE_NAME } from '../../visible/amounts.js';
import type { Fragment } from '../../visible/fragments.js';
import { distanceTo } from '../../visible/title.js';
import { PRICE_LABEL } from '../../vocabulary/reference.js';
import { isStanding, sameAmount } from '../candidate.js';
import { isBesideFormerPrice } from './plain.js';

interface Sign {
  name: string;
  points: number;
  /** From 0 to 1, how far the sign holds. */
  holds(fragment: Fragment, scene: Scene): number | boolean;
}

const MAIN_NAME = namePattern('final|current|now|actual|main|our|sales?|selling|special|pdp|to-pay');

/** 1 at no distance, a half at `halfChars`. */
function nearness(chars: number, halfChars: number): number {
  return halfChars / (halfChars + chars);
}

/** What makes a standing amount look like the main price. */
const SIGNS: Sign[] = [
  {
    name: 'near the title',
    points: 4,
    holds: ({ position }, { title }) => nearness(distanceTo(title, position), 250),
  },
  {
    name: 'near the buy button',
    points: 2,
    holds: ({ position }, { button }) =>
      !!button &&
      nearness(
        position < button.position ? button.position - position : 3 * (position - button.position),
        250,
      ),
  },
  {
    name: "in the product's block",
    points: 1.5,
    holds: ({ element }, { title, button, page }) => {
      if (!title) return false;
      if (button) return contains(commonAncestor(title.element, button.element), element);
      return nearness(lengthOf(page.visible, commonAncestor(title.element, element)), 1500);
    },
  },
  {
    name: 'beside a former price',
    points: 1,
    holds: isBesideFormerPrice,
  },
  {
    name: 'the only amount left',
    points: 1,
    holds: (fragment, { fragments }) =>
      fragments.every(
        (other) => other.region === null && (!isStanding(other) || sameAmount(other, fragment)),
      ),
  },
  { name: 'named as a price', points: 2, holds: ({ names }) => PRICE_NAME.test(names) },
  { name: 'named as the main price', points: 0.7, holds: ({ names }) => MAIN_NAME.test(names) },
  { name: 'labelled as a price', points: 1, holds: ({ before }) => PRICE_LABEL.ending.test(before) },
  {
    name: 'on a line of its own',
    points: 2,
    holds: ({ lineChars }) => nearness(Math.max(0, lineChars - 12), 15),
  },
  { name: 'has a currency', points: 1, holds: ({ clue }) => clue !== null },
  { name: 'outside any option', points: 0.7, holds: ({ choice }) => choice === null },
  {
    name: 'first after the title',
    points: 1.2,
    holds: (fragment, { fragments, title }) =>
      sameAmount(
        fragment,
        fragments.find(
          (other) => isStanding(other) && other.position >= (title?.start ?? 0) && other.lineChars <= 20,
        ) ?? fragment,
      ),
  },
];

// A bare amount right under the title has about 11 points; one in a distant sentence, 4.
export const PLAUSIBLE_POINTS = 6;
export const CLEAR_POINTS = 8.5;

export interface Ranked {
  fragment: Fragment;
  points: number;
  /** The page's markup declares the same amount. */
  isDeclared: boolean;
}

/** The standing amounts of the visible page, the likeliest main price first. */
export function rank(scene: Scene): Ranked[] {
  const claims = scene.claims.filter(isStanding);
  return scene.fragments
    .filter(isStanding)
    .map((fragment) => ({
      fragment,
      points: SIGNS.reduce((sum, { points, holds }) => sum + points * Number(holds(fragment, scene)), 0),
      isDeclared: claims.some((claim) => sameAmount(claim, fragment)),
    }))
    .sort((first, second) => second.points - first.points);
}
