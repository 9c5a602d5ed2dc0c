import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { newId, REQUEST_LEASE_MS, type Store } from '#store';
import { Problem } from '../../../apps/api/problem.js';
import { type KeptReply, keysOf } from './request-keys.js';
import { bearerOf } from './token.js';

const HEADER = 'idempotency-key';

/**
 * One try at a POST. A try that was cut off before its reply was recorded is made again, and gets the same time,
 * ids and secret. A route that makes its things from these, and inserts only what is not there, makes each once.
 */
export interface Attempt {
  /** When the first try began. */
  startedAt: Date;
  /** An earlier try may have done some or all of the work. */
  isRepeat: boolean;
  /** The id of the next thing that it creates. */
  nextId(): string;
  /** 32 bytes that nobody else can guess. */
  secret(): Buffer;
  /** Records the outcome. Only a route that streams its reply calls this itself. */
  end(reply: KeptReply): Promise<void>;
}

const headers = z.looseObject({
  [HEADER]: z
    .string()
    // The standard's form is in quotes, which many clients leave out.
    .regex(
      /^(?:"[ -~]{1,255}"|[!#-~]{1,255})$/,
      'must be 1 to 255 characters of ASCII, such as a UUID in quotes',
    )
    .optional()
    .meta({
      description:
        'Makes a retry safe: for 24 hours, the same request with this key and token gets the first reply. 409 while the first is under way, and 422 if the key was used for another request.',
    }),
});

/** Has each POST under `/v1` that is added after this call honour `Idempotency-Key`. */
export function honourIdempotencyKeys(
  app: FastifyInstance,
  store: Pick<Store, 'keyedRequests' | 'now'>,
): void {
  async function begin(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> {
    const key = (request.headers[HEADER] as string | undefined)?.replace(/^"(.*)"$/, '$1');
    if (key === undefined) {
      const secret = () => randomBytes(32);
      request.attempt = {
        startedAt: store.now(),
        isRepeat: false,
        nextId: newId,
        secret,
        end: () => Promise.resolve(),
      };
      return;
    }

    const { derive, seal, open } = keysOf(bearerOf(request) ?? '', key);
    const body = Buffer.isBuffer(request.body) ? request.body : JSON.stringify(request.body ?? {});
    const claim = await store.keyedRequests.claim(
      derive('id').toString('hex'),
      derive(`request ${request.url}`, body).toString('hex'),
    );
    if (claim.state === 'other-request')
      throw new Problem(
        422,
        'This Idempotency-Key was used for another request. Give each request a new one.',
      );
    if (claim.state === 'under-way')
      throw new Problem(
        409,
        'A request with this Idempotency-Key is still under way. Send it again in a moment.',
        {
          headers: { 'retry-after': 1 },
        },
      );
    if (claim.state === 'answered') {
      const kept = await open(claim.reply);
      return reply.code(kept.status).type(kept.type).header('idempotent-replayed', 'true').send(kept.body);
    }

    const { firstId, salt, startedAt, isRepeat } = claim;
    // A renewal that fails costs the lease at worst, and a second try makes nothing twice.
    const renewal = setInterval(() => claim.renew().catch(() => null), REQUEST_LEASE_MS / 3).unref();
    let made = 0;
    // Further ids begin with the first one's second, and sort in the order in which they are asked for.
    const stem = firstId.slice(0, 8) + derive('ids', salt).toString('hex').slice(0, 12);
    request.attempt = {
      startedAt,
      isRepeat,
      nextId: () => (made++ === 0 ? firstId : stem + made.toString(16).padStart(4, '0')),
      secret: () => derive('secret', salt),
      async end(outcome) {
        try {
          await (outcome.status >= 500 ? claim.release() : claim.answer(await seal(outcome)));
        } catch (error) {
          // The work is done, so the caller hears of it. A retry finds the lease run out.
          request.log.warn(
            { err: error },
            'The reply to a request with an Idempotency-Key was not recorded.',
          );
        } finally {
          clearInterval(renewal);
        }
      },
    };
  }

  async function record(request: FastifyRequest, reply: FastifyReply, body: unknown) {
    // A request that was refused or replayed has no attempt.
    if (!(body instanceof Readable))
      await request.attempt?.end({
        status: reply.statusCode,
        type: String(reply.getHeader('content-type') ?? 'application/json'),
        body: String(body ?? ''),
      });
    return body;
  }

  app.addHook('onRoute', (route) => {
    if (route.method !== 'POST' || !route.url.startsWith('/v1/')) return;
    route.schema = { ...route.schema, headers };
    route.preHandler = [route.preHandler ?? [], begin].flat();
    route.onSend = [route.onSend ?? [], record].flat();
  });
}
