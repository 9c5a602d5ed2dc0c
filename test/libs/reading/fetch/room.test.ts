import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_PAGE_BYTES } from '#reading/fetch';
import { createShopBudget } from '../../../../libs/reading/lookup/shop-budget.js';
import { ok, openFetcher, page, recordingPace, serve } from './loopback.js';

const large = Buffer.alloc(3_000_000, 'cake');
const LARGE_PAGES = [
  ['a length', ok(large, { 'content-length': large.length }), 2],
  ['chunks', ok(large), 2],
  ['gzip', ok(gzipSync(large), { 'content-encoding': 'gzip' }), 1],
];

function fullRoom(isCrowded = false) {
  const budget = createShopBudget(MAX_PAGE_BYTES);
  const room = { ...budget, isCrowded: () => isCrowded };
  return { room, release: budget.hold('other.example', MAX_PAGE_BYTES) };
}

test.concurrent.for(LARGE_PAGES)(
  'a large page with %s waits for room beyond its deadline, and small ones pass it',
  async ([, listener, requests], { expect, onTestFinished }) => {
    const shop = await serve({ '/large': listener, '/small': ok() }, '127.0.0.1', onTestFinished);
    const { room, release } = fullRoom();
    const { get } = openFetcher({ timeoutMs: 2000, retries: 0 }, onTestFinished);
    const waiting = get(`${shop.origin}/large`, { room });
    await expect.poll(room.waiting).toBe(1);
    expect(await get(`${shop.origin}/small`, { room })).toMatchObject(page());
    await sleep(2000);
    release();
    expect((await waiting).body.equals(large)).toBe(true);
    expect(shop.paths().filter((path) => path === '/large')).toHaveLength(requests);
    await room.take('other.example', MAX_PAGE_BYTES);
  },
);

test.each(LARGE_PAGES)('with room, a large page with %s takes one request', async (_, listener) => {
  const shop = await serve({ '/': listener });
  const { room, release } = fullRoom();
  release();
  expect((await openFetcher().get(shop.origin, { room })).body.equals(large)).toBe(true);
  expect(shop.requests).toHaveLength(1);
});

test('a caller that is put off, by a crowd or at its second turn, keeps no room', async () => {
  const shop = await serve({ '/': ok(large) });
  const { get } = openFetcher();
  const later = () => {
    throw new Error('later');
  };
  const { pace } = recordingPace();
  await expect(
    get(shop.origin, { room: fullRoom(true).room, pace: { ...pace, onCrowded: later } }),
  ).rejects.toThrow('later');

  const { room, release } = fullRoom();
  const turn = async () => (shop.requests.length > 1 ? later() : undefined);
  const waiting = get(shop.origin, { room, pace: { ...pace, turn } });
  await expect.poll(room.waiting).toBe(1);
  release();
  await expect(waiting).rejects.toThrow('later');
  await expect.poll(() => room.tryTake('other.example', MAX_PAGE_BYTES)).not.toBeNull();
});
