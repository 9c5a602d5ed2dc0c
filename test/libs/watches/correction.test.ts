import { expect, test } from 'vitest';
import { NO_PROFILE, recipeOf } from '#profiles';
import { NO_RULES } from '#teach';
import { editWatch, isEdited, withRules } from '#watches';
import { afterReadings, at, eventsOf, listOf, priced } from './examples.js';

const located = () => afterReadings([priced(0, '80.00', { locating: 'found' })]);
const guessed = (minutes, price, formerPrice?) =>
  priced(minutes, price, { locating: 'lost', former: formerPrice && priced(minutes, formerPrice) });
const moved = (watch) => editWatch(watch, { url: 'https://shop.example/tart' }, listOf());

test.each([
  ['at the edit', [guessed(1, '30.00', '30.00')]],
  ['after it', [guessed(1, '80.00', '80.00'), guessed(2, '30.00')]],
])('an edit that leaves the locators lost lets no guess through %s', (_, readings) => {
  const watch = afterReadings(readings, located());
  expect([watch.status, watch.latest.price, eventsOf(watch)]).toEqual(['no-price', '80.00', []]);
});

test('an edit that hands the page to automatic extraction is a correction', () => {
  const watch = afterReadings([guessed(1, '30.00', '80.00')], located());
  expect([watch.latest.price, watch.locating, eventsOf(watch)]).toEqual(['30.00', null, []]);
});

test('a repair is read both ways only where automatic extraction had given the last price', () => {
  const repaired = { ...NO_PROFILE, version: 1 };
  const watches = [located(), afterReadings([guessed(0, '80.00')])];
  expect(watches.map((watch) => isEdited(watch, repaired))).toEqual([false, true]);
});

test("a new URL is read although the shop's locators know only the old page", () => {
  expect(afterReadings([guessed(1, '30.00')], moved(located())).latest.price).toBe('30.00');
});

test("a correction on a new URL does not mark the old page's history", () => {
  const marks = (watch) =>
    afterReadings([priced(1, '30.00', { former: priced(1, '9.00') })], watch).outbox.some(
      (item) => item.misreading,
    );
  expect([marks(located()), marks(moved(located()))]).toEqual([true, false]);
});

test.each([
  ["the watch's rules", { ...NO_RULES, avoid: [{ css: '.list-price' }] }, 0],
  ["the shop's profile", null, 1],
])(
  'a check that set out before a correction of %s was stored still announces a drop',
  (_, rules, version) => {
    const recipe = recipeOf({ ...NO_PROFILE, version }, null, rules);
    const bothWays = (minutes, price) =>
      priced(minutes, price, { recipe, former: priced(minutes, '300.00') });
    const edited = withRules(afterReadings([priced(0, '300.00')]), rules, listOf(), at(0));
    const watch = afterReadings([bothWays(1, '80.00'), bothWays(2, '70.00')], edited);
    expect(eventsOf(watch)).toMatchObject([
      { type: 'price.dropped', data: { price: '70.00', previousPrice: '80.00' } },
    ]);
    expect(watch.outbox.flatMap(({ misreading }) => misreading?.rightPrice ?? [])).toEqual(['80.00']);
  },
);
