import { expect, test } from 'vitest';
import { createAddressGuard } from '#reading/fetch';
import { callerHeadersFor } from '../../../../libs/reading/fetch/request-headers.js';
import { inTurn, ok, openFetcher, page, redirect, reply, serve, unreachable } from './loopback.js';

test.each([301, 302, 303, 307, 308])('a %i is followed, keeping the fragment', async (status) => {
  const shop = await serve({ '/a/old': reply(status, { location: 'new' }), '/a/new': ok() });
  const result = await openFetcher().get(`${shop.origin}/a/old#red`);
  expect(result).toMatchObject({ ...page(), url: `${shop.origin}/a/new#red` });
});

test.each([
  ['/new#blue', '/new#blue'],
  [Buffer.from('/käse').toString('latin1'), '/k%C3%A4se#red'],
])('Location %j leads to %s', async (location, path) => {
  const shop = await serve({ '/': redirect(location), '/new': ok(), '/k%C3%A4se': ok() });
  expect(await openFetcher().get(`${shop.origin}/#red`)).toMatchObject({
    ...page(),
    url: shop.origin + path,
  });
});

test.each([
  ['/', /in a loop/],
  ['file:///cake', /not an http\(s\) URL/],
  ['http://[', /not an http\(s\) URL/],
  [`/${'a'.repeat(5000)}`, /over 4096 characters/],
])('a dead end is a failure (case %#)', async (location, reason) => {
  const shop = await serve({ '/': redirect(location) });
  expect(await openFetcher().get(shop.origin)).toMatchObject(unreachable(reason));
});

test('ten redirects are followed, eleven are not', async () => {
  const hops = Array.from({ length: 11 }, (_, index) => [`/${index + 1}`, redirect(`/${index}`)]);
  const shop = await serve({ ...Object.fromEntries(hops), '/0': ok() });
  const { get } = openFetcher();
  expect(await get(`${shop.origin}/10`)).toMatchObject(page());
  expect(await get(`${shop.origin}/11`)).toMatchObject(unreachable(/more than 10 times/));
});

test('a cookie bounce to the same URL works, and its cookies end with the fetch', async () => {
  const cookies = ['session=1; Path=/', 'market=us', 'foreign=1; Domain=other.test', '=;;'];
  const shop = await serve({ '/': inTurn(redirect('/', { 'set-cookie': cookies }), ok()) });
  const { get } = openFetcher();
  expect(await get(shop.origin, { headers: { Cookie: 'market=de' } })).toMatchObject(page());
  await get(shop.origin);
  expect(shop.requests.map(({ headers }) => headers.cookie)).toEqual([
    'market=de',
    'market=de; session=1',
    undefined,
  ]);
});

test("the caller's headers and the shop's cookies stay within the shop", async () => {
  const hop = (host, headers) => (request, response) =>
    redirect(`http://${host}:${request.socket.localPort}/`, headers)(request, response);
  const server = await serve({
    '/': inTurn(hop('www.shop.test', { 'set-cookie': 'a=1; Domain=shop.test' }), hop('other.test', {}), ok()),
  });
  const guard = createAddressGuard(['127.0.0.1'], async () => [{ address: '127.0.0.1', family: 4 }]);
  await openFetcher({ guard }).get(`http://shop.test:${server.port}/`, { headers: { 'x-key': 'k' } });
  expect(server.requests.map(({ headers }) => [headers['x-key'], headers.cookie])).toEqual([
    ['k', undefined],
    ['k', 'a=1'],
    [undefined, undefined],
  ]);
});

test('Authorization does not follow a redirect out of TLS', () => {
  const headers = { Authorization: 'Bearer k', 'Accept-Language': 'de' };
  expect(callerHeadersFor(new URL('http://shop.test'), new URL('https://shop.test'), headers)).toEqual({
    'accept-language': 'de',
  });
});
