import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ok, openFetcher, page, reply, serve, unreachable } from './loopback.js';

test('a page comes with its type, its fragment and an honest User-Agent', async () => {
  const shop = await serve({ '/p?q=a%20b+c': ok('cake', { 'content-type': 'text/html; charset=utf-8' }) });
  const url = `${shop.origin}/p?q=a%20b+c#red`;
  expect(await openFetcher().get(url)).toMatchObject({
    ...page(),
    url,
    contentType: 'text/html; charset=utf-8',
  });
  expect(shop.requests[0].headers['user-agent']).toMatch(/^pricewatch\/\d\S* \(self-hosted price monitor\)$/);
});

test.each([403, 404, 410])('a %i is a page for the caller to judge', async (httpStatus) => {
  const shop = await serve({ '/': reply(httpStatus, {}, 'cake') });
  expect(await openFetcher().get(shop.origin)).toMatchObject({ ...page(), httpStatus });
  expect(shop.requests).toHaveLength(1);
});

test('early hints and large headers are no obstacle, up to a limit', async () => {
  const shop = await serve({
    '/': (request, response) => {
      response.writeEarlyHints({ link: '</a.css>; rel=preload' });
      ok('cake', { 'content-security-policy': 'x'.repeat(100_000) })(request, response);
    },
    '/huge': ok('cake', { 'content-security-policy': 'x'.repeat(300_000) }),
  });
  const { get } = openFetcher();
  expect(await get(shop.origin)).toMatchObject(page());
  expect(await get(`${shop.origin}/huge`)).toMatchObject(unreachable(/headers of its answer are too large/));
});

test("a caller's headers replace the defaults, but not those that frame the request", async () => {
  const shop = await serve({ '/': ok() });
  const headers = {
    Accept: 'application/json',
    Host: 'other.test',
    Range: 'bytes=0-1',
    'If-None-Match': '*',
  };
  await openFetcher({ userAgent: 'mine/1' }).get(shop.origin, { headers });
  expect(shop.requests[0].headers).toEqual({
    host: shop.host,
    connection: 'keep-alive',
    'user-agent': 'mine/1',
    accept: 'application/json',
    'accept-encoding': 'gzip, deflate, br',
  });
});

test("a header with a line break is refused unquoted, and is not the shop's fault", async () => {
  const shop = await serve({ '/': ok() });
  const { get, log } = openFetcher();
  const result = await get(shop.origin, { headers: { cookie: 'hunter2\r\nx: y' } });
  expect(result).toMatchObject(unreachable(/request header is not valid/));
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(log).toEqual(['turn']);
});

test('a closed fetcher throws rather than blame the shop', async () => {
  const shop = await serve({ '/': ok() });
  const { get, close } = openFetcher();
  await close();
  await expect(get(shop.origin)).rejects.toThrow('closed');
});

describe('bodies', () => {
  const text = Array.from({ length: 30_000 }, (_, index) => `<p>${index}</p>`).join('');

  test.each([
    ['gzip', gzipSync(text)],
    ['X-GZIP', gzipSync(text)],
    ['gzip', Buffer.concat([gzipSync(text.slice(0, 200_000)), gzipSync(text.slice(200_000))])],
    ['gzip', Buffer.concat([gzipSync(text), Buffer.from('\n<!-- cached -->')])],
    ['deflate', deflateSync(text)],
    ['deflate', deflateRawSync(text)],
    ['br', brotliCompressSync(text)],
    ['deflate, gzip', gzipSync(deflateSync(text))],
    ['UTF-8', text],
  ])('%s is decoded (case %#)', async (encoding, body) => {
    const shop = await serve({ '/': ok(body, { 'content-encoding': encoding }) });
    expect((await openFetcher().get(shop.origin)).body.toString()).toBe(text);
  });

  test.each([
    ['gzip', gzipSync(text).subarray(0, -100), /cut short/],
    ['deflate', deflateSync(text).subarray(0, -100), /cut short/],
    ['br', brotliCompressSync(text.slice(0, 9000)).subarray(0, -100), /cut short/],
    ['gzip', gzipSync(text).subarray(0, -3), /cut short/],
    ['gzip', Buffer.concat([gzipSync('$1'), gzipSync(text).subarray(0, -100)]), /cut short/],
    ['gzip', 'not compressed', /damaged/],
    ['zstd', 'anything', /zstd, which was not offered/],
    ['gzip, gzip, gzip', gzipSync(gzipSync(gzipSync('cake'))), /more than 2 times/],
  ])('bad %s is a failure (case %#)', async (encoding, body, reason) => {
    const shop = await serve({ '/': ok(body, { 'content-encoding': encoding }) });
    expect(await openFetcher().get(shop.origin)).toMatchObject(unreachable(reason));
  });

  test.each([
    ['identity', Buffer.from],
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['br', brotliCompressSync],
  ])('the size limit is exact for %s', async (encoding, encode) => {
    const headers = { 'content-encoding': encoding };
    const shop = await serve({
      '/fits': ok(encode('a'.repeat(5000)), headers),
      '/over': ok(encode('a'.repeat(5001)), headers),
    });
    const { get } = openFetcher({ maxBytes: 5000 });
    expect((await get(`${shop.origin}/fits`)).body).toHaveLength(5000);
    expect(await get(`${shop.origin}/over`)).toMatchObject(unreachable(/limit of 5000 bytes/));
    expect(shop.paths()).toEqual(['/fits', '/over']);
  });

  test('a bomb of 5 GB, and a length past the limit, are refused unread', async () => {
    const bomb = Buffer.concat(Array(5000).fill(gzipSync(Buffer.alloc(1_000_000))));
    const shop = await serve({
      '/bomb': ok(bomb, { 'content-encoding': 'gzip' }),
      '/long': (_, response) => response.writeHead(200, { 'content-length': 1e10 }).flushHeaders(),
    });
    for (const path of ['/bomb', '/long'])
      expect(await openFetcher().get(shop.origin + path)).toMatchObject(
        unreachable(/limit of 20000000 bytes/),
      );
  });

  test.each([
    'Content-Length: 100\r\n\r\n$12',
    'Content-Length: 100\r\nConnection: close\r\n\r\n$12',
    'Transfer-Encoding: chunked\r\n\r\n3\r\n$12\r\n',
    'Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n3\r\n$12\r\n',
  ])('a body that breaks off is retried, and never a page: %j', async (rest) => {
    const shop = await serve({ '/': (request) => request.socket.end(`HTTP/1.1 200 OK\r\n${rest}`) });
    expect(await openFetcher().get(shop.origin)).toMatchObject(unreachable(/before the answer was complete/));
    expect(shop.requests).toHaveLength(3);
  });

  test('a part that nobody asked for is not a page', async () => {
    const shop = await serve({ '/': reply(206, {}, '$12') });
    expect(await openFetcher().get(shop.origin)).toMatchObject(unreachable(/only a part/));
  });
});
