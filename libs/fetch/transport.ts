import { LRUCache } from 'lru-cache';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import type { AddressGuard } from './address-guard.js';
import { Fault, faultOf, tooLarge } from './fault.js';
import type { ResponseHead } from './response-head.js';

/** Security policies and cookies of large shops pass Node's 16 KB; this is what Chromium accepts. */
const MAX_HEADER_BYTES = 256 * 1024;
const MAX_OPEN_PROXIES = 100;

export type OutboundRequest = {
  url: URL;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body?: string | undefined;
  proxy?: string | null | undefined;
  /** What is left of the deadline. */
  remainingMs: number;
  maxBytes: number;
  /** Called as the request is written to a connected socket. */
  onSent?: () => void;
};

export type Exchange =
  { fault: null; head: ResponseHead; rawBody: Buffer } | { fault: Fault; head: ResponseHead | null };

export type Transport = { exchange(request: OutboundRequest): Promise<Exchange>; close(): Promise<void> };

/** One request and its answer, behind the address guard. `exchange` never rejects. */
export function createTransport(guard: AddressGuard, timeoutMs: number): Transport {
  const connect = { lookup: guard.lookup, timeout: timeoutMs };
  // undici's timeouts restart with each byte and so miss a slow drip; one deadline replaces them.
  const limits = { maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 };
  const agent = new Agent({ connect, ...limits });
  const proxies = new LRUCache<string, ProxyAgent>({
    max: MAX_OPEN_PROXIES,
    memoMethod: (uri) => new ProxyAgent({ uri, proxyTls: connect, proxyTunnel: false, ...limits }),
    dispose: (proxy) => void proxy.close(),
  });
  let closing: Promise<void> | undefined;

  return {
    async exchange(request) {
      const { url, method, headers, body = null, proxy } = request;
      // A proxy looks the name up itself, so the guard can only judge what the name resolves to here.
      const refusal = proxy
        ? (guard.refusalOfLiteral(new URL(proxy)) ?? (await guard.refusalOf(url.href)))
        : guard.refusalOfLiteral(url);
      if (refusal) return { fault: new Fault('refused', refusal), head: null };
      // dispatch() rather than request(): no stream, no abort signal, and it tells when the request leaves.
      return new Promise((resolve) => {
        const options = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
        (proxy ? proxies.memo(proxy) : agent).dispatch(options, collectAnswer(request, timeoutMs, resolve));
      });
    },
    close() {
      proxies.clear();
      closing ??= agent.close();
      return closing;
    },
  };
}

function collectAnswer(
  { url, proxy, remainingMs, maxBytes, onSent }: OutboundRequest,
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
      head = { status, headers };
      // A 304 may state the length of the body that it does not carry.
      if (status !== 304 && Number(headers['content-length']) > maxBytes) abort(tooLarge(url.host, maxBytes));
    },
    onResponseData(_, chunk) {
      receivedBytes += chunk.length;
      if (receivedBytes > maxBytes) abort(tooLarge(url.host, maxBytes));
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
