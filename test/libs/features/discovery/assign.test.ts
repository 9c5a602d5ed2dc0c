import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assigned } from '../../../../libs/features/discovery/assign.js';
import { matchOf } from '../../../../libs/features/discovery/match/match.js';

function proposalsOf(ours, theirs) {
  return ours.flatMap((colour) =>
    theirs.map((shown) => {
      const [name, title] = [`Acme T200 toaster, ${colour}`, `Acme T200 toaster ${shown}`];
      const match = matchOf(
        { name, brand: 'Acme', model: 'T200', gtin: null },
        { title, gtin: null, sku: null },
      );
      return {
        ...match,
        title,
        productId: colour,
        product: { sku: colour, name },
        shop: 'a.example',
        url: `https://a.example/${shown}`,
      };
    }),
  );
}
const pairsOf = (chosen) =>
  chosen.map(({ productId, url }) => `${productId}: ${url.split('/').at(-1)}`).sort();

test.each([
  [['black', 'red'], ['red'], ['red: red']],
  [
    ['black', 'red'],
    ['red', 'black', 'white'],
    ['black: black', 'red: red'],
  ],
  [['black'], ['red'], []],
  [['cream', 'sage'], ['sage'], ['sage: sage']],
  [['black', 'red'], ['compact'], ['black: compact']],
])('ours %j and theirs %j give %j, in whatever order they come', (ours, theirs, pairs) => {
  const all = proposalsOf(ours, theirs);
  const orders = fc.shuffledSubarray(all, { minLength: all.length });
  fc.assert(
    fc.property(orders, (order) => void expect(pairsOf(assigned(order, []))).toEqual(pairs)),
    { seed: 1, numRuns: 20 },
  );
});

test("a page that is another product's leaves room for the next best", () => {
  const watched = [{ productId: 'other', shop: 'a.example', url: 'https://a.example/red' }];
  expect(pairsOf(assigned(proposalsOf(['red'], ['red', 'compact']), watched))).toEqual(['red: compact']);
});
