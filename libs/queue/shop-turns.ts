import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { type PaceFor, type PaceOutcome, ShopBusy, type ShopTerms } from '#reading/fetch';
import { defineScript } from './redis.js';
import { MARK_SENT, REPORT, TAKE_TURN } from './shop-scripts.js';

// Below this, the time to connect is of no account beside a round trip to Redis for saying so.
const MIN_GAP_TO_MARK_MS = 10;
const MIN_FOLLOW_UP_PATIENCE_MS = 10_000;
const STALL_MS = 100;
const CROWDED_WAIT_MS = 30_000;

function askedMsOf(outcome: PaceOutcome): number {
  if (outcome.kind === 'crawl-delay') return outcome.delayMs;
  return outcome.kind === 'throttled' ? (outcome.retryAfterMs ?? 0) : 0;
}

/** Spaces each shop's requests across all processes. */
export function createShopTurns(redis: Redis, prefix: string, terms: ShopTerms): PaceFor {
  const takeTurn = defineScript<[waitMs: number, gapMs: number, penaltyMs: number]>(
    redis,
    'takeTurn',
    3,
    TAKE_TURN,
  );
  const markSent = defineScript<null>(redis, 'markSent', 1, MARK_SENT);
  const report = defineScript<null>(redis, 'report', 1, REPORT);
  const gapOf = async (shop: string) => 1000 / (await terms.rateOf(shop));
  const keyOf = (shop: string) => `${prefix}:shop:${shop}`;
  // Within a process, only the first in a shop's line asks Redis.
  const lines = new Map<string, Promise<unknown>>();

  async function inLine(name: string, act: () => Promise<void>): Promise<void> {
    const mine = (lines.get(name) ?? Promise.resolve()).then(act, act);
    lines.set(name, mine);
    try {
      await mine;
    } finally {
      if (lines.get(name) === mine) lines.delete(name);
    }
  }

  return function paceFor({ urgent, givesWay = false, patienceMs, deadlineMs = Infinity }) {
    let underWay = false;
    /** Of the shop of the latest turn, with its Crawl-delay. */
    let usualGapMs = 0;
    /** That shop, if it had no penalty for an answer to lower. */
    let untroubled: string | null = null;
    // From here on only the monotonic timer counts, which no change of the system time moves.
    const lastChanceMs = performance.now() + (deadlineMs - Date.now());
    return {
      async turn(shop) {
        const gapMs = await gapOf(shop);
        // A fetch that has begun goes first and waits longer: giving up would waste its requests.
        const place = givesWay ? -1 : Number(urgent || underWay);
        const askedMs = performance.now();
        const giveUpAtMs = () => {
          const waitsMs = underWay
            ? Math.max(patienceMs, MIN_FOLLOW_UP_PATIENCE_MS, 3 * usualGapMs)
            : patienceMs;
          return Math.min(askedMs + waitsMs, lastChanceMs);
        };
        let grantedMs = 0;
        const take = () =>
          inLine(`${place} ${shop}`, async () => {
            for (;;) {
              grantedMs = performance.now();
              const [waitMs, shopGapMs, penaltyMs] = await takeTurn(
                keyOf(shop),
                `${prefix}:since`,
                `${prefix}:jobs:${shop}`,
                gapMs,
                place,
              );
              usualGapMs = shopGapMs;
              untroubled = penaltyMs === 0 ? shop : null;
              if (waitMs === 0) break;
              if (performance.now() + waitMs > giveUpAtMs()) throw new ShopBusy(shop, waitMs, underWay);
              await sleep(waitMs);
            }
          });
        await take();
        const nextDayMs = await terms.spend(shop);
        if (nextDayMs > 0)
          throw new ShopBusy(shop, nextDayMs, underWay, `Today's budget of requests to ${shop} is spent.`);
        // If this process has stalled since, another may be given the next turn just as this one is used.
        if (usualGapMs > STALL_MS && performance.now() - grantedMs > Math.max(STALL_MS, usualGapMs / 10))
          await take();
        underWay = true;
      },
      sent(shop) {
        // If Redis is away, nobody gets the next turn either.
        gapOf(shop)
          .then((gapMs) =>
            Math.max(gapMs, usualGapMs) >= MIN_GAP_TO_MARK_MS ? markSent(keyOf(shop), gapMs) : null,
          )
          .catch(() => null);
      },
      async report(shop, outcome) {
        if (outcome.kind === 'answered' && shop === untroubled) return;
        if (outcome.kind !== 'crawl-delay') untroubled = null;
        // A page that has been fetched is worth storing even if Redis has gone meanwhile.
        await gapOf(shop)
          .then((gapMs) => report(keyOf(shop), gapMs, outcome.kind, askedMsOf(outcome)))
          .catch(() => null);
      },
      onCrowded(shop) {
        // A check that waits holds one of its worker's places, which other shops need.
        if (!urgent && !givesWay)
          throw new ShopBusy(
            shop,
            CROWDED_WAIT_MS,
            true,
            `Too many large pages wait beside that of ${shop}.`,
          );
      },
    };
  };
}
