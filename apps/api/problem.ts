import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type FieldError, faultyFields, MAX_FIELDS_LISTED, Refusal, type RefusalKind } from '#base/refusal';

const AWAY_RETRY_MS = 5000;

const STATUS: Record<RefusalKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  outdated: 412,
  'too-large': 413,
  unusable: 422,
  'too-often': 429,
  unavailable: 503,
};

declare module 'fastify' {
  interface FastifyInstance {
    /** Names the database that an error shows to be away. */
    outageOf(error: unknown): string | null;
  }
}

export function invalid(issues: z.core.$ZodIssue[], part: string): Refusal {
  const errors = issues.slice(0, MAX_FIELDS_LISTED).flatMap((issue): FieldError[] => {
    const at = (...path: PropertyKey[]) => z.core.toDotPath([...issue.path, ...path]) || part;
    return issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ field: at(key.slice(0, 100)), message: 'is not a known field' }))
      : [{ field: at(), message: issue.message }];
  });
  return faultyFields('invalid', errors);
}

function statusAndDetail(error: FastifyError, request: FastifyRequest): [number, string] {
  const away = request.server.outageOf(error);
  if (error instanceof Refusal) return [STATUS[error.kind], error.message];
  if (away) return [503, `${away} is unavailable.`];
  if (error.statusCode === 413)
    return [413, `The body is over the limit of ${request.routeOptions.bodyLimit} bytes.`];
  if (error.statusCode === 415) return [415, 'Send the body as JSON, with Content-Type: application/json.'];
  if (error.statusCode && error.statusCode < 500) return [error.statusCode, error.message];
  request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed.');
  return [500, "Something went wrong; the server's log has the cause."];
}

/** What the caller is told of an error, as RFC 9457 describes it. One that is not the caller's to know is logged. */
export function describeError(error: FastifyError, request: FastifyRequest) {
  const [status, detail] = statusAndDetail(error, request);
  const { retryAfterMs = status === 503 ? AWAY_RETRY_MS : null, ...details } =
    error instanceof Refusal ? error.details : {};
  const headers = {
    ...(retryAfterMs !== null && { 'retry-after': Math.ceil(retryAfterMs / 1000) }),
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  };
  return { body: { type: 'about:blank', title: STATUS_CODES[status], status, detail, ...details }, headers };
}

export function sendProblem(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { body, headers } = describeError(error, request);
  // Fastify would hang up on a body that it refuses, and a client that is still sending would see only that.
  reply
    .removeHeader('connection')
    .code(body.status)
    .headers(headers)
    .type('application/problem+json')
    .send(JSON.stringify(body));
}
