import { compareAmounts, type Money } from '#base/money';
import { DAY_MS } from '#base/schedule';
import type { Repriced } from './state.js';

/** Choices: twice can be chance, and a competitor's cut that comes a week after ours has another cause. */
const FOLLOWS_OF_A_SPIRAL = 3;
const FOLLOWS_WITHIN_MS = 7 * DAY_MS;

/** What a competitor asks, before any conversion, so that no exchange rate counts as a cut. */
export interface Level {
  watchId: string;
  asked: Money;
}

/** Our last cut, with what each competitor asked then and how many cuts in a row it had followed before. */
export interface Chase {
  at: Date;
  rivals: (Level & { times: number; hasFollowed: boolean })[];
  /** `price.spiral` has been sent since. */
  isTold?: true;
}

export const levelsOf = ({ standing, priceCurrency: currency }: Repriced): Level[] =>
  standing.quotes.flatMap(({ watchId, price, asked }) =>
    price ? { watchId, asked: asked ?? { amount: price, currency } } : [],
  );

/** The chase with those noted who have gone lower since our cut. */
export function noticing(chase: Chase, levels: Level[], now: Date): Chase {
  const isRecent = now.getTime() - chase.at.getTime() <= FOLLOWS_WITHIN_MS;
  const rivals = chase.rivals.map((rival) => {
    const asked = levels.find(({ watchId }) => watchId === rival.watchId)?.asked;
    if (asked?.currency !== rival.asked.currency) return rival;
    const isLower = compareAmounts(asked.amount, rival.asked.amount) < 0;
    return { ...rival, hasFollowed: isLower && (rival.hasFollowed || isRecent) };
  });
  return { ...chase, rivals };
}

/** The chase after a further cut of ours, which was decided at these `levels`. */
export function afterCut(chase: Chase | null, levels: Level[], now: Date): Chase {
  const before = chase && noticing(chase, levels, now);
  const rivals = levels.map((level) => {
    const known = before?.rivals.find(({ watchId }) => watchId === level.watchId);
    return { ...level, times: known?.hasFollowed ? known.times + 1 : 0, hasFollowed: false };
  });
  return { at: now, rivals };
}

export const followersOf = (chase: Chase | null): string[] =>
  (chase?.rivals ?? [])
    .filter(({ times, hasFollowed }) => hasFollowed && times + 1 >= FOLLOWS_OF_A_SPIRAL)
    .map(({ watchId }) => watchId);
