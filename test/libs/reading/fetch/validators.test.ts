import { expect, test } from 'vitest';
import { inTurn, ok, openFetcher, redirect, reply, serve } from './loopback.js';

const lastModified = 'Mon, 05 Jan 2015 10:00:00 GMT';
const validators = { etag: 'W/"1"', lastModified };
const headers = { etag: 'W/"1"', 'last-modified': lastModified };

test('validators go back to the shop, and a 304 is not-modified', async () => {
  const shop = await serve({ '/': inTurn(ok('cake', headers), reply(304, { 'content-encoding': 'gzip' })) });
  const { get } = openFetcher();
  expect(await get(shop.origin)).toMatchObject({ validators });
  expect(await get(shop.origin, { validators })).toMatchObject({ kind: 'not-modified' });
  await get(shop.origin, { validators: { etag: null, lastModified } });
  expect(
    shop.requests.map(({ headers }) => [headers['if-none-match'], headers['if-modified-since']]),
  ).toEqual([
    [undefined, undefined],
    ['W/"1"', undefined],
    [undefined, lastModified],
  ]);
});

test('a 304 may state the length of the page that it stands for', async () => {
  const shop = await serve({ '/': reply(304, { 'content-length': 600_000 }) });
  expect(await openFetcher().get(shop.origin, { validators })).toMatchObject({ kind: 'not-modified' });
  expect(shop.requests).toHaveLength(1);
});

test('a 304 that nobody asked for confirms nothing', async () => {
  const shop = await serve({ '/': reply(304) });
  expect(await openFetcher().get(shop.origin)).toMatchObject({ kind: 'page', httpStatus: 304 });
});

test('a date within the second of the answer is no validator', async () => {
  const shop = await serve({ '/': ok('cake', { date: lastModified, 'last-modified': lastModified }) });
  expect(await openFetcher().get(shop.origin)).toMatchObject({ validators: { lastModified: null } });
});

test("validators are neither sent to nor taken from a redirect's target", async () => {
  const shop = await serve({ '/': redirect('/successor'), '/successor': ok('cake', headers) });
  const result = await openFetcher().get(shop.origin, { validators });
  expect(result).toMatchObject({ kind: 'page', validators: { etag: null, lastModified: null } });
  expect(shop.requests[1].headers).not.toHaveProperty('if-none-match');
});
