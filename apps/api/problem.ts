import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { UnreadablePage } from '#lookup';
import { MaskedValue } from '#profiles';
import { RedisAway, ShopBusy } from '#queue';
import { ScheduleError } from '#schedule';
import { SheetError } from '#sheets';
import { BadCursor, isStoreAway, PageAlreadyWatched, SkuTaken } from '#store';

const MAX_ERRORS_LISTED = 20;
const AWAY_RETRY_SECONDS = 5;

export const pageAmount = z.object({
  amount: z.string(),
  currency: z.string().nullable(),
  text: z.string(),
  element: z.number().nullable(),
});

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
    amounts: z.array(pageAmount).optional().describe('Of a page on which an example was not found.'),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 describes it.' });

interface FieldError {
  field: string;
  message: string;
}

/** An error that is the caller's to know. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly extra: {
      errors?: FieldError[];
      amounts?: z.infer<typeof pageAmount>[];
      headers?: Record<string, string | number>;
    } = {},
  ) {
    super(detail);
  }
}

export function fieldProblem(status: number, ...errors: FieldError[]): Problem {
  const listed = errors.slice(0, MAX_ERRORS_LISTED);
  return new Problem(status, listed.map(({ field, message }) => `${field}: ${message}`).join('; '), {
    errors: listed,
  });
}

export function invalid(issues: z.core.$ZodIssue[], part: string): Problem {
  const errors = issues.slice(0, MAX_ERRORS_LISTED).flatMap((issue): FieldError[] => {
    const at = (...path: PropertyKey[]) => z.core.toDotPath([...issue.path, ...path]) || part;
    return issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ field: at(key.slice(0, 100)), message: 'is not a known field' }))
      : [{ field: at(), message: issue.message }];
  });
  return fieldProblem(400, ...errors);
}

export function found<T>(value: T | null | undefined, kind: string): T {
  if (value === null || value === undefined) throw new Problem(404, `There is no such ${kind}.`);
  return value;
}

export function unavailable(detail: string, retrySeconds = AWAY_RETRY_SECONDS): Problem {
  return new Problem(503, detail, { headers: { 'retry-after': retrySeconds } });
}

function problemOf(error: FastifyError, request: FastifyRequest): Problem | null {
  if (error instanceof Problem) return error;
  if (error instanceof UnreadablePage) return new Problem(422, error.message);
  if (error instanceof ScheduleError || error instanceof MaskedValue)
    return fieldProblem(400, { field: error.field, message: error.message });
  if (error instanceof PageAlreadyWatched)
    return fieldProblem(409, { field: 'url', message: 'another watch of this watchlist has that page' });
  if (error instanceof SkuTaken)
    return fieldProblem(409, { field: 'sku', message: 'another product of this watchlist has it' });
  if (error instanceof BadCursor)
    return fieldProblem(400, { field: 'cursor', message: 'must be the `next` of a page in the same order' });
  if (error instanceof SheetError) return new Problem(error.isTooBig ? 413 : 422, error.message);
  if (error instanceof ShopBusy) return unavailable(error.message, Math.ceil(error.waitMs / 1000));
  if (error instanceof RedisAway) return unavailable('Redis is unavailable.');
  if (isStoreAway(error)) return unavailable('MongoDB is unavailable.');
  if (error.statusCode === 413)
    return new Problem(413, `The body is over the limit of ${request.routeOptions.bodyLimit} bytes.`);
  if (error.statusCode === 415)
    return new Problem(415, 'Send the body as JSON, with Content-Type: application/json.');
  return error.statusCode && error.statusCode < 500 ? new Problem(error.statusCode, error.message) : null;
}

/** What the caller is told of an error. One that is not the caller's to know is logged. */
export function describeError(error: FastifyError, request: FastifyRequest) {
  const known = problemOf(error, request);
  if (!known) request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed.');
  const { status, message, extra } =
    known ?? new Problem(500, "Something went wrong; the server's log has the cause.");
  const body = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    detail: message,
    errors: extra.errors,
    amounts: extra.amounts,
  };
  return { body, headers: extra.headers ?? {} };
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
