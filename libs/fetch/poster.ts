import { unescape as percentDecode } from 'node:querystring';
import { type AddressGuard, isHttp } from './address-guard.js';
import { defaultUserAgent } from './request-headers.js';
import { retryAfterMsOf } from './response-head.js';
import { createTransport } from './transport.js';

export type PostResult = {
  /** Null when no answer came. */
  httpStatus: number | null;
  /** Null exactly when the status is 2xx. Never holds the URL's path or query, which can be secrets. */
  error: string | null;
  retryAfterMs: number | null;
  durationMs: number;
};

export type Poster = {
  /** Never rejects, and follows no redirect. */
  post(url: string, request: { headers: Record<string, string>; body: string }): Promise<PostResult>;
  close(): Promise<void>;
};

/** Only the status matters. Reading a short body keeps the connection; a long one is not worth it. */
const MAX_ANSWER_BYTES = 16 * 1024;

export function createPoster({
  guard,
  timeoutMs = 15_000,
}: {
  guard: AddressGuard;
  timeoutMs?: number;
}): Poster {
  const transport = createTransport(guard, timeoutMs);
  const userAgent = defaultUserAgent();

  return {
    async post(text, { headers, body }) {
      const url = URL.parse(text);
      if (!url || !isHttp(url)) return unanswered('The URL is not a valid http:// or https:// URL.', 0);
      const startMs = performance.now();
      const ownHeaders = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
      const { head, fault } = await transport.exchange({
        url,
        method: 'POST',
        headers: { 'user-agent': userAgent, ...basicAuthorization(url), ...Object.fromEntries(ownHeaders) },
        body,
        remainingMs: timeoutMs,
        maxBytes: MAX_ANSWER_BYTES,
      });
      const durationMs = performance.now() - startMs;
      // A status stands even if the body after it breaks off: the receiver has had the message.
      if (!head) return unanswered(fault?.message ?? null, durationMs);
      return {
        httpStatus: head.status,
        error: errorOf(head.status, url.host),
        retryAfterMs: retryAfterMsOf(head, Date.now()),
        durationMs,
      };
    },
    close: transport.close,
  };
}

function unanswered(error: string | null, durationMs: number): PostResult {
  return { httpStatus: null, error, retryAfterMs: null, durationMs };
}

function errorOf(status: number, host: string): string | null {
  if (status < 300) return null;
  return `${host} answered HTTP ${status}${status < 400 ? '; redirects are not followed' : ''}.`;
}

function basicAuthorization({ username, password }: URL): { authorization: string } | null {
  if (!username && !password) return null;
  return {
    authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`,
  };
}
