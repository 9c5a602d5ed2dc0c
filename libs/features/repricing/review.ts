import { announcing } from '#features/products';
import { earliest } from '#features/watches';
import { advise, directionOf } from './advise.js';
import { approving, dueAtOf, factsOf, following, isFar, type Occasion } from './approval.js';
import { choosingFrom, type Pricing, type Rule } from './rules.js';
import type { Advice, Status } from './shapes.js';
import { afterMove, levelsOf, noticing } from './spiral.js';
import { type Repriced, type Repricing, UNPRICED } from './state.js';

/** A change of our price begins or carries on a chase, whoever made it. */
function chaseOf(product: Repriced, { chase, lastPrice, approval }: Repricing, now: Date) {
  const way = lastPrice && lastPrice !== product.price ? directionOf(lastPrice, product.price) : null;
  if (product.archived || !(way ?? chase)) return null;
  const levels = levelsOf(product);
  // A competitor may have answered an approved price before our feed showed it to us.
  const moved = way ? afterMove(chase, way, approval?.levels ?? levels, now) : chase;
  return moved && noticing(moved, levels, now);
}

/** Where a product stands after what has happened to its price and its approval since the last look. */
export function caughtUp<One extends Repriced>(product: One, rule: Rule | undefined, occasion: Occasion) {
  const [before, { now }] = [product.repricing ?? UNPRICED, occasion];
  const { state: followed, news, listings } = following(product, before, rule, occasion);
  const state: Repricing = {
    status: followed.status,
    advice: followed.advice,
    approval: followed.approval,
    declined: followed.declined?.price === product.price ? followed.declined : null,
    lastPrice: product.price ?? before.lastPrice,
    steps: followed.steps.filter(({ until }) => until > now),
    chase: chaseOf(product, before, now),
  };
  return { state, product: announcing(listings ? { ...product, listings } : product, news, now) };
}

export function statusOf({ suggestedPrice, hold }: Advice, { declined }: Repricing): Status | null {
  if (suggestedPrice !== null && suggestedPrice === declined?.suggestedPrice) return 'rejected';
  return hold ? 'held' : suggestedPrice === null ? null : 'open';
}

/** Always a new object. */
function suggesting<One extends Repriced>(
  before: One,
  rule: Rule | undefined,
  pricing: Pricing,
  occasion: Occasion,
): One {
  const { product, state } = caughtUp(before, rule, occasion);
  if (state.approval) return { ...product, repricing: state };
  if (!rule || product.archived)
    return { ...product, repricing: state.steps[0] ? { ...UNPRICED, steps: state.steps } : null };
  const advice = advise(product, rule, { pricing, watchlist: occasion.watchlist, state });
  state.status = advice && statusOf(advice, state);
  state.advice = state.status && advice;
  if (
    advice?.suggestedPrice &&
    state.status === 'open' &&
    rule.autoApprove &&
    !isFar(advice.suggestedPrice, advice.price)
  ) {
    return approving(product, { state, advice, rule, price: advice.suggestedPrice, person: null }, occasion);
  }
  // A spiral is told once for each of our prices, however often the competitor moves meanwhile.
  if (!advice?.suggestedPrice || state.status !== 'held' || !state.chase || state.chase.isTold)
    return { ...product, repricing: state };
  state.chase = { ...state.chase, isTold: true };
  const details = { ...factsOf(advice), shop: advice.competitor?.shop };
  return announcing({ ...product, repricing: state }, [{ type: 'price.spiral', details }], occasion.now);
}

/** The function that applies a watchlist's rules to a product whose standing is up to date. */
export function repricingBy(pricing: Pricing) {
  const ruleFor = choosingFrom(pricing.rules);
  return function reprice<One extends Repriced>(product: One, occasion: Occasion): One {
    const rule = ruleFor(product);
    if (!rule && !product.repricing)
      return product.awaitsRules ? { ...product, awaitsRules: false } : product;
    const after = suggesting(product, rule, pricing, occasion);
    const { status, approval, steps } = after.repricing ?? UNPRICED;
    const dueAt = status === 'pending' && approval ? dueAtOf(approval) : null;
    after.reviewAt = earliest([after.reviewAt, dueAt, steps[0]?.until ?? null]);
    if (after.awaitsRules) after.awaitsRules = false;
    return after;
  };
}
