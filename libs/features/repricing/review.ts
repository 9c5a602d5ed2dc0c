import { compareAmounts } from '#base/money';
import { announcing, type Position, type Scene, type Sequel } from '#features/products';
import { earliest } from '#features/watches';
import { advise } from './advise.js';
import { approving, dueAtOf, factsOf, following } from './approval.js';
import { choosingFrom, type Pricing, type Rule } from './rules.js';
import type { Advice, Status } from './shapes.js';
import { afterCut, levelsOf, noticing } from './spiral.js';
import { type Repriced, type Repricing, UNPRICED } from './state.js';
import type { RepricingStore } from './store.js';

/** A cut of ours begins or carries on a chase, whoever made it, and a rise ends one. */
function chaseOf(
  { price }: Repriced,
  { chase, lastPrice, approval, advice }: Repricing,
  position: Position,
  now: Date,
) {
  const move = price && lastPrice ? compareAmounts(price, lastPrice) : 0;
  if (move > 0 || (move === 0 && !chase)) return null;
  // A competitor may have answered an approved price before our feed showed it to us.
  const decidedAt = approval && advice?.suggestedPrice === price ? approval.levels : levelsOf(position);
  return noticing(move === 0 && chase ? chase : afterCut(chase, decidedAt, now), levelsOf(position), now);
}

/** The product with what has happened to its price and its approval since the last look. */
export function caughtUp(product: Repriced, position: Position | null, scene: Scene) {
  const before = product.repricing ?? UNPRICED;
  const { state, news } = following(product, before, scene);
  const repricing: Repricing = {
    ...state,
    declined: state.declined?.price === product.price ? state.declined : null,
    lastPrice: product.price ?? before.lastPrice,
    steps: state.steps.filter(({ until }) => until > scene.now),
    chase: position && chaseOf(product, before, position, scene.now),
  };
  return announcing({ ...product, repricing }, news, scene.now);
}

export function statusOf({ suggestedPrice, hold }: Advice, { declined }: Repricing): Status | null {
  if (suggestedPrice !== null && suggestedPrice === declined?.suggestedPrice) return 'rejected';
  return hold ? 'held' : suggestedPrice === null ? null : 'open';
}

function suggesting(
  product: ReturnType<typeof caughtUp>,
  rule: Rule | undefined,
  pricing: Pricing,
  position: Position | null,
  scene: Scene,
): Repriced {
  const state = product.repricing;
  if (state.approval) return product;
  if (!rule || !position)
    return { ...product, repricing: state.steps[0] ? { ...UNPRICED, steps: state.steps } : null };
  const advice = advise(product, rule, { pricing, watchlist: scene.watchlist, position, state });
  const status = advice && statusOf(advice, state);
  const advised = { ...product, repricing: { ...state, status, advice: status && advice } };
  if (!advice?.suggestedPrice) return advised;
  if (status === 'open' && rule.autoApprove) {
    const by = `the rule "${rule.name}"`;
    return approving(product, { state, advice, price: advice.suggestedPrice, by }, position, scene);
  }
  // Told once for each of our prices, however often the competitor moves meanwhile.
  if (status !== 'held' || !state.chase || state.chase.isTold) return advised;
  const told = {
    ...advised,
    repricing: { ...advised.repricing, chase: { ...state.chase, isTold: true as const } },
  };
  const details = { ...factsOf(advice), shop: advice.competitor?.shop, url: advice.competitor?.url };
  return announcing(told, [{ type: 'price.spiral', details }], scene.now);
}

/** What a watchlist's rules add to each review of a product. */
export function repricingBy(pricing: Pricing): Sequel {
  const ruleFor = choosingFrom(pricing.rules);
  return (product: Repriced, position, scene) => {
    const rule = ruleFor(product);
    if (!rule && !product.repricing) return product;
    const after = suggesting(caughtUp(product, position, scene), rule, pricing, position, scene);
    const { status, approval, steps = [] } = after.repricing ?? {};
    const wakes = [
      after.reviewAt,
      status === 'pending' && approval ? dueAtOf(approval) : null,
      steps[0]?.until ?? null,
    ];
    return { ...after, reviewAt: earliest(wakes) };
  };
}

export const createRepricing = (store: Pick<RepricingStore, 'pricings'>) => async (watchlistId: string) =>
  repricingBy(await store.pricings.of(watchlistId));
