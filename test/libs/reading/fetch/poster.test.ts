import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createAddressGuard, createPoster } from '#reading/fetch';
import { hang, ok, redirect, reply, reset, serve } from './loopback.js';

const secretPath = '/hook/hunter2?key=hunter2';

function post(url, { cidrs = ['127.0.0.1'], timeoutMs = 15_000 } = {}) {
  const poster = createPoster({ guard: createAddressGuard(cidrs), timeoutMs });
  onTestFinished(poster.close);
  return poster.post(url, { headers: { 'Webhook-Id': 'evt_1' }, body: '{"price":"5 €"}' }, new Date());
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
    status: 204,
    fault: null,
  });
  expect(body).toBe('{"price":"5 €"}');
  expect(receiver.requests[0].headers).toMatchObject({
    'webhook-id': 'evt_1',
    authorization: `Basic ${btoa('me:p@ss')}`,
  });
});

test.each([
  ['a 429', reply(429, { 'retry-after': '7' }), { status: 429, retryAfterMs: 7000 }],
  ['a 500', reply(500, {}, 'no hook'), { status: 500, body: 'no hook', retryAfterMs: null }],
  ['a redirect', redirect('/elsewhere'), { status: 302 }],
  ['a reset', reset, { status: null, fault: expect.stringMatching(/connection closed/) }],
])('%s is one attempt, and its result holds no secret', async (_, listener, expected) => {
  const receiver = await serve({ [secretPath]: listener });
  const result = await post(receiver.origin + secretPath);
  expect(result).toMatchObject(expected);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(receiver.requests).toHaveLength(1);
});

test('a receiver that hangs meets the deadline', async () => {
  const receiver = await serve({ '/': hang });
  const result = await post(receiver.origin, { timeoutMs: 100 });
  expect(result).toMatchObject({ status: null, fault: expect.stringContaining('within 0.1 s') });
});

test('a 200 is a delivery, however long the answer', async () => {
  const receiver = await serve({ '/': (_, response) => response.write(Buffer.alloc(100_000)) });
  expect(await post(receiver.origin, { timeoutMs: 600_000 })).toMatchObject({ status: 200, fault: null });
});

test.each(['127.0.0.1', 'localhost'])('the guard keeps a webhook from %s', async (host) => {
  const receiver = await serve({ '/': ok() });
  const result = await post(`http://${host}:${receiver.port}/`, { cidrs: [] });
  expect(result).toMatchObject({
    status: null,
    fault: expect.stringContaining('PRICEWATCH_ALLOW_PRIVATE'),
  });
  expect(receiver.requests).toEqual([]);
});

test.each(['hunter2', 'mailto:hunter2'])('%s is an error, not a throw', async (url) => {
  expect(await post(url)).toMatchObject({
    status: null,
    fault: 'The URL is not a valid http:// or https:// URL.',
  });
});
