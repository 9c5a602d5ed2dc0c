import { WebSocket } from 'undici';
import { shopOf } from '#base/urls';
import { type AddressGuard, isHttp } from './address-guard.js';
import { createHttpClient } from './client.js';
import { ACCEPT_ENCODING } from './decompress.js';
import type { ProxyEnvironment } from './environment-proxy.js';
import { Fault } from './fault.js';
import { lostSecretFault } from './lost-secret.js';
import {
  type Answer,
  createPacedGet,
  type Gates,
  type Limits,
  type Progress,
  startProgress,
} from './paced-get.js';
import { isRedirect, RedirectChain, resourceOf, type Session } from './redirect-chain.js';
import { callerHeadersFor, defaultUserAgent, mergeCookies, withScriptHeaders } from './request-headers.js';
import { headerOf, type ResponseHead } from './response-head.js';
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

/** A request that a page's script makes, or made. */
export type ByScript = {
  /** The caller's headers and its leave to ignore robots.txt are meant for this page's shop. */
  pageUrl: URL;
  /** The script's own, with names in lower case. */
  headers: Record<string, string>;
  /** A browser follows redirects by itself. */
  takesRedirect?: boolean;
  /** A file of code or styles, about which robots.txt is not asked. */
  isAsset?: boolean;
};

export type FetchOptions = Route &
  Gates & {
    validators?: Validators;
    /** Sent to the requested URL's shop only. */
    headers?: Record<string, string>;
    ignoreRobots?: boolean;
    session?: Session;
    /** The body of a POST: URL-encoded, unless a script says otherwise. */
    form?: string | undefined;
    script?: ByScript;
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
        /** Of a page that came without a redirect. */
        headers: ResponseHead['headers'] | null;
      }
    | { kind: 'not-modified' }
    | { kind: 'failed'; status: 'disallowed' | 'unreachable'; reason: string }
  );

export type PageFetcher = {
  /** Rejects only with what the pace throws, for a URL that is not http(s), or after `close()`. */
  fetchPage(url: string, options: FetchOptions): Promise<FetchResult>;
  /** Connects a page's script to a `ws:` or `wss:` URL, on the terms of any other request. Null if it may not. */
  openSocket(url: string, protocols: string[], options: FetchOptions): Promise<WebSocket | null>;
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
    const { script } = options;
    const callers = callerHeadersFor(url, script?.pageUrl ?? requested, options.headers);
    const headers: Record<string, string> = {
      ...baseHeaders,
      ...(script ? withScriptHeaders(callers, callerHeadersFor(url, requested, script.headers)) : callers),
      // Validators speak of one resource: another one's 304 would pass a different product off as unchanged.
      ...(isSameResource(url, requested) && takesValidators && conditionalHeaders(options.validators)),
    };
    if (cookies) headers.cookie = mergeCookies(headers.cookie, cookies);
    return headers;
  }

  /** Why a URL may not be asked for, by robots.txt or by what the client's guard cannot see. */
  async function refusalOf(url: URL, transport: Transport, options: FetchOptions, progress: Progress) {
    const { script, ignoreRobots, pace } = options;
    const lost = lostSecretFault(url, options);
    if (lost) return lost;
    const inward = script && (await guard.refusalForScript(url, script.pageUrl));
    if (inward) return new Fault('refused', inward);
    const hasLeave = script?.isAsset || (ignoreRobots && (!script || shopOf(url) === shopOf(script.pageUrl)));
    const verdict = hasLeave ? null : await checkRobots(url, options, progress);
    if (verdict instanceof Fault) return verdict;
    if (verdict?.crawlDelayMs)
      await pace.report(shopOf(url), { kind: 'crawl-delay', delayMs: verdict.crawlDelayMs });
    const refusal = await transport.refusalOf?.(url);
    return refusal ? new Fault('refused', refusal) : null;
  }

  async function followRedirects(
    requested: URL,
    options: FetchOptions,
    progress: Progress,
  ): Promise<(Answer & { url: URL; isFirstHop: boolean }) | Fault> {
    const chain = new RedirectChain(requested, options.session);
    let { form } = options;
    const transport = transportFor(client, guard, options, form !== undefined);
    for (;;) {
      const { url } = chain;
      const refusal = await refusalOf(url, transport, options, progress);
      if (refusal) return refusal;
      const headers = headersFor(chain, requested, options, transport);
      if (form !== undefined) headers['content-type'] ??= 'application/x-www-form-urlencoded';
      const answer = await get(
        { url, method: form === undefined ? 'GET' : 'POST', headers, body: form, transport },
        options,
        progress,
      );
      if (answer instanceof Fault) return answer;
      const { endedAt } = answer.head;
      if (endedAt && endedAt.href !== url.href) {
        const late = await refusalOf(endedAt, transport, options, progress);
        return late ?? { ...answer, url: endedAt, isFirstHop: false };
      }
      if (!isRedirect(answer.head) || options.script?.takesRedirect) {
        if (options.session) chain.keepCookies(answer.head);
        return { ...answer, url, isFirstHop: url === requested };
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
        headers: answer.isFirstHop ? head.headers : null,
        ...timing,
      };
    },
    async openSocket(address, protocols, options) {
      const url = new URL(address.replace(/^ws/, 'http'));
      const transport = transportFor(client, guard, options, false);
      if (await refusalOf(url, transport, options, startProgress(now()))) return null;
      const dispatcher = await client.dispatcherFor(url, options.proxy);
      if (dispatcher instanceof Fault) return null;
      await options.pace.turn(shopOf(url));
      const headers = headersFor(new RedirectChain(url), url, options, transport);
      return new WebSocket(url, { protocols, dispatcher, headers });
    },
    close: client.close,
  };
}

function isSameResource(a: URL, b: URL): boolean {
  return a === b || resourceOf(a) === resourceOf(b);
}
