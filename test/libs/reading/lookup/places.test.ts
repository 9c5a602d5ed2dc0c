import { expect, test } from 'vitest';
import { ShopBusy } from '#reading/fetch';
import { createBrowserPlaces } from '../../../../libs/reading/lookup/scripted/places.js';

test("renderings that hang hold a quarter of a worker's checks at most, and one shop cannot take all their places", async () => {
  const places = createBrowserPlaces(128);
  const [started, refused] = [[], []];
  let release: () => void;
  const hung = new Promise<void>((resolve) => {
    release = resolve;
  });
  const shops = [...Array(40).fill('a'), ...Array(40).fill('b'), ...'cdefghijklmnopqrstuvwxyz'];
  const all = shops.map((shop) =>
    places.within(shop, () => started.push(shop) && hung).catch((error) => refused.push(error)),
  );
  await new Promise(setImmediate);
  expect(started).toEqual(['a', 'a', 'b', 'b']);
  expect(shops.length - refused.length).toBeLessThanOrEqual(32);
  expect(refused.every((error) => error instanceof ShopBusy && error.underWay)).toBe(true);
  expect(() => places.refuseIfCrowded('a')).toThrow(ShopBusy);

  release();
  await Promise.all(all);
  expect(started).toHaveLength(shops.length - refused.length);
});
