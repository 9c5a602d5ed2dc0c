import { compareAmounts, type Money } from '#base/money';
import { DAY_MS } from '#base/schedule';
import type { Grounds } from './decision/grounds.js';
import type { Repriced } from './state.js';

/** Choices: twice can be chance, and a competitor's move that comes a week after ours has another cause. */
const FOLLOWS_OF_A_SPIRAL = 3;
const FOLLOWS_WITHIN_MS = 7 * DAY_MS;

/** What a competitor asks, before any conversion, so that no exchange rate counts as a move. */
export interface Level {
  watchId: string;
  asked: Money;
}

/** Our last move, with what each competitor asked then. */
export interface Chase {
  at: Date;
  way: 'cut' | 'rise';
  /** How many such moves in a row were followed before it. */
  times: number;
  rivals: (Level & { hasFollowed: boolean })[];
  /** `price.spiral` has been sent since. */
  isTold?: true;
}

/** Of those that count, cheapest first. */
export const levelsOf = ({ standing, priceCurrency: currency }: Repriced): Level[] =>
  standing.quotes.flatMap(({ watchId, price, asked, leftOut }) =>
    price && !leftOut ? { watchId, asked: asked ?? { amount: price, currency } } : [],
  );

/** The chase with those noted who have gone our way since. */
export function noticing(chase: Chase, levels: Level[], now: Date): Chase {
  const isRecent = now.getTime() - chase.at.getTime() <= FOLLOWS_WITHIN_MS;
  const rivals = chase.rivals.map((rival) => {
    const asked = levels.find(({ watchId }) => watchId === rival.watchId)?.asked;
    if (asked?.currency !== rival.asked.currency) return rival;
    const isOurWay = compareAmounts(asked.amount, rival.asked.amount) === (chase.way === 'cut' ? -1 : 1);
    return { ...rival, hasFollowed: isOurWay && (rival.hasFollowed || isRecent) };
  });
  return { ...chase, rivals };
}

/** The chase after a further move of ours, which was decided at these `levels`. */
export function afterMove(chase: Chase | null, way: Chase['way'], levels: Level[], now: Date): Chase {
  const before = chase?.way === way ? noticing(chase, levels, now) : null;
  // Competitors may take turns, so it is enough that one has followed.
  const times = before?.rivals.some(({ hasFollowed }) => hasFollowed) ? before.times + 1 : 0;
  return { at: now, way, times, rivals: levels.map((level) => ({ ...level, hasFollowed: false })) };
}

export const followersOf = (chase: Chase | null): Grounds['followers'] =>
  chase && chase.times + 1 >= FOLLOWS_OF_A_SPIRAL
    ? { [chase.way]: chase.rivals.filter(({ hasFollowed }) => hasFollowed).map(({ watchId }) => watchId) }
    : {};
