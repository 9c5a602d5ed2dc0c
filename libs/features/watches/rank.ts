import { DAY_MS } from '#base/schedule';
import type { Watch } from './watch.js';

/** The ranks that go ahead of the weighted ones: check-now, then a recheck or `priority`, then a sign. */
export const RANK = { asked: 0, pressing: 1, signed: 2 } as const;
/** Ranks 3 to 6 have the weights 8, 4, 2 and 1. A shop's line costs a query for each, so they are few. */
export const LAST_RANK = 6;
const MAX_DOUBLINGS = LAST_RANK - RANK.signed - 1;

/** A choice: a page that changes weekly keeps its weight, and one sale is forgotten within two months. */
const CHURN_HALF_LIFE_MS = 14 * DAY_MS;
/** What a page is taken to have had besides, so that one that never changed still counts. */
const ASSUMED_CHURN = 0.5;
/** Choices: what a late price costs, beside that of a watch without a product. */
const STAKES = { none: 1, counts: 2, contends: 8 };

type Weighed = Pick<Watch, 'churn' | 'lastChange' | 'productId' | 'excluded' | 'isContender'>;

/** A watch's changes of price, each counting less as it ages. */
export function churnAt({ churn, lastChange }: Pick<Watch, 'churn' | 'lastChange'>, time: Date): number {
  if (!lastChange) return 0;
  return churn * 0.5 ** (Math.max(0, time.getTime() - lastChange.at.getTime()) / CHURN_HALF_LIFE_MS);
}

function stakeOf({ productId, excluded, isContender }: Weighed): number {
  if (productId === null || excluded) return STAKES.none;
  return isContender ? STAKES.contends : STAKES.counts;
}

/**
 * The rank of an ordinary turn. For a fixed number of requests, the sum of change rate × stake × wait is least
 * when each page is read in proportion to the square root of its change rate × stake.
 */
export function weightedRank(watch: Weighed, time: Date): number {
  const weight = Math.sqrt((1 + churnAt(watch, time) / ASSUMED_CHURN) * stakeOf(watch));
  return LAST_RANK - Math.min(Math.floor(Math.log2(weight)), MAX_DOUBLINGS);
}

export const weightOf = (rank: number) => 2 ** (LAST_RANK - rank);
