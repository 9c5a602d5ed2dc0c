import { fold } from '#base/text';
import { commonAncestor, shownText } from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { MEMBER, NON_MEMBER, RECURRING } from '../../vocabulary/conditions.js';
import { USED } from '../../vocabulary/wear.js';
import { ratio } from '../candidate.js';
import { NEARBY_CHARS } from './rivals.js';

// How far up two options of one picker meet.
const MAX_PICKER_LEVELS = 3;

function planOf({ option }: Fragment, { page }: Scene): 'once' | 'on-terms' | null {
  const words = option ? fold(shownText(page.visible, option)) : '';
  if (NON_MEMBER.within.test(words)) return 'once';
  return [MEMBER, RECURRING, USED].some(({ within }) => within.test(words)) ? 'on-terms' : null;
}

/**
 * Whether two options are ways to buy the same thing, the first the ordinary one: once, new and for everybody.
 * Words for either one are enough.
 */
export function isOrdinaryBeside(ordinary: Fragment, lesser: Fragment, scene: Scene): boolean {
  const [own, other] = [ordinary.option, lesser.option];
  if (!own || !other || own === other || ordinary.isStruck || lesser.isStruck) return false;
  if (Math.abs(ordinary.position - lesser.position) > NEARBY_CHARS || ratio(ordinary, lesser) <= 1)
    return false;
  if (own.depth - commonAncestor(own, other).depth > MAX_PICKER_LEVELS) return false;
  const [plan, otherPlan] = [planOf(ordinary, scene), planOf(lesser, scene)];
  if (plan === 'once') return otherPlan !== 'once';
  const isOnlyOther = () =>
    !scene.fragments.some(
      (one) => one.option && one.option !== own && one.option.parent === own.parent && !planOf(one, scene),
    );
  return !plan && otherPlan === 'on-terms' && lesser.choice === 'selected' && isOnlyOther();
}
