import { describe, expect, it } from 'vitest';
import { OPT_IN_EVENT_TYPES } from '#features/events';
import { editWatch } from '#features/watches';
import { afterReadings, eventsOf, failed, listOf, priced, URL, watchOf } from './examples.js';

const ALL = listOf({ events: [...OPT_IN_EVENT_TYPES] });
const STOCK = { in: 'InStock', out: 'OutOfStock', pre: 'PreOrder', '?': null };

/** Readings written as "price-or-status [stock] [sku] [currency]". */
const readingsOf = (row, firstMinute = 1) =>
  row.split(', ').map((text, index) => {
    const [what, stock, sku = null, currency = 'USD'] = text.split(' ');
    const minute = firstMinute + index;
    return /^\d/.test(what)
      ? priced(minute, what, { availability: STOCK[stock ?? 'in'], sku, currency })
      : { ...failed(minute, what), availability: STOCK[stock ?? '?'], sku };
  });
const typesOf = (watch) => eventsOf(watch).map(({ type }) => type);
const EVERYTHING = '10, 12, 9, 9 out, gone, gone, gone, 9 out';

describe('opt-in events', () => {
  it.each([
    ['10, 12, 12', ['price.increased']],
    ['10, gone, 12', ['price.increased']],
    ['10 in A, 12 in A EUR, 10 in A', []],
    ['10 in A, 12 out B', ['watch.product_changed']],
    ['10 out', []],
    ['10 in, 10 out, 10 out, 10 pre', ['stock.changed', 'stock.changed']],
    ['10 ?, 10 in, 10 ?, 10 in', []],
    ['10 in, 10 ?, 10 out', ['stock.changed']],
    ['10 in, no-price out, no-price out, 10 in', ['stock.changed', 'stock.changed']],
    ['10 in, no-price, 10 in', []],
    ['10 in, blocked out, 10 in', []],
    ['10 in A, no-price out B, 10 in A', []],
    ['10, gone, blocked, 10, gone, gone, 10', []],
    ['gone, blocked, unreachable, gone, gone', ['watch.failing']],
    ['gone, gone, gone, 10, 10, gone, gone, gone', ['watch.failing', 'watch.recovered', 'watch.failing']],
  ])('%s sends %j', (row, types) => {
    expect(typesOf(afterReadings(readingsOf(row), watchOf(), ALL))).toEqual(types);
  });

  it('say what changed', () => {
    const watch = afterReadings(readingsOf('10, 12, no-price out, gone, gone, 12'), watchOf(), ALL);
    expect(eventsOf(watch).map(({ data }) => data)).toMatchObject([
      { price: '12', previousPrice: '10', sequence: 1 },
      { price: null, availability: 'OutOfStock', previousAvailability: 'InStock', title: 'Lemon cake' },
      { price: null, status: 'gone', reason: 'The shop said no.', failures: 3 },
      { price: '12', currency: 'USD' },
      { price: '12', availability: 'InStock', previousAvailability: 'OutOfStock', sequence: 5 },
    ]);
  });

  it.each([[[]], ...OPT_IN_EVENT_TYPES.slice(0, 4).map((type) => [[type]])])(
    'a list that asks for %j gets no others',
    (events) => {
      const watch = afterReadings(readingsOf(EVERYTHING), watchOf(), listOf({ events }));
      expect(typesOf(watch).sort()).toEqual(['price.dropped', ...events].sort());
    },
  );

  it('our own page tells only of its health', () => {
    const watch = afterReadings(readingsOf(EVERYTHING), watchOf({ own: true, productId: 'p' }), ALL);
    expect(typesOf(watch)).toEqual(['watch.failing', 'watch.recovered']);
  });

  it('a list that opts in late hears of a failing watch, and of no recovery without it', () => {
    const unheard = afterReadings(readingsOf('gone, gone, gone, gone'));
    expect(typesOf(afterReadings(readingsOf('gone', 9), unheard, ALL))).toEqual(['watch.failing']);
    expect(typesOf(afterReadings(readingsOf('10', 9), unheard, ALL))).toEqual([]);
  });

  it('a failing watch recovers at a corrected URL', () => {
    const failing = afterReadings(readingsOf('10 out, gone, gone, gone'), watchOf(), ALL);
    const moved = editWatch(failing, { url: `${URL}-2` }, ALL);
    expect(typesOf(afterReadings(readingsOf('12 in', 9), moved, ALL))).toEqual([
      'watch.failing',
      'watch.recovered',
    ]);
  });
});
