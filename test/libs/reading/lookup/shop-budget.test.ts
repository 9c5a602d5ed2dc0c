import { expect, test } from 'vitest';
import { createShopBudget } from '../../../../libs/reading/lookup/shop-budget.js';

test('shops take turns, however many each has waiting', async () => {
  const budget = createShopBudget(1);
  const order = [];
  await Promise.all(
    [...'aaaabbc'].map(async (shop) => {
      const release = await budget.take(shop, 1);
      order.push(shop);
      release();
    }),
  );
  expect(order.join('')).toBe('abcabaa');
});

test('a shop at its share waits, and leaves the rest to others', () => {
  const budget = createShopBudget(80, 40);
  budget.hold('a', 30);
  expect(budget.tryTake('a', 20)).toBeNull();
  budget.take('a', 20);
  expect(budget.tryTake('b', 40)).not.toBeNull();
  expect(budget.tryTake('c', 20)).toBeNull();
});

test('small amounts do not pass a large one, and one above the total goes alone', async () => {
  const budget = createShopBudget(10);
  const release = budget.hold('a', 1);
  const waiting = budget.take('b', 50);
  expect(budget.tryTake('c', 1)).toBeNull();
  release();
  (await waiting)();
  expect(budget.tryTake('c', 10)).not.toBeNull();
});
