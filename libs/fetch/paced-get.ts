import { setTimeout as sleep } from 'node:timers/promises';
import { shopOf } from '#urls';
import { decompress } from './decompress.js';
import { Fault } from './fault.js';
import type { Pace, PaceOutcome } from './pace.js';
import { isRedirect } from './redirect-chain.js';
import { type ResponseHead, retryAfterMsOf } from './response-head.js';
import { routed, type Wanted } from './route.js';
import type { Exchange, Transport } from './transport.js';

export type Limits = { timeoutMs: number; maxBytes: number; retries: number; retryDelayMs: number };

/** What one fetch has used up, over all its hops. Waiting for a turn is not counted. */
export type Progress = { spentMs: number; retriesUsed: number; lastStartedAt: Date };

export type Answer = { head: ResponseHead; body: Buffer };

export type PacedGet = (wanted: Wanted, pace: Pace, progress: Progress) => Promise<Answer | Fault>;

const PASSING_STATUSES = new Set([500, 502, 504]);
const THROTTLING_STATUSES = new Set([429, 503]);

export function startProgress(): Progress {
  return { spentMs: 0, retriesUsed: 0, lastStartedAt: new Date() };
}

/** GETs one URL in the shop's turn, and again after a passing fault. Follows no redirect. */
export function createPacedGet(transport: Transport, limits: Limits): PacedGet {
  const { timeoutMs, maxBytes, retries, retryDelayMs } = limits;

  return async function get(wanted, pace, progress) {
    const { url } = wanted;
    const shop = shopOf(url);
    const onSent = () => pace.sent(shop);
    await pace.turn(shop);
    for (;;) {
      progress.lastStartedAt = new Date();
      const startMs = performance.now();
      const remainingMs = timeoutMs - progress.spentMs;
      const exchange = await transport.exchange({ ...routed(wanted), remainingMs, maxBytes, onSent });
      if (exchange.fault?.kind === 'closed') throw exchange.fault;
      const answer = answerOf(exchange, maxBytes, url.host);
      progress.spentMs += performance.now() - startMs;

      const outcome = outcomeOf(exchange);
      const backoffMs = retryDelayMs * 2 ** progress.retriesUsed;
      const willRetry =
        isPassing(answer) &&
        outcome?.kind !== 'throttled' &&
        progress.retriesUsed < retries &&
        progress.spentMs + backoffMs < timeoutMs;
      // One dropped connection is not a shop that is down, and saying so could cost the retry its turn.
      if (outcome && outcome.kind !== 'down') await pace.report(shop, outcome);
      if (!willRetry || !(await turnAfter(backoffMs, pace, shop))) {
        if (outcome?.kind === 'down') await pace.report(shop, outcome);
        return answer;
      }
      progress.spentMs += backoffMs;
      progress.retriesUsed += 1;
    }
  };
}

/** Whether a retry got its turn. If not, the failure before it stands. */
async function turnAfter(backoffMs: number, pace: Pace, shop: string): Promise<boolean> {
  await sleep(backoffMs);
  const [turn] = await Promise.allSettled([pace.turn(shop)]);
  return turn.status === 'fulfilled';
}

function answerOf(exchange: Exchange, maxBytes: number, host: string): Answer | Fault {
  if (exchange.fault) return exchange.fault;
  const { head, rawBody } = exchange;
  if (head.status === 206) return new Fault('lasting', `${host} sent only a part of the page (HTTP 206).`);
  const body = isRedirect(head) ? rawBody : decompress(rawBody, head, maxBytes, host);
  return body instanceof Fault ? body : { head, body };
}

function isPassing(answer: Answer | Fault): boolean {
  return answer instanceof Fault ? answer.kind === 'passing' : PASSING_STATUSES.has(answer.head.status);
}

function outcomeOf({ head, fault }: Exchange): PaceOutcome | null {
  if (fault?.kind === 'refused' || fault?.kind === 'malformed') return null;
  if (head && THROTTLING_STATUSES.has(head.status))
    return { kind: 'throttled', retryAfterMs: retryAfterMsOf(head, Date.now()) };
  return head && fault?.kind !== 'deadline' ? { kind: 'answered' } : { kind: 'down' };
}
