import { floorOf, haveSameFacts } from '#features/comparison';
import type { Latest } from '../watch.js';
import { changed, DRIFT, held, NO_STREAK, type Streak } from './confirmation.js';

/** How steady a page is in what it offers beside its price: other sellers, a coupon, shipping. */
export interface Asides {
  /** Only one request has shown them as they are stored. */
  areNew: boolean;
  /** Of its lowest offer, which before its last move was `from`. */
  streak: Streak;
  from: number | null;
}

export const NO_ASIDES: Asides = { areNew: false, streak: NO_STREAK, from: null };

/** After a reading at the stored price. */
export function asidesAfter({ areNew, streak, from }: Asides, before: Latest, latest: Latest): Asides {
  const [was, is] = [floorOf(before), floorOf(latest)];
  if (was === is)
    return { areNew: !areNew && !haveSameFacts(before, latest), streak: held(streak, null), from };
  // A second request also confirms an offer that is a repricer's step lower again.
  return { areNew: !areNew || is < was * (1 - DRIFT), streak: changed(streak, is === from), from: was };
}
