import { randomBytes } from 'node:crypto';
import { Refusal } from '#base/refusal';
import type { Logger } from '#base/telemetry';
import { newId } from '#features/events';
import { type KeptReply, keysOf } from './request-keys.js';
import type { AccessStore } from './store.js';

/** How long a process that has died keeps a request from its retry. */
export const REQUEST_LEASE_MS = 10_000;

/**
 * A request that was cut off before its reply was recorded is tried again, and gets the same time, ids and
 * secret. An action that makes its things from these, and inserts only what is not there, makes each once.
 */
export interface Once {
  /** When the first try began; null if there will be no other. */
  startedAt: Date | null;
  /** An earlier try may have done some or all of the work. */
  isRepeat: boolean;
  /** The id of the next thing that it creates. */
  nextId(): string;
  /** 32 bytes that nobody else can guess. */
  secret(): Buffer;
}

export const UNREPEATED: Once = {
  startedAt: null,
  isRepeat: false,
  nextId: newId,
  secret: () => randomBytes(32),
};

export interface KeyedTry {
  once: Once;
  /** Records the outcome. Never rejects. */
  end(reply: KeptReply): Promise<void>;
}

export type BeginKeyed = (request: {
  token: string;
  key: string;
  url: string;
  body: string | Buffer;
}) => Promise<KeyedTry | { kept: KeptReply }>;

/** Begins a request that came with an `Idempotency-Key`, or gives the reply that it has had. */
export function createBeginKeyed(
  { keyedRequests }: Pick<AccessStore, 'keyedRequests'>,
  log: Logger,
): BeginKeyed {
  return async function begin({ token, key, url, body }) {
    const { derive, seal, open } = keysOf(token, key);
    const claim = await keyedRequests.claim(
      derive('id').toString('hex'),
      derive(`request ${url}`, body).toString('hex'),
    );
    if (claim.state === 'other-request')
      throw new Refusal(
        'unusable',
        'This Idempotency-Key was used for another request. Give each request a new one.',
      );
    if (claim.state === 'under-way')
      throw new Refusal(
        'conflict',
        'A request with this Idempotency-Key is still under way. Send it again in a moment.',
        { retryAfterMs: 1000 },
      );
    if (claim.state === 'answered') return { kept: await open(claim.reply) };

    const { firstId, salt, startedAt, isRepeat } = claim;
    // A renewal that fails costs the lease at worst, and a second try makes nothing twice.
    const renewal = setInterval(() => claim.renew().catch(() => null), REQUEST_LEASE_MS / 3).unref();
    let made = 0;
    // Further ids begin with the first one's second, and sort in the order in which they are asked for.
    const stem = firstId.slice(0, 8) + derive('ids', salt).toString('hex').slice(0, 12);
    const nextId = () => (made++ === 0 ? firstId : stem + made.toString(16).padStart(4, '0'));
    return {
      once: { startedAt, isRepeat, nextId, secret: () => derive('secret', salt) },
      async end(outcome) {
        try {
          await (outcome.status >= 500 ? claim.release() : claim.answer(await seal(outcome)));
        } catch (error) {
          // The work is done, so the caller hears of it. A retry finds the lease run out.
          log.warn({ err: error }, 'The reply to a request with an Idempotency-Key was not recorded.');
        } finally {
          clearInterval(renewal);
        }
      },
    };
  };
}
