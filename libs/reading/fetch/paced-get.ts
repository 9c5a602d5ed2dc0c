import { setTimeout as sleep } from 'node:timers/promises';
import { shopOf } from '#base/urls';
import type { Exchange } from './client.js';
import { decompress } from './decompress.js';
import { Fault } from './fault.js';
import { statedBytesOf } from './gunzip.js';
import type { Pace, PaceOutcome } from './pace.js';
import { isRedirect } from './redirect-chain.js';
import { type ResponseHead, retryAfterMsOf } from './response-head.js';
import { type Claim, createClaim, ORDINARY_PAGE_BYTES, type Room } from './room.js';
import type { Transport, Transported, Wanted } from './transports.js';

export type Limits = { timeoutMs: number; maxBytes: number; retries: number; retryDelayMs: number };

/** What one fetch has used up, over all its hops. Waiting for a turn or for room is not counted. */
export type Progress = { spentMs: number; retriesUsed: number; lastStartedAt: Date };

export type Answer = { head: ResponseHead; body: Buffer };

/** What a request waits for. */
export type Gates = { pace: Pace; room?: Room | undefined };

type Routed = Wanted & { transport: Transport };

export type PacedGet = (wanted: Routed, gates: Gates, progress: Progress) => Promise<Answer | Fault>;

const PASSING_STATUSES = new Set([500, 502, 504]);
const THROTTLING_STATUSES = new Set([429, 503]);
/** Room is kept no longer for a turn, which may be waiting for the very checks that need the room. */
const KEEP_ROOM_MS = 65_000;

export function startProgress(now: Date): Progress {
  return { spentMs: 0, retriesUsed: 0, lastStartedAt: now };
}

/** GETs one URL in the shop's turn, and again after a passing fault. Follows no redirect. */
export function createPacedGet(limits: Limits, now: () => Date): PacedGet {
  const { timeoutMs, maxBytes, retries, retryDelayMs } = limits;

  // A download without room is broken off and repeated. Pausing it would hold the shop's connection for
  // minutes, and a shop that gave up would cut the page short.
  async function exchangeWithRoom(
    { transport, ...wanted }: Routed,
    pace: Pace,
    claim: Claim,
    progress: Progress,
  ) {
    const shop = shopOf(wanted.url);
    const terms = { maxBytes, onSent: () => pace.sent(shop), admits: claim.admits };
    for (;;) {
      progress.lastStartedAt = now();
      const startMs = performance.now();
      const exchange = await transport.exchange(wanted, {
        ...terms,
        remainingMs: timeoutMs - progress.spentMs,
      });
      if (exchange.fault?.kind === 'closed') throw exchange.fault;
      const outcome = outcomeOf(exchange, now());
      const durationMs = performance.now() - startMs;
      // One dropped connection is not a shop that is down, and saying so could cost the retry its turn.
      if (outcome && outcome.kind !== 'down') await pace.report(shop, outcome);
      if (exchange.fault?.kind !== 'no-room') {
        progress.spentMs += durationMs;
        return { exchange, outcome };
      }
      await claim.enter(() => pace.onCrowded?.(shop));
      const lapse = setTimeout(claim.leave, KEEP_ROOM_MS);
      await pace.turn(shop).finally(() => clearTimeout(lapse));
    }
  }

  async function answerOf(exchange: Exchange, url: URL, pace: Pace, claim: Claim): Promise<Answer | Fault> {
    if (exchange.fault) return exchange.fault;
    const { head, rawBody } = exchange;
    if (head.status === 206)
      return new Fault('lasting', `${url.host} sent only a part of the page (HTTP 206).`);
    if (isRedirect(head)) return { head, body: rawBody };
    await claim.beforeDecoding(rawBody.length);
    // A page that says it is large is not decoded twice.
    if (statedBytesOf(rawBody) > ORDINARY_PAGE_BYTES) claim.tryEnter();
    const firstLimit = claim.isCovered() ? maxBytes : Math.min(maxBytes, ORDINARY_PAGE_BYTES);
    let body = decompress(rawBody, head, firstLimit, url.host);
    if (body instanceof Fault && body.kind === 'too-large' && firstLimit < maxBytes) {
      await claim.enter(() => pace.onCrowded?.(shopOf(url)));
      body = decompress(rawBody, head, maxBytes, url.host);
    }
    return body instanceof Fault ? body : { head, body };
  }

  async function getWithRetries(wanted: Routed, pace: Pace, claim: Claim, progress: Progress) {
    const shop = shopOf(wanted.url);
    await pace.turn(shop);
    for (;;) {
      const { exchange, outcome } = await exchangeWithRoom(wanted, pace, claim, progress);
      const answer = await answerOf(exchange, wanted.url, pace, claim);
      const backoffMs = retryDelayMs * 2 ** progress.retriesUsed;
      const willRetry =
        isPassing(answer) &&
        outcome?.kind !== 'throttled' &&
        progress.retriesUsed < retries &&
        progress.spentMs + backoffMs < timeoutMs;
      if (willRetry) claim.leave();
      if (!willRetry || !(await turnAfter(backoffMs, pace, shop))) {
        if (outcome?.kind === 'down') await pace.report(shop, outcome);
        return answer;
      }
      progress.spentMs += backoffMs;
      progress.retriesUsed += 1;
    }
  }

  return function get(wanted, { pace, room }, progress) {
    const claim = createClaim(room, shopOf(wanted.url), maxBytes);
    // The room is left only after the caller has had the chance to count the page as its own.
    return getWithRetries(wanted, pace, claim, progress).finally(() => setImmediate(claim.leave));
  };
}

/** Whether a retry got its turn. If not, the failure before it stands. */
async function turnAfter(backoffMs: number, pace: Pace, shop: string): Promise<boolean> {
  await sleep(backoffMs);
  const [turn] = await Promise.allSettled([pace.turn(shop)]);
  return turn.status === 'fulfilled';
}

function isPassing(answer: Answer | Fault): boolean {
  return answer instanceof Fault ? answer.kind === 'passing' : PASSING_STATUSES.has(answer.head.status);
}

function outcomeOf({ head, fault, isOwnFault }: Transported, now: Date): PaceOutcome | null {
  if (isOwnFault || fault?.kind === 'refused' || fault?.kind === 'malformed') return null;
  if (head && THROTTLING_STATUSES.has(head.status))
    return { kind: 'throttled', retryAfterMs: retryAfterMsOf(head, now.getTime()) };
  return head && fault?.kind !== 'deadline' ? { kind: 'answered' } : { kind: 'down' };
}
