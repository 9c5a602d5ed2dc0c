import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { BeginKeyed, KeyedTry } from '#features/access';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set while a request with a key is at work. Only a route that streams its reply calls `end` itself. */
    keyed?: KeyedTry;
  }
}

const HEADER = 'idempotency-key';

const headers = z.looseObject({
  [HEADER]: z
    .string()
    // The standard's form is in quotes, which many clients leave out.
    .regex(
      /^(?:"[ -~]{1,255}"|[!#-~]{1,255})$/,
      'must be 1 to 255 characters of ASCII, such as a UUID in quotes',
    )
    .optional()
    .describe(
      'Makes a retry safe: for 24 hours, the same request with this key and token gets the first reply. 409 while the first is under way, and 422 if the key was used for another request.',
    ),
});

/** Has each POST under `/v1` that is added after this call honour `Idempotency-Key`. */
export function honourIdempotencyKeys(app: FastifyInstance, beginKeyed: BeginKeyed): void {
  async function begin(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> {
    const key = (request.headers[HEADER] as string | undefined)?.replace(/^"(.*)"$/, '$1');
    if (key === undefined) return;
    const body = Buffer.isBuffer(request.body) ? request.body : JSON.stringify(request.body ?? {});
    const begun = await beginKeyed({ token: request.credential, key, url: request.url, body });
    if ('once' in begun) request.keyed = begun;
    else
      return reply
        .code(begun.kept.status)
        .type(begun.kept.type)
        .header('idempotent-replayed', 'true')
        .send(begun.kept.body);
  }

  async function record(request: FastifyRequest, reply: FastifyReply, body: unknown) {
    const type = String(reply.getHeader('content-type') ?? 'application/json');
    if (!(body instanceof Readable))
      await request.keyed?.end({ status: reply.statusCode, type, body: String(body ?? '') });
    return body;
  }

  app.addHook('onRoute', (route) => {
    if (route.method !== 'POST' || !route.url.startsWith('/v1/')) return;
    const own = route.schema?.headers as z.ZodObject | undefined;
    route.schema = { ...route.schema, headers: headers.extend(own?.shape ?? {}) };
    route.preHandler = [route.preHandler ?? [], begin].flat();
    route.onSend = [route.onSend ?? [], record].flat();
  });
}
