import { expect, test } from 'vitest';
import { createAnswerTidier } from '../../../../libs/reading/fetch/tidy-answer.js';
import { startProxy } from '../../../support/proxy.js';
import { IRREGULAR_HEADS, OTHER_IRREGULARITIES, REFUSED } from './irregular-answers.js';
import { ok, openFetcher, page, serve, unreachable } from './loopback.js';

const accepted = Object.entries({ ...IRREGULAR_HEADS, ...OTHER_IRREGULARITIES });
const sending = (text) => (request) => request.socket.end(text, 'latin1');

test.each(accepted)('an answer with %s is read, direct and through a proxy', async (_, text) => {
  const shop = await serve({ '/': sending(text) });
  const proxy = await startProxy(shop.port);
  const { get } = openFetcher({ retries: 0 });
  expect(await get(shop.origin)).toMatchObject(page());
  expect(await get(shop.origin, { proxy: `http://${proxy.host}` })).toMatchObject(page());
  expect(proxy.seen).toHaveLength(1);
});

test.each(Object.entries(REFUSED))('an answer with %s is a failure', async (_, text) => {
  const shop = await serve({ '/': sending(text) });
  expect(await openFetcher({ retries: 0 }).get(shop.origin)).toMatchObject(
    unreachable(/different lengths|invalid HTTP|before the answer was complete/),
  );
});

test('it makes no difference where the packets end', () => {
  function tidied(pieces: string[]) {
    const emitted = [];
    const take = createAnswerTidier('shop', (bytes) => emitted.push(bytes));
    for (const piece of pieces) take(Buffer.from(piece, 'latin1'));
    return Buffer.concat(emitted).toString('latin1');
  }
  for (const [, text] of accepted) expect(tidied([...text])).toBe(tidied([text]));
});

test('a connection is used again after regular answers, and never after an irregular head', async () => {
  const sockets = new Set();
  let answer = '';
  const shop = await serve({
    '/regular': (request, response) => {
      sockets.add(request.socket);
      response.write('ca');
      response.end('ke');
    },
    '/': ({ socket }) => {
      sockets.add(socket);
      socket.write(answer, 'latin1');
      socket.on('data', () => socket.write('HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nleftover'));
    },
  });
  const { get } = openFetcher({ retries: 0 });
  for (let count = 0; count < 6; count++) expect(await get(`${shop.origin}/regular`)).toMatchObject(page());
  expect(sockets.size).toBeLessThanOrEqual(2);
  for (answer of Object.values(IRREGULAR_HEADS)) expect(await get(shop.origin)).toMatchObject(page());
});

test('mended headers keep their meaning, and only the cookie with a control character is left out', async () => {
  const shop = await serve({
    '/': sending('HTTP/1.1 302\nLocation : /voil\xc3\xa0\nSet-Cookie: a=\x01\nSet-Cookie: b=2;\n Path=/\n\n'),
    '/voil%C3%A0': ok(),
  });
  expect(await openFetcher().get(shop.origin)).toMatchObject(page());
  expect(shop.requests[1].headers.cookie).toBe('b=2');
});

test('large headers pass a proxy too', async () => {
  const shop = await serve({ '/': ok('cake', { 'content-security-policy': 'x'.repeat(100_000) }) });
  const { host } = await startProxy(shop.port);
  expect(await openFetcher().get(shop.origin, { proxy: `http://${host}` })).toMatchObject(page());
});
