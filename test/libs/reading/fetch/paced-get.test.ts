import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  drip,
  hang,
  inTurn,
  ok,
  openFetcher,
  page,
  recordingPace,
  redirect,
  reply,
  reset,
  serve,
  unreachable,
} from './loopback.js';

const answered = ['turn', 'sent', { kind: 'answered' }];

test('robots.txt, each redirect and each retry take a turn', async () => {
  const shop = await serve({ '/': redirect('/new'), '/new': inTurn(reply(502), ok()) });
  const { getPolitely, log } = openFetcher();
  expect(await getPolitely(shop.origin)).toMatchObject(page());
  expect(shop.paths()).toEqual(['/robots.txt', '/', '/new', '/new']);
  expect(log).toEqual([...answered, ...answered, ...answered, ...answered]);
});

test.each([500, 502, 504])('a lasting %i is the page after two retries', async (httpStatus) => {
  const shop = await serve({ '/': reply(httpStatus) });
  const result = await openFetcher({ retryDelayMs: 10 }).get(shop.origin);
  expect(result).toMatchObject({ kind: 'page', httpStatus });
  expect(result.durationMs).toBeGreaterThanOrEqual(10 + 20);
  expect(shop.requests).toHaveLength(3);
});

test('a reset that a retry gets past does not make the shop down', async () => {
  const shop = await serve({ '/': inTurn(reset, ok()) });
  const { get, log } = openFetcher();
  expect(await get(shop.origin)).toMatchObject(page());
  expect(log).toEqual(['turn', 'sent', ...answered]);
});

test('a refused connection is down, and nothing counts as sent', async () => {
  const shop = await serve({});
  shop.stop();
  const { get, log } = openFetcher();
  expect(await get(shop.origin)).toMatchObject(unreachable(/connection was refused/));
  expect(log).toEqual(['turn', 'turn', 'turn', { kind: 'down' }]);
});

test('a failed TLS handshake is named, and neither sent nor retried', async () => {
  const shop = await serve({});
  const { get, log } = openFetcher();
  expect(await get(`https://${shop.host}/`)).toMatchObject(unreachable(/TLS handshake/));
  expect(log).toEqual(['turn', { kind: 'down' }]);
});

test.each([
  [429, { 'retry-after': '120' }, 120_000],
  [503, { 'retry-after': 'Mon, 05 Jan 2015 10:01:00 GMT', date: 'Mon, 05 Jan 2015 10:00:00 GMT' }, 60_000],
  [503, { 'retry-after': 'Mon, 05 Jan 2015 10:01:00 GMT' }, 0],
  [429, { 'retry-after': '99999999999' }, 86_400_000],
  [429, { 'retry-after': '-1' }, null],
  [503, {}, null],
])('a %i with %j is throttling, and is not retried', async (httpStatus, headers, retryAfterMs) => {
  const shop = await serve({ '/': reply(httpStatus, headers) });
  const { get, log } = openFetcher();
  expect(await get(shop.origin)).toMatchObject({ kind: 'page', httpStatus });
  expect(log).toEqual(['turn', 'sent', { kind: 'throttled', retryAfterMs }]);
});

test.each([hang, drip])('the deadline ends a %o, without a retry', async (listener) => {
  const shop = await serve({ '/': listener });
  const { get, log } = openFetcher({ timeoutMs: 200 });
  expect(await get(shop.origin)).toMatchObject(unreachable(/no complete answer within 0.2 s/));
  expect(log.filter((entry) => entry !== 'sent')).toEqual(['turn', { kind: 'down' }]);
});

test('the deadline spans the hops', async () => {
  const slowly = (listener) => (request, response) => setTimeout(listener, 130, request, response);
  const shop = await serve({ '/': slowly(redirect('/new')), '/new': slowly(ok()) });
  expect(await openFetcher({ timeoutMs: 200 }).get(shop.origin)).toMatchObject(unreachable(/within 0.2 s/));
});

test('no retry starts if its backoff would pass the deadline', async () => {
  const shop = await serve({ '/': inTurn(reply(500), ok()) });
  expect(await openFetcher({ retryDelayMs: 20_000 }).get(shop.origin)).toMatchObject({ httpStatus: 500 });
});

test('the given clock dates the page, and measures a Retry-After date that comes without a Date', async () => {
  const shop = await serve({
    '/': (_, response) => {
      response.sendDate = false;
      response.writeHead(429, { 'retry-after': 'Mon, 05 Jan 2015 10:01:00 GMT' }).end();
    },
  });
  const startedAt = new Date('2015-01-05T10:00:00Z');
  const { get, log } = openFetcher({ now: () => startedAt });
  expect(await get(shop.origin)).toMatchObject({ startedAt });
  expect(log.at(-1)).toEqual({ kind: 'throttled', retryAfterMs: 60_000 });
});

test('waiting for a turn is outside the deadline, and before startedAt', async () => {
  const shop = await serve({ '/': ok() });
  let turnAtMs;
  async function turn() {
    await sleep(1100);
    turnAtMs = Date.now();
  }
  const result = await openFetcher({ timeoutMs: 1000 }).get(shop.origin, {
    pace: { ...recordingPace().pace, turn },
  });
  expect(result).toMatchObject(page());
  expect(result.startedAt.getTime()).toBeGreaterThanOrEqual(turnAtMs);
});
