import { expect, test } from 'vitest';
import { DAY_MS } from '#base/schedule';
import { afterMove, followersOf, noticing } from '../../../../libs/features/repricing/spiral.js';

const levelsOf = (prices) =>
  prices.map((amount, at) => ({ watchId: `w${at}`, asked: { amount: `${amount}`, currency: 'EUR' } }));

/** Each round has what the competitors ask when we move. The last is what they ask now. */
function followers(way, rounds, daysApart = 1) {
  const at = (round) => new Date(round * daysApart * DAY_MS);
  const chase = rounds
    .slice(0, -1)
    .reduce((last, prices, round) => afterMove(last, way, levelsOf(prices), at(round)), null);
  return followersOf(noticing(chase, levelsOf(rounds.at(-1)), at(rounds.length - 1)));
}

test.each([
  ['one follows three cuts', 'cut', [[90], [88], [86], [84]], 1, { cut: ['w0'] }],
  ['two cuts are no spiral', 'cut', [[90], [88], [86]], 1, {}],
  ['one cut goes unanswered', 'cut', [[90], [88], [88], [86], [84]], 1, {}],
  [
    'two take turns',
    'cut',
    [
      [90, 91],
      [90, 88],
      [86, 88],
      [86, 84],
    ],
    1,
    { cut: ['w1'] },
  ],
  ['one follows us up', 'rise', [[90], [99], [108], [118]], 1, { rise: ['w0'] }],
  ['a cut every fortnight is its own', 'cut', [[90], [88], [86], [84]], 14, {}],
])('%s', (_, way, rounds, daysApart, expected) => {
  expect(followers(way, rounds, daysApart)).toEqual(expected);
});
