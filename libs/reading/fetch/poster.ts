import { unescape as percentDecode } from 'node:querystring';
import { type AddressGuard, isHttp } from './address-guard.js';
import { createHttpClient } from './client.js';
import type { ProxyEnvironment } from './environment-proxy.js';
import { defaultUserAgent } from './request-headers.js';
import { retryAfterMsOf } from './response-head.js';

export type PostResult = {
  /** Null when no answer came. */
  status: number | null;
  /** Why none came. Never holds the URL's path or query, which can be secrets. */
  fault: string | null;
  /** Empty if it broke off or was too long. */
  body: string;
  retryAfterMs: number | null;
  durationMs: number;
};

export type Poster = {
  /** Never rejects, and follows no redirect. A `Retry-After` date in an undated answer counts from `now`. */
  post(
    url: string,
    request: { headers: Record<string, string>; body: string },
    now: Date,
  ): Promise<PostResult>;
  close(): Promise<void>;
};

/** Room for any reason that a receiver gives, and for most error pages. */
const MAX_ANSWER_BYTES = 64 * 1024;

export function createPoster({
  guard,
  environment,
  timeoutMs = 15_000,
}: {
  guard: AddressGuard;
  environment?: ProxyEnvironment;
  timeoutMs?: number;
}): Poster {
  const client = createHttpClient(guard, timeoutMs, environment);
  const userAgent = defaultUserAgent();

  return {
    async post(text, { headers, body }, now) {
      const url = URL.parse(text);
      if (!url || !isHttp(url)) return unanswered('The URL is not a valid http:// or https:// URL.', 0);
      const startMs = performance.now();
      const ownHeaders = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
      const exchange = await client.exchange({
        url,
        method: 'POST',
        headers: { 'user-agent': userAgent, ...basicAuthorization(url), ...Object.fromEntries(ownHeaders) },
        body,
        remainingMs: timeoutMs,
        maxBytes: MAX_ANSWER_BYTES,
      });
      const durationMs = performance.now() - startMs;
      const { head, fault } = exchange;
      // A status stands even if the body after it breaks off: the receiver has had the message.
      if (!head) return unanswered(fault?.message ?? null, durationMs);
      return {
        status: head.status,
        fault: null,
        body: exchange.fault ? '' : exchange.rawBody.toString(),
        retryAfterMs: retryAfterMsOf(head, now.getTime()),
        durationMs,
      };
    },
    close: client.close,
  };
}

function unanswered(fault: string | null, durationMs: number): PostResult {
  return { status: null, fault, body: '', retryAfterMs: null, durationMs };
}

function basicAuthorization({ username, password }: URL): { authorization: string } | null {
  if (!username && !password) return null;
  return {
    authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`,
  };
}
