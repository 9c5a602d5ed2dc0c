import { expect, test } from 'vitest';
import { duePagesByShop } from '../../../../libs/features/watches/checks/due-pages.js';

test("a shop's pages go by rank, then by lateness, and a page takes the best of its watches", () => {
  const due = (id, pageKey, shop, rank, dueAtMs) => ({ id, pageKey, shop, rank, dueAt: new Date(dueAtMs) });
  const shops = duePagesByShop([
    due('late', 'a', 'x', 2, 5),
    due('later', 'b', 'x', 2, 1),
    due('ordinary', 'c', 'x', 2, 7),
    due('elsewhere', 'd', 'y', 2, 0),
    due('check-now', 'c', 'x', 0, 9),
    due('priority', 'e', 'x', 1, 8),
  ]);
  const lineOf = (shop) => shops.get(shop).map(({ watchIds }) => watchIds);
  expect(lineOf('x')).toEqual([['ordinary', 'check-now'], ['priority'], ['later'], ['late']]);
  expect(lineOf('y')).toEqual([['elsewhere']]);
});
