import { expect, test } from 'vitest';
import { plotOf } from '../../../apps/web/chart/plot.js';
import { formatMoney } from '../../../apps/web/format/numbers.js';

const line = (key, ...points) => ({
  key,
  name: key,
  points: points.map(([atMs, price, currency]) => ({
    observedAt: new Date(atMs).toISOString(),
    price,
    currency,
    availability: null,
  })),
});
const plot = (...lines) => plotOf({ lines, events: [], currency: 'EUR', fromMs: 100, toMs: 1000 });

test('a price in another currency is a gap in its line, and a line with no other is left out', () => {
  const { moments, leftOut } = plot(
    line('mixed', [0, '10.00', 'EUR'], [200, '1500', 'JPY'], [300, '9.00', 'EUR']),
    line('foreign', [150, '8.00', 'GBP']),
  );
  expect(moments.map(({ atMs, held }) => [atMs, held.mixed?.price])).toEqual([
    [100, '10.00'],
    [200, undefined],
    [300, '9.00'],
    [1000, '9.00'],
  ]);
  expect(leftOut).toMatchObject([{ key: 'foreign' }]);
});

test('a line ends where its price was last seen, and is left out of a later period', () => {
  const lapsed = (key, untilMs) => ({
    ...line(key, [0, '10.00', 'EUR']),
    until: new Date(untilMs).toISOString(),
  });
  const { moments, ends, lines } = plot(lapsed('gone', 400), lapsed('long gone', 50));
  expect(moments.map(({ atMs, held }) => [atMs, held.gone?.price])).toEqual([
    [100, '10.00'],
    [400, '10.00'],
    [401, undefined],
    [1000, undefined],
  ]);
  expect([lines, ends]).toMatchObject([[{ key: 'gone' }], [{ atMs: 400, price: '10.00' }]]);
});

test("the newest price has a step to be seen, though the browser's clock is behind", () => {
  const { moments } = plot(line('shop', [100, '10.00', 'EUR'], [2000, '9.00', 'EUR']));
  expect(moments.at(-1).atMs).toBeGreaterThan(2020);
});

test.each([
  ['1.239', 'EUR', '€1.239'],
  ['5', 'USD', '$5.00'],
  ['1500', 'JPY', '¥1,500'],
  ['90071992547409.93', null, '90,071,992,547,409.93'],
])('%s %s is shown with every digit', (amount, currency, shown) => {
  expect(formatMoney(amount, currency, 'en-US')).toBe(shown);
});
