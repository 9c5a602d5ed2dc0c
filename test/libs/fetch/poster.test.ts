import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createAddressGuard, createPoster } from '#fetch';
import { hang, ok, redirect, reply, reset, serve } from './loopback.js';

const secretPath = '/hook/hunter2?key=hunter2';

function post(url, { cidrs = ['127.0.0.1'], timeoutMs = 15_000 } = {}) {
  const poster = createPoster({ guard: createAddressGuard(cidrs), timeoutMs });
  onTestFinished(poster.close);
  return poster.post(url, { headers: { 'Webhook-Id': 'evt_1' }, body: '{"price":"5 €"}' });
}

test("the body and headers arrive as given, the URL's credentials as Basic authentication", async () => {
  let body;
  const receiver = await serve({
    [secretPath]: async (request, response) => {
      body = await text(request);
      response.writeHead(204).end();
    },
  });
  expect(await post(`http://me:p%40ss@${receiver.host}${secretPath}`)).toMatchObject({
    httpStatus: 204,
    error: null,
  });
  expect(body).toBe('{"price":"5 €"}');
  expect(receiver.requests[0].headers).toMatchObject({
    'webhook-id': 'evt_1',
    authorization: `Basic ${btoa('me:p@ss')}`,
  });
});

test.each([
  ['a 429', reply(429, { 'retry-after': '7' }), 429, /HTTP 429/, 7000],
  ['a 500', reply(500, {}, 'no hook hunter2'), 500, /HTTP 500/, null],
  ['a redirect', redirect('/elsewhere'), 302, /redirects are not followed/, null],
  ['a reset', reset, null, /connection closed/, null],
])(
  '%s is one attempt, and an error without the secret',
  async (_, listener, httpStatus, error, retryAfterMs) => {
    const receiver = await serve({ [secretPath]: listener });
    const result = await post(receiver.origin + secretPath);
    expect(result).toMatchObject({ httpStatus, error: expect.stringMatching(error), retryAfterMs });
    expect(result.error).not.toContain('hunter2');
    expect(receiver.requests).toHaveLength(1);
  },
);

test('a receiver that hangs meets the deadline', async () => {
  const receiver = await serve({ '/': hang });
  const result = await post(receiver.origin, { timeoutMs: 100 });
  expect(result).toMatchObject({ httpStatus: null, error: expect.stringContaining('within 0.1 s') });
});

test('a 200 is a delivery, however long the answer', async () => {
  const receiver = await serve({ '/': (_, response) => response.write(Buffer.alloc(100_000)) });
  expect(await post(receiver.origin, { timeoutMs: 600_000 })).toMatchObject({ httpStatus: 200, error: null });
});

test.each(['127.0.0.1', 'localhost'])('the guard keeps a webhook from %s', async (host) => {
  const receiver = await serve({ '/': ok() });
  const result = await post(`http://${host}:${receiver.port}/`, { cidrs: [] });
  expect(result).toMatchObject({
    httpStatus: null,
    error: expect.stringContaining('PRICEWATCH_ALLOW_PRIVATE'),
  });
  expect(receiver.requests).toEqual([]);
});

test.each(['hunter2', 'mailto:hunter2'])('%s is an error, not a throw', async (url) => {
  expect(await post(url)).toMatchObject({
    httpStatus: null,
    error: 'The URL is not a valid http:// or https:// URL.',
  });
});
