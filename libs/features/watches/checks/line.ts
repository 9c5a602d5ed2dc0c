import { RANK, weightOf } from '../rank.js';
import type { DuePage } from './due-pages.js';

export const TURN_REASONS = ['asked', 'longest-wait', 'pressing', 'signed', 'weight'] as const;
export type TurnReason = (typeof TURN_REASONS)[number];

type Waiting = Pick<DuePage, 'rank' | 'dueAtMs'>;

const AHEAD = ['asked', 'pressing', 'signed'] as const;

function bestOf<Page>(pages: Page[], score: (page: Page) => number): Page {
  return pages.reduce((best, page) => (score(page) > score(best) ? page : best));
}

/**
 * Who gets a shop's next turn, of the longest waiting page of each rank; there must be one.
 * Every second turn is owed to the longest wait of all, so no number of signs or priorities can starve a page.
 */
export function nextInLine<Page extends Waiting>(
  heads: Page[],
  nowMs: number,
  isOwed: boolean,
): { page: Page; because: TurnReason; isOwed: boolean } {
  const first = bestOf(heads, ({ rank }) => -rank);
  if (first.rank === RANK.asked) return { page: first, because: 'asked', isOwed };
  if (isOwed)
    return { page: bestOf(heads, ({ dueAtMs }) => -dueAtMs), because: 'longest-wait', isOwed: false };
  const because = AHEAD[first.rank];
  if (because) return { page: first, because, isOwed: true };
  const page = bestOf(heads, ({ rank, dueAtMs }) => weightOf(rank) * (nowMs - dueAtMs));
  return { page, because: 'weight', isOwed: true };
}

/** A shop's next turns, up to `count`. Within a rank, `pages` must be in the order of their due times. */
export function turnsOf<Page extends Waiting>(pages: Page[], count: number, nowMs: number, isOwed: boolean) {
  const ranks = new Map<number, Page[]>();
  for (const page of pages.toReversed()) {
    if (!ranks.has(page.rank)) ranks.set(page.rank, []);
    ranks.get(page.rank)?.push(page);
  }
  const turns: ReturnType<typeof nextInLine<Page>>[] = [];
  while (turns.length < Math.min(count, pages.length)) {
    const heads = [...ranks.values()].flatMap((line) => line.slice(-1));
    const turn = nextInLine(heads, nowMs, turns.at(-1)?.isOwed ?? isOwed);
    ranks.get(turn.page.rank)?.pop();
    turns.push(turn);
  }
  return turns;
}

/** How long a page waits after its turn at most: no other is ahead of it twice in the turns that are owed. */
export const longestWaitSeconds = (pages: number, checksPerSecond: number) => (2 * pages) / checksPerSecond;
