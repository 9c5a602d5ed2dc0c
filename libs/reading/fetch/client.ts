import type { Dispatcher } from 'undici';
import type { AddressGuard } from './address-guard.js';
import { createDispatchers } from './dispatchers.js';
import { type ProxyEnvironment, readProxyEnvironment } from './environment-proxy.js';
import { Fault, faultOf, refusedByProxy, tooLarge } from './fault.js';
import type { ResponseHead } from './response-head.js';

export type OutboundRequest = {
  url: URL;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body?: string | undefined;
  /** Goes before the environment's. */
  proxy?: string | null | undefined;
  /** What is left of the deadline. */
  remainingMs: number;
  maxBytes: number;
  /** Called as the request is written to a connected socket. */
  onSent?: () => void;
  /** Asked as the body grows. A no ends the exchange with a `no-room` fault. */
  admits?: (head: ResponseHead, receivedBytes: number) => boolean;
};

export type Exchange =
  { fault: null; head: ResponseHead; rawBody: Buffer } | { fault: Fault; head: ResponseHead | null };

export type HttpClient = {
  exchange(request: OutboundRequest): Promise<Exchange>;
  /** The guarded way to a URL, for a connection that stays open. */
  dispatcherFor(url: URL, proxy: OutboundRequest['proxy']): Promise<Dispatcher | Fault>;
  close(): Promise<void>;
};

/** One request and its answer, behind the address guard. `exchange` never rejects. */
export function createHttpClient(
  guard: AddressGuard,
  timeoutMs: number,
  environment: ProxyEnvironment = {},
): HttpClient {
  const environmentProxyOf = readProxyEnvironment(environment);
  const guarded = createDispatchers({ lookup: guard.lookup, timeout: timeoutMs });
  // The operator's own proxy may be private. Allowing its address instead would let any user watch it.
  const trusted = createDispatchers({ timeout: timeoutMs });
  let closing: Promise<unknown> | undefined;

  // A proxy looks the name up itself, so the guard can only judge what the name resolves to here.
  async function wayOf({ url, proxy: own }: Pick<OutboundRequest, 'url' | 'proxy'>) {
    if (own) {
      const refusal = guard.refusalOfLiteral(new URL(own)) ?? (await guard.refusalOf(url.href));
      return { dispatchers: guarded, proxy: own, refusal };
    }
    const proxy = environmentProxyOf(url);
    return proxy
      ? { dispatchers: trusted, proxy, refusal: await guard.refusalByInnerProxy(url) }
      : { dispatchers: guarded, proxy, refusal: guard.refusalOfLiteral(url) };
  }

  return {
    async exchange(request) {
      const { url, method, body = null } = request;
      const { dispatchers, proxy, refusal } = await wayOf(request);
      if (refusal) return { fault: new Fault('refused', refusal), head: null };
      if (closing) return { fault: new Fault('closed', 'The HTTP client is closed.'), head: null };
      // A proxy that caches would answer with an old price, for days, and confirm it too.
      const headers = proxy ? { ...request.headers, 'cache-control': 'no-cache' } : request.headers;
      // dispatch() rather than request(): no stream, no abort signal, and it tells when the request leaves.
      return new Promise((resolve) => {
        const options = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
        dispatchers.by(proxy).dispatch(options, collectAnswer({ ...request, proxy }, timeoutMs, resolve));
      });
    },
    async dispatcherFor(url, own) {
      const { dispatchers, proxy, refusal } = await wayOf({ url, proxy: own });
      return refusal ? new Fault('refused', refusal) : dispatchers.by(proxy);
    },
    async close() {
      closing ??= Promise.all([guarded.close(), trusted.close()]);
      await closing;
    },
  };
}

function collectAnswer(
  { url, proxy, remainingMs, maxBytes, onSent, admits }: OutboundRequest,
  timeoutMs: number,
  resolve: (exchange: Exchange) => void,
): Dispatcher.DispatchHandler {
  const chunks: Buffer[] = [];
  let receivedBytes = 0;
  let head: ResponseHead | null = null;
  let fault: Fault | null = null;
  let started: Dispatcher.DispatchController | undefined;

  function fail(cause: Fault): void {
    fault ??= cause;
    clearTimeout(deadline);
    resolve({ fault, head });
  }

  function abort(cause: Fault): void {
    fail(cause);
    started?.abort(cause);
  }

  function finish(): void {
    clearTimeout(deadline);
    const rawBody = chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks, receivedBytes);
    if (head) resolve({ fault: null, head, rawBody });
    else fail(new Fault('lasting', `${url.host} sent no final status.`));
  }

  const deadline = setTimeout(
    () => abort(new Fault('deadline', `${url.host} gave no complete answer within ${timeoutMs / 1000} s.`)),
    Math.max(remainingMs, 0),
  );

  return {
    onRequestStart(controller) {
      started = controller;
      // The deadline passed while connecting: the caller has moved on, so nothing may be sent.
      if (fault) controller.abort(fault);
      else onSent?.();
    },
    onResponseStart(_, status, headers) {
      if (status < 200) return;
      // Without a tunnel, a proxy's own error page comes as the answer. Its 403 is no bot wall or closed chat.
      if (proxy && url.protocol === 'http:' && headers['x-squid-error'])
        return abort(refusedByProxy(url.host, status));
      head = { status, headers };
      // A 304 may state the length of the body that it does not carry.
      if (status !== 304 && Number(headers['content-length']) > maxBytes) abort(tooLarge(url.host, maxBytes));
    },
    onResponseData(_, chunk) {
      receivedBytes += chunk.length;
      if (receivedBytes > maxBytes) abort(tooLarge(url.host, maxBytes));
      else if (head && admits?.(head, receivedBytes) === false)
        abort(new Fault('no-room', `There is no room for the answer from ${url.host}.`));
      else chunks.push(chunk);
    },
    onResponseEnd: finish,
    // undici takes a 304 that states a length for a body cut short.
    onResponseError: (_, error) =>
      head?.status === 304
        ? finish()
        : fail(faultOf(error, proxy ? `${url.host}, through the proxy,` : url.host)),
  };
}
