import type { PageDoubt } from '#reading/model';
import type { Claim } from '../markup/claims.js';
import { type Candidate, ratio, sameAmount } from '../price/candidate.js';
import { shownInsteadOfNamed } from '../price/named-variant.js';
import { needsMembership } from '../price/rules/conditional.js';
import { hasOwnNote, isBesideFormerPrice, isQualified, isTaxFactor } from '../price/rules/plain.js';
import { CLEAR_POINTS } from '../price/rules/standing.js';
import type { Scene } from '../scene.js';
import { PRICE_NAME } from '../visible/amounts.js';
import type { Fragment } from '../visible/fragments.js';
import { NON_MEMBER } from '../vocabulary/conditions.js';
import { PRICE_LABEL, REGULAR } from '../vocabulary/reference.js';
import type { Case } from './case.js';

/** Gives the other amounts in question, which may be none; or null if there is no such doubt. */
type Signal = (found: Case) => Candidate[] | null;

// A rival within this many points is close. Fewer let wrong prices through; more doubt right ones for little gain.
const CLOSE_POINTS = 3;
const PLAN_SHARES = [0.95, 0.9, 0.85, 0.8, 0.75];

const ifAny = (amounts: Candidate[]) => (amounts.length > 0 ? amounts : null);
const isConfirmed = ({ agreeing, rule }: Case) => agreeing.length > 0 || rule.finds === 'buy-box';
const rivalsWithin = ({ rivals, shown }: Case, points: number) =>
  rivals.filter((rival) => rival.points >= (shown?.points ?? 0) - points).map(({ fragment }) => fragment);

/** Words on its line say what it is, and none of them, nor its class, calls it a price. */
const hasUnknownLabel = (fragment: Fragment, scene: Scene) =>
  fragment.lineChars > 0 &&
  !fragment.choice &&
  isQualified(fragment) &&
  !PRICE_NAME.test(fragment.names) &&
  ![PRICE_LABEL, REGULAR, NON_MEMBER].some(({ within }) => within.test(fragment.before)) &&
  !isBesideFormerPrice(fragment, scene);

/**
 * In any language, a plan's price is worked out from the ordinary one: of two options, the selected one is a round
 * percentage under the other, to the cent. Two sizes are seldom priced so, and markup lists both.
 */
function undiscountedOption({ scene: { fragments, claims }, chosen }: Case): Fragment | undefined {
  const options = fragments.filter(({ choice, region, isStruck }) => choice && !region && !isStruck);
  const [other, third] = options.filter((option) => !sameAmount(option, chosen));
  const isSelected = options.some((option) => option.choice === 'selected' && sameAmount(option, chosen));
  if (!other || third || !isSelected || Number.isInteger(Number(chosen.amount))) return undefined;
  const isDiscount = (share: number) =>
    Math.abs(Number(other.amount) * share - Number(chosen.amount)) < 0.006;
  return PLAN_SHARES.some(isDiscount) && !claims.some((claim) => sameAmount(claim, other))
    ? other
    : undefined;
}

export const SIGNALS: Record<PageDoubt, Signal> = {
  'assumed-style'(found) {
    const { shown, assumedAway, scene, chosen } = found;
    if (isConfirmed(found)) return null;
    const { amount } = chosen;
    if (
      shown?.fragment.isGlued &&
      ratio({ amount: amount.slice(-2) }, chosen) < 1 &&
      ratio({ amount: amount.slice(-2) }, chosen) > 0.5
    )
      return [];
    // The page shows the higher amount as a former price somewhere else.
    const isKnown = (twin: Candidate) =>
      scene.fragments.some((other) => other.isStruck && sameAmount(other, twin));
    return ifAny(assumedAway.filter((twin) => !isKnown(twin)));
  },

  'close-rival'(found) {
    const { rule, rivals, shown } = found;
    if (rule.finds === 'named-variant' || rule.finds === 'buy-box') return null;
    if (!isConfirmed(found)) return ifAny(rivalsWithin(found, CLOSE_POINTS));
    // Markup settles a close race, unless it speaks for both or for one that is well behind.
    const isAhead = ({ points, fragment }: (typeof rivals)[number]) =>
      shown ? points > shown.points + 1 : points >= CLEAR_POINTS && !isQualified(fragment);
    return ifAny(rivals.filter(isAhead).map(({ fragment }) => fragment));
  },

  'markup-differs'(found) {
    const { differing, shown, chosen, scene } = found;
    if (isConfirmed(found) || !shown) return null;
    const isExplained = (claim: Candidate) =>
      isTaxFactor(ratio(chosen, claim)) ||
      scene.fragments.some((other) => other.isStruck && sameAmount(other, claim));
    return ifAny(differing.filter((claim) => !isExplained(claim)));
  },

  'lone-state'({ shown, agreeing, rule, scene }) {
    const isResponse = scene.page.elements.length === 1;
    const isLoose = ({ source }: Candidate) => source === 'state' || source === 'unshown';
    const isLone =
      !shown &&
      agreeing.length > 0 &&
      agreeing.every(isLoose) &&
      new Set(agreeing.map(({ source }) => source)).size === 1;
    return isLone && !isResponse && rule.finds !== 'named-variant' ? [] : null;
  },

  'weak-evidence'(found) {
    const { shown } = found;
    if (isConfirmed(found)) return null;
    const isWeak = !shown || shown.points < CLEAR_POINTS || hasUnknownLabel(shown.fragment, found.scene);
    return isWeak ? rivalsWithin(found, Infinity) : null;
  },

  'on-terms'(found) {
    const { shown, chosen } = found;
    if (!shown) return null;
    const { fragment } = shown;
    const higher = rivalsWithin(found, 2 * CLOSE_POINTS).filter((rival) => ratio(rival, chosen) > 1);
    const undiscounted = undiscountedOption(found);
    if (undiscounted) return [undiscounted];
    const own = found.scene.claims.filter(({ isOfMainProduct }) => isOfMainProduct);
    const plain = own.filter(({ offer }) => !offer.terms);
    const hasTerms = (claim: Claim) => claim.offer.terms && sameAmount(claim, chosen);
    if (!isConfirmed(found) && plain.length > 0 && own.some(hasTerms)) return plain;
    const isOnTerms = isConfirmed(found)
      ? hasOwnNote(fragment) && higher.length > 0
      : hasOwnNote(fragment) || needsMembership(fragment);
    return isOnTerms ? higher : null;
  },

  'variant-unsure'({ rule, differing, scene, chosen }) {
    if (shownInsteadOfNamed(scene) === 'none') return differing;
    if (!rule.isAssumption) return null;
    const options = scene.fragments.filter(
      (one) => one.discardedBy?.finds === 'other-option' && !sameAmount(one, chosen),
    );
    return [...differing, ...options];
  },
};
