import { shopOf } from '#base/urls';
import { type AddressGuard, isHttp } from './address-guard.js';
import { createHttpClient } from './client.js';
import { ACCEPT_ENCODING } from './decompress.js';
import type { ProxyEnvironment } from './environment-proxy.js';
import { Fault } from './fault.js';
import {
  type Answer,
  createPacedGet,
  type Gates,
  type Limits,
  type Progress,
  startProgress,
} from './paced-get.js';
import { isRedirect, RedirectChain, resourceOf, type Session } from './redirect-chain.js';
import { callerHeadersFor, defaultUserAgent, mergeCookies } from './request-headers.js';
import { headerOf } from './response-head.js';
import { createRobotsGate, type RobotsCache } from './robots-gate.js';
import { type Route, type Transport, transportFor } from './transports.js';
import { conditionalHeaders, type Validators, validatorsOf } from './validators.js';

export const MAX_PAGE_BYTES = 20_000_000;

export type PageFetcherOptions = Partial<Limits> & {
  guard: AddressGuard;
  robotsCache?: RobotsCache;
  userAgent?: string;
  /** Dates the requests. */
  now?: () => Date;
  environment?: ProxyEnvironment;
};

export type FetchOptions = Route &
  Gates & {
    validators?: Validators;
    /** Sent to the requested URL's shop only. */
    headers?: Record<string, string>;
    ignoreRobots?: boolean;
    session?: Session;
    /** The URL-encoded body of a POST. */
    form?: string | undefined;
  };

type Timing = {
  /** When the request that gave the answer started, after its turn. */
  startedAt: Date;
  /** All hops and retries, without the waits for a turn or for room. */
  durationMs: number;
};

export type FetchResult = Timing &
  (
    | {
        kind: 'page';
        httpStatus: number;
        url: string;
        contentType: string | null;
        body: Buffer;
        validators: Validators;
      }
    | { kind: 'not-modified' }
    | { kind: 'failed'; status: 'disallowed' | 'unreachable'; reason: string }
  );

export type PageFetcher = {
  /** Rejects only with what the pace throws, for a URL that is not http(s), or after `close()`. */
  fetchPage(url: string, options: FetchOptions): Promise<FetchResult>;
  /** Lets the requests that are under way finish. */
  close(): Promise<void>;
};

export function createPageFetcher({
  guard,
  robotsCache,
  timeoutMs = 20_000,
  maxBytes = MAX_PAGE_BYTES,
  userAgent = defaultUserAgent(),
  retries = 2,
  retryDelayMs = 500,
  now = () => new Date(),
  environment,
}: PageFetcherOptions): PageFetcher {
  const client = createHttpClient(guard, timeoutMs, environment);
  const get = createPacedGet({ timeoutMs, maxBytes, retries, retryDelayMs }, now);
  const checkRobots = createRobotsGate(
    (url, { pace, room, proxy }, progress) =>
      followRedirects(
        url,
        { pace, room, proxy, ignoreRobots: true, headers: { accept: 'text/plain,*/*;q=0.8' } },
        progress,
      ),
    robotsCache,
  );
  const baseHeaders = {
    'user-agent': userAgent,
    accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
    'accept-encoding': ACCEPT_ENCODING,
  };

  function headersFor(
    { url, cookies }: RedirectChain,
    requested: URL,
    options: FetchOptions,
    { takesValidators }: Transport,
  ) {
    const headers: Record<string, string> = {
      ...baseHeaders,
      ...callerHeadersFor(url, requested, options.headers),
      // Validators speak of one resource: another one's 304 would pass a different product off as unchanged.
      ...(isSameResource(url, requested) && takesValidators && conditionalHeaders(options.validators)),
    };
    if (cookies) headers.cookie = mergeCookies(headers.cookie, cookies);
    return headers;
  }

  async function followRedirects(
    requested: URL,
    options: FetchOptions,
    progress: Progress,
  ): Promise<(Answer & { url: URL }) | Fault> {
    const chain = new RedirectChain(requested, options.session);
    let { form } = options;
    const transport = transportFor(client, guard, options, form !== undefined);
    for (;;) {
      const { url } = chain;
      const verdict = options.ignoreRobots ? null : await checkRobots(url, options, progress);
      if (verdict instanceof Fault) return verdict;
      if (verdict?.crawlDelayMs)
        await options.pace.report(shopOf(url), { kind: 'crawl-delay', delayMs: verdict.crawlDelayMs });
      const refusal = await transport.refusalOf?.(url);
      if (refusal) return new Fault('refused', refusal);
      const headers = headersFor(chain, requested, options, transport);
      if (form !== undefined) headers['content-type'] = 'application/x-www-form-urlencoded';
      const answer = await get(
        { url, method: form === undefined ? 'GET' : 'POST', headers, body: form, transport },
        options,
        progress,
      );
      if (answer instanceof Fault) return answer;
      const fault = transport.faultOf?.(answer.head);
      if (fault) return fault;
      if (!isRedirect(answer.head)) {
        if (options.session) chain.keepCookies(answer.head);
        return { ...answer, url };
      }
      if (answer.head.status < 307) form = undefined;
      const deadEnd = chain.follow(answer.head);
      if (deadEnd) return deadEnd;
    }
  }

  return {
    async fetchPage(url, options) {
      const requested = new URL(url);
      if (!isHttp(requested)) throw new Error('The URL must start with http:// or https://.');
      const progress = startProgress(now());
      const answer = await followRedirects(requested, options, progress);
      const timing = { startedAt: progress.lastStartedAt, durationMs: progress.spentMs };
      if (answer instanceof Fault) {
        const status = answer.kind === 'refused' ? 'disallowed' : 'unreachable';
        return { kind: 'failed', status, reason: answer.message, ...timing };
      }
      const { head, body } = answer;
      const stayed = isSameResource(answer.url, requested);
      if (head.status === 304 && stayed && conditionalHeaders(options.validators))
        return { kind: 'not-modified', ...timing };
      return {
        kind: 'page',
        httpStatus: head.status,
        url: answer.url.href,
        contentType: headerOf(head, 'content-type'),
        body,
        validators: stayed ? validatorsOf(head) : { etag: null, lastModified: null },
        ...timing,
      };
    },
    close: client.close,
  };
}

function isSameResource(a: URL, b: URL): boolean {
  return a === b || resourceOf(a) === resourceOf(b);
}
