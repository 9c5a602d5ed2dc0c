import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { createAddressGuard, createPageFetcher, type Pace } from '#reading/fetch';

/** A server for one test. A path without a route is a 404, robots.txt included. */
export async function serve(
  routes: Record<string, RequestListener>,
  address = '127.0.0.1',
  onEnd = onTestFinished,
) {
  const requests: { path: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? '';
    requests.push({ path, headers: request.headers });
    (routes[path] ?? reply(404))(request, response);
  });
  await once(server.listen(0, address), 'listening');
  const stop = () => server.close().closeAllConnections();
  onEnd(stop);
  const { port } = server.address() as AddressInfo;
  const host = `${address}:${port}`;
  return {
    origin: `http://${host}`,
    host,
    port,
    requests,
    paths: () => requests.map(({ path }) => path),
    stop,
  };
}

export function reply(status: number, headers = {}, body: string | Buffer = ''): RequestListener {
  return (_, response) => response.writeHead(status, headers).end(body);
}

export const ok = (body: string | Buffer = 'cake', headers = {}) => reply(200, headers, body);
export const redirect = (location: string, headers = {}) => reply(302, { location, ...headers });
export const reset: RequestListener = (request) => request.socket.resetAndDestroy();
export const hang: RequestListener = (request) => request.resume();

export const drip: RequestListener = (_, response) => {
  const timer = setInterval(() => response.write('.'), 10);
  response.on('close', () => clearInterval(timer));
};

/** Each request gets the next listener; the last one repeats. */
export function inTurn(...listeners: RequestListener[]): RequestListener {
  let count = 0;
  return (request, response) => listeners[Math.min(count++, listeners.length - 1)](request, response);
}

/** A pace that never waits and writes down what it is told. */
export function recordingPace() {
  const log: unknown[] = [];
  const pace: Pace = {
    turn: async () => void log.push('turn'),
    sent: () => void log.push('sent'),
    report: async (_, outcome) => void log.push(outcome),
  };
  return { pace, log };
}

export function openFetcher(options = {}, onEnd = onTestFinished) {
  const fetcher = createPageFetcher({
    guard: createAddressGuard(['127.0.0.1']),
    retryDelayMs: 1,
    ...options,
  });
  onEnd(fetcher.close);
  const { pace, log } = recordingPace();
  return {
    log,
    close: fetcher.close,
    /** Without robots.txt, so that a test sees only its own requests. */
    get: (url: string, more = {}) => fetcher.fetchPage(url, { pace, ignoreRobots: true, ...more }),
    getPolitely: (url: string, more = {}) => fetcher.fetchPage(url, { pace, ...more }),
  };
}

export const page = (body = 'cake') => ({ kind: 'page', httpStatus: 200, body: Buffer.from(body) });
export const unreachable = (reason: RegExp) => failed('unreachable', reason);
export const disallowed = (reason: RegExp) => failed('disallowed', reason);

function failed(status: string, reason: RegExp) {
  return { kind: 'failed', status, reason: expect.stringMatching(reason) };
}
