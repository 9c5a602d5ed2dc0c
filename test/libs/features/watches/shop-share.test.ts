import { expect, test } from 'vitest';
import { createShopShares } from '../../../../libs/features/watches/checks/shop-share.js';

const quick = async () => undefined;

test('a shop that hangs fills its own share alone, and is served again when a check ends', async () => {
  const withinShare = createShopShares(1);
  let end: () => void;
  const hanging = withinShare(
    'slow',
    () =>
      new Promise((resolve) => {
        end = resolve;
      }),
  );
  expect(await withinShare('slow', quick)).toBe(false);
  expect(await withinShare('other', quick)).toBe(true);
  end();
  expect([await hanging, await withinShare('slow', quick)]).toEqual([true, true]);
});

test('a check that throws gives its place to the next', async () => {
  const withinShare = createShopShares(1);
  const failing = withinShare('shop', () => Promise.reject(new Error('Redis is away')));
  const next = withinShare('shop', quick);
  await expect(failing).rejects.toThrow('Redis is away');
  expect(await next).toBe(true);
});
