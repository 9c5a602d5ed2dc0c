import { compareAmounts, normalizeAmount } from '#base/money';
import {
  announcing,
  costingOf,
  isUnderCost,
  type Product,
  positionOf,
  type Scene,
  standingOf,
} from '#features/products';
import type { WatchInBrief } from '#features/watches';
import { advise } from './advise.js';
import { approving, ended, isFar, limitsOf, missed } from './approval.js';
import { money } from './decision/limits.js';
import { caughtUp, statusOf } from './review.js';
import { isTooFine, type Pricing, type Rule } from './rules.js';
import type { Advice, REFUSALS } from './shapes.js';
import type { Repriced, Repricing } from './state.js';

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

/** Someone has decided it otherwise, perhaps since the caller saw it. */
const decided = ({ approval, advice }: Repricing): Refused => ({
  code: 'decided',
  reason: approval
    ? `It has been approved at ${advice?.suggestedPrice} by ${approval.by}. Withdraw it first.`
    : 'It has been rejected. Reopen it first.',
});

export interface Asked {
  id: string;
  price?: string | undefined;
  confirmed?: boolean | undefined;
}

/** What a product is judged by. */
export interface Bench {
  pricing: Pricing;
  rule: Rule | undefined;
  watches: WatchInBrief[];
  scene: Scene;
}

export type Decide = (product: Product, asked: Asked, by: string, bench: Bench) => Verdict;

function doubtOf(price: string, advice: Advice, product: Repriced, { rule, scene: { watchlist } }: Bench) {
  if (isUnderCost(price, costingOf(product, watchlist))) return 'under the cost';
  const floor = limitsOf(product, rule, watchlist, 'floor').find(({ amount }) => amount.gt(price));
  if (floor) return `under the ${money(floor.amount, advice)} of ${floor.name}`;
  if (isFar(price, advice.price)) return `far from our ${money(advice.price, advice)}`;
  const ceiling = limitsOf(product, rule, watchlist, 'ceiling').find(({ amount }) => amount.lt(price));
  return ceiling && `over the ${money(ceiling.amount, advice)} of ${ceiling.name}`;
}

function faultOfTyped(price: string, { confirmed }: Asked, advice: Advice, product: Repriced, bench: Bench) {
  const refusal = (code: Refused['code'], fault: string): Refused => ({
    code,
    reason: `${money(price, advice)} ${fault}.`,
  });
  if (isTooFine(price, advice.currency))
    return refusal('bad-price', `has more decimals than ${advice.currency}`);
  if (compareAmounts(price, advice.price) === 0) return refusal('bad-price', 'is our price already');
  const doubt = !confirmed && doubtOf(price, advice, product, bench);
  return doubt ? refusal('unconfirmed', `is ${doubt}`) : null;
}

/** The product as it stands this moment, which its stored standing may be seconds behind. */
export const afresh = (product: Product, { rule, watches, scene }: Omit<Bench, 'pricing'>) =>
  caughtUp<Repriced>({ ...product, standing: standingOf(positionOf(product, watches, scene)) }, rule, scene);

/** The suggestion is worked out anew, and must come out as the person has seen it. */
const approve: Decide = (before, asked, person, bench) => {
  const { pricing, rule, scene } = bench;
  if (before.archived) return OUTDATED;
  const { product, state } = afresh(before, bench);
  if (state.approval && state.advice?.id === asked.id) {
    const [wanted, approved] = [asked.price ?? state.approval.suggested, state.advice.suggestedPrice];
    return wanted && approved && compareAmounts(wanted, approved) === 0 ? null : decided(state);
  }
  const advice =
    rule && !state.approval && advise(product, rule, { pricing, watchlist: scene.watchlist, state });
  if (!rule || !advice || advice.id !== asked.id) return OUTDATED;
  if (statusOf(advice, state) === 'rejected') return decided(state);

  const price = asked.price ? normalizeAmount(asked.price, advice.currency) : advice.suggestedPrice;
  if (price === null) return { code: 'held', reason: advice.because };
  const fault = price !== advice.suggestedPrice && faultOfTyped(price, asked, advice, product, bench);
  if (fault) return fault;
  // The review that follows sets its next one, and makes up for a watch that has changed meanwhile.
  const approved = approving(product, { state, advice, rule, price, person }, scene);
  return { ...approved, standing: before.standing, reviewAt: scene.now };
};

/** A decision on a suggestion as it is stored. The review that follows brings its status up to date. */
const onStored =
  (decide: (product: Repriced, state: Repricing, advice: Advice, by: string, now: Date) => Verdict): Decide =>
  (product: Repriced, { id }, by, { scene: { now } }) => {
    const state = product.repricing;
    const verdict = state?.advice?.id === id ? decide(product, state, state.advice, by, now) : OUTDATED;
    return verdict && !('code' in verdict) ? { ...verdict, reviewAt: now } : verdict;
  };

const reject = onStored((product, state, { price, suggestedPrice, because }) => {
  if (state.approval) return decided(state);
  if (suggestedPrice === null) return { code: 'held', reason: because };
  if (state.status === 'rejected') return null;
  return { ...product, repricing: { ...state, status: 'rejected', declined: { price, suggestedPrice } } };
});

const withdraw = onStored((product, state, advice, by, now) => {
  if (!state.approval)
    return state.status === 'rejected' ? null : { ...OUTDATED, reason: 'It is not approved.' };
  const { suggested } = state.approval;
  const declined = suggested === null ? null : { price: advice.price, suggestedPrice: suggested };
  const repricing: Repricing = {
    ...ended(state, advice, now),
    status: 'rejected',
    advice: state.advice,
    declined,
  };
  return announcing({ ...product, repricing }, missed(advice, `It has been withdrawn by ${by}.`), now);
});

const reopen = onStored((product, state, { hold }) => {
  if (state.approval) return decided(state);
  if (state.status !== 'rejected') return null;
  return { ...product, repricing: { ...state, status: hold ? 'held' : 'open', declined: null } };
});

export const DECISIONS = { approve, reject, withdraw, reopen };
