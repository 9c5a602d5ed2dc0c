/**
 * How long events must have stopped coming before they are sent, by how many messages came in close
 * succession. Shops are read slowly, so a sale arrives as a long trickle, and a busy channel waits longer.
 */
const SETTLE_MS = [3000, 3000, 3000, 10_000, 30_000];
const LONGEST_SETTLE_MS = 60_000;
const MAX_HOLD_MS = 5 * 60_000;

/** A channel's messages that each began within a minute of the one before. */
export interface ChatStreak {
  messages: number;
  lastAt: Date;
}

/** When the first and the last of the waiting events happened. */
export interface Burst {
  firstAt: Date;
  lastAt: Date;
}

const lengthOf = (streak: ChatStreak | null, { firstAt }: Burst) =>
  streak && firstAt.getTime() - streak.lastAt.getTime() < LONGEST_SETTLE_MS ? streak.messages : 0;

export function isReadyToSend(burst: Burst, streak: ChatStreak | null, now: Date): boolean {
  const settleMs = SETTLE_MS[lengthOf(streak, burst)] ?? LONGEST_SETTLE_MS;
  return now.getTime() >= Math.min(burst.lastAt.getTime() + settleMs, burst.firstAt.getTime() + MAX_HOLD_MS);
}

export function streakAfter(burst: Burst, streak: ChatStreak | null, now: Date): ChatStreak {
  return { messages: lengthOf(streak, burst) + 1, lastAt: now };
}
