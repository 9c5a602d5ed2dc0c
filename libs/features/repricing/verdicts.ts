import Big from 'big.js';
import { compareAmounts, normalizeAmount } from '#base/money';
import { type Product, positionOf, type Scene, standingOf } from '#features/products';
import type { WatchInBrief } from '#features/watches';
import { advise } from './advise.js';
import { approving, brokenFloorOf } from './approval.js';
import { money } from './decision/limits.js';
import { caughtUp } from './review.js';
import { isTooFine, type Pricing, type Rule } from './rules.js';
import type { Advice, REFUSALS } from './shapes.js';
import type { Repriced } from './state.js';

/** A choice: a typed price under half or over twice ours may have lost or gained a digit. */
const FAR = 2;

export interface Refused {
  code: (typeof REFUSALS)[number];
  reason: string;
}

/** The product to be stored, or null if it is so already, or why it stays as it is. */
export type Verdict = Repriced | null | Refused;

export const OUTDATED: Refused = {
  code: 'outdated',
  reason: 'Its grounds have changed, so it is suggested no more. Look at the list again.',
};

export interface Asked {
  id: string;
  price?: string | undefined;
  confirmed?: boolean | undefined;
}

function faultOfTyped(price: string, { confirmed }: Asked, advice: Advice, product: Repriced, scene: Scene) {
  const refusal = (code: Refused['code'], fault: string): Refused => ({
    code,
    reason: `${money(price, advice)} ${fault}.`,
  });
  if (isTooFine(price, advice.currency))
    return refusal('bad-price', `has more decimals than ${advice.currency}`);
  if (compareAmounts(price, advice.price) === 0) return refusal('bad-price', 'is our price already');
  const isFar = Big(price).gt(Big(advice.price).times(FAR)) || Big(price).times(FAR).lt(advice.price);
  const doubt =
    brokenFloorOf(price, product, scene.watchlist) ??
    (isFar && `far from our ${money(advice.price, advice)}`);
  return doubt && !confirmed ? refusal('unconfirmed', `is ${doubt}`) : null;
}

export interface Bench {
  pricing: Pricing;
  rule: Rule | undefined;
  watches: WatchInBrief[];
  scene: Scene;
}

/** The product as it stands this moment, which its stored standing may be seconds behind. */
export const afresh = (product: Product, { watches, scene }: Pick<Bench, 'watches' | 'scene'>) =>
  caughtUp<Repriced>({ ...product, standing: standingOf(positionOf(product, watches, scene)) }, scene);

/** A person's approval. The suggestion is worked out anew, and must come out as they have seen it. */
export function approve(
  before: Product,
  asked: Asked,
  by: string,
  { pricing, rule, watches, scene }: Bench,
): Verdict {
  if (before.archived) return OUTDATED;
  const { product, state } = afresh(before, { watches, scene });
  if (state.approval && state.advice?.id === asked.id) {
    const { suggestedPrice } = state.advice;
    const wanted = asked.price ?? state.approval.suggested;
    if (wanted && suggestedPrice && compareAmounts(wanted, suggestedPrice) === 0) return null;
    return { code: 'approved', reason: `It has been approved at ${suggestedPrice} by ${state.approval.by}.` };
  }
  const advice =
    rule && !state.approval && advise(product, rule, { pricing, watchlist: scene.watchlist, state });
  if (!advice || advice.id !== asked.id) return OUTDATED;

  const price = asked.price ? normalizeAmount(asked.price, advice.currency) : advice.suggestedPrice;
  if (price === null) return { code: 'held', reason: advice.because };
  const fault = price !== advice.suggestedPrice && faultOfTyped(price, asked, advice, product, scene);
  // The review that follows sets its next one, and makes up for a watch that has changed meanwhile.
  return (
    fault || {
      ...approving(product, { state, advice, price, by }, scene),
      standing: before.standing,
      reviewAt: scene.now,
    }
  );
}

/** A rejection, which also withdraws an approval. */
export function reject(product: Repriced, id: string, now: Date): Verdict {
  const state = product.repricing;
  if (!state?.advice || state.advice.id !== id) return OUTDATED;
  if (state.status === 'rejected') return null;
  const { price, because } = state.advice;
  const suggestedPrice = state.approval?.suggested ?? state.advice.suggestedPrice;
  if (suggestedPrice === null) return { code: 'held', reason: because };
  const declined = { price, suggestedPrice };
  return { ...product, reviewAt: now, repricing: { ...state, status: 'rejected', approval: null, declined } };
}
