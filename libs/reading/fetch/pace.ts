import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '#base/refusal';

export type PaceOutcome =
  | { kind: 'answered' }
  /** Told before each turn for a page whose robots.txt has one. */
  | { kind: 'crawl-delay'; delayMs: number }
  | { kind: 'throttled'; retryAfterMs: number | null }
  | { kind: 'down' };

/** Spaces the requests to each shop. */
export type Pace = {
  /** Awaited before every request. Whatever it throws, `fetchPage` throws, unless the request is a retry. */
  turn(shop: string): Promise<void>;
  /** The request is being written to the socket: connecting and TLS are behind it. */
  sent(shop: string): void;
  report(shop: string, outcome: PaceOutcome): Promise<void>;
  /** A large page faces a long wait for room. Throws if the caller would rather come again later. */
  onCrowded?(shop: string): void;
};

export interface PaceOptions {
  /** Goes ahead of those that are not. */
  urgent: boolean;
  /** Takes a turn only while the shop has no check queued. */
  givesWay?: boolean;
  /** How long to wait for the first turn. */
  patienceMs: number;
  /** The time, by `Date.now()`, after which no turn is waited for. */
  deadlineMs?: number;
}

/** Makes the pace of one lookup. */
export type PaceFor = (options: PaceOptions) => Pace;

export interface ShopTerms {
  /** Requests a second. */
  rateOf(shop: string): Promise<number>;
  /** Counts a request against the shop's budget. Returns 0, or how long to wait if the budget is spent. */
  spend(shop: string): Promise<number>;
}

/** The shop's turn will not come within the caller's patience. */
export class ShopBusy extends Refusal {
  constructor(
    readonly shop: string,
    readonly waitMs: number,
    /** Whether the caller had sent a request already, such as one that was redirected. */
    readonly underWay: boolean,
    message = `The next turn at ${shop} is ${Math.ceil(waitMs / 1000)} s away.`,
  ) {
    super('unavailable', message, { retryAfterMs: waitMs });
  }
}

/** The pause after a 429 or 503 that names none. */
const DEFAULT_PAUSE_MS = 5000;
/** Someone waits at a terminal: past this, saying so is of more use than waiting. */
const MAX_PAUSE_MS = 30_000;

type Line = { lastAtMs: number; gapMs: number; pausedUntilMs: number; lastTurn: Promise<unknown> };

/** A pace for one short-lived process. `turn` throws while a shop asks for a pause of over 30 seconds. */
export function createLocalPace(ratePerSecond: number): Pace {
  if (!(ratePerSecond > 0)) throw new Error(`The request rate must be above 0, not ${ratePerSecond}.`);
  const gapMs = 1000 / ratePerSecond;
  const lines = new Map<string, Line>();

  function lineOf(shop: string): Line {
    const line = lines.get(shop) ?? {
      lastAtMs: -Infinity,
      gapMs,
      pausedUntilMs: 0,
      lastTurn: Promise.resolve(),
    };
    lines.set(shop, line);
    return line;
  }

  async function takeTurn(shop: string, line: Line): Promise<void> {
    // `sent` and `report` may move the turn while it is awaited, hence the loop.
    for (;;) {
      const nowMs = performance.now();
      const pauseMs = line.pausedUntilMs - nowMs;
      if (pauseMs > MAX_PAUSE_MS)
        throw new Error(`${shop} asks for no requests in the next ${Math.ceil(pauseMs / 1000)} s.`);
      const waitMs = Math.max(pauseMs, line.lastAtMs + line.gapMs - nowMs);
      if (waitMs <= 0) break;
      await sleep(Math.ceil(waitMs));
    }
    line.lastAtMs = performance.now();
  }

  return {
    turn(shop) {
      const line = lineOf(shop);
      const take = () => takeTurn(shop, line);
      const turn = line.lastTurn.then(take, take);
      line.lastTurn = turn;
      return turn;
    },
    sent(shop) {
      lineOf(shop).lastAtMs = performance.now();
    },
    async report(shop, outcome) {
      const line = lineOf(shop);
      if (outcome.kind === 'crawl-delay') line.gapMs = Math.max(line.gapMs, outcome.delayMs);
      if (outcome.kind !== 'throttled') return;
      const untilMs = performance.now() + (outcome.retryAfterMs ?? DEFAULT_PAUSE_MS);
      line.pausedUntilMs = Math.max(line.pausedUntilMs, untilMs);
    },
  };
}
