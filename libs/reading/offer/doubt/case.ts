import type { Claim } from '../markup/claims.js';
import { type Candidate, isStanding, type Rule, sameAmount } from '../price/candidate.js';
import type { Outcome } from '../price/decide.js';
import { isQualified } from '../price/rules/plain.js';
import { NEARBY_CHARS, SALE_NAME } from '../price/rules/rivals.js';
import type { Ranked } from '../price/rules/standing.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { REFERENCE, REGULAR } from '../vocabulary/reference.js';

/** What speaks for a chosen price, and what for others. */
export interface Case {
  scene: Scene;
  rule: Rule;
  chosen: Candidate;
  /** Where the page shows the amount best, if it does. */
  shown: Ranked | undefined;
  /** The standing claims for the same amount, and those for others. */
  agreeing: Claim[];
  differing: Claim[];
  /** The standing visible amounts of another value, the likeliest first. */
  rivals: Ranked[];
  /** The amounts beside it that were discarded only on an assumption. */
  assumedAway: Fragment[];
}

/** A class's name makes an amount the former price of any other, even of one with words that no rule knows. */
const isAssumedAway = ({ discardedBy, isStruck, before }: Fragment, chosen: Fragment) =>
  discardedBy?.isAssumption ||
  (discardedBy?.finds === 'former-price' &&
    !isStruck &&
    ![REFERENCE, REGULAR].some(({ within }) => within.test(before)) &&
    isQualified(chosen) &&
    !SALE_NAME.test(chosen.names));

export function caseOf(scene: Scene, { rule, ranked = [] }: Outcome, chosen: Candidate): Case {
  const isSame = (other: Candidate) => sameAmount(other, chosen);
  const shown =
    ranked.find(({ fragment }) => fragment === chosen) ?? ranked.find(({ fragment }) => isSame(fragment));
  const claims = scene.claims.filter(isStanding);
  const currency = chosen.currency ?? claims.find(isSame)?.currency;
  const isRival = (other: Candidate) =>
    !isSame(other) && (other.currency ?? currency) === (currency ?? other.currency);
  return {
    scene,
    rule,
    chosen,
    shown,
    agreeing: claims.filter(isSame),
    differing: claims.filter(isRival),
    rivals: ranked.filter(({ fragment }) => isRival(fragment)),
    assumedAway: scene.fragments.filter(
      (other) =>
        shown &&
        isAssumedAway(other, shown.fragment) &&
        isRival(other) &&
        Math.abs(other.position - shown.fragment.position) <= NEARBY_CHARS,
    ),
  };
}
