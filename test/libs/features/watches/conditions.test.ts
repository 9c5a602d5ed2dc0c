import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editWatch } from '#features/watches';
import { afterReadings, at, eventsOf, failed, listOf, MINUTE, priced, watchOf } from './examples.js';

const RUN = { seed: 2027, numRuns: 100 };
const DAY = 1440;
const list = listOf();
const dropsOf = (watch) => eventsOf(watch).filter(({ type }) => type === 'price.dropped');

/** The watch after the rechecks that it asks for until `time`, while its page stays as it is. */
function releasedBy(watch, time) {
  const { recheckAt, latest } = watch;
  if (!recheckAt || recheckAt >= time) return watch;
  return releasedBy(afterReadings([{ ...latest, status: 'ok', observedAt: recheckAt }], watch), time);
}

function follow(alert, readings) {
  const step = (watch, reading) => afterReadings([reading], releasedBy(watch, reading.observedAt - 2000));
  return releasedBy(readings.reduce(step, watchOf({ alert })), at(9999 * DAY));
}

/** Readings a step apart, written as "price [out|?]". */
const readingsOf = (row, stepMinutes) =>
  row.split(', ').map((text, index) => {
    const [price, stock] = text.split(' ');
    const availability = stock === '?' ? null : stock ? 'OutOfStock' : 'InStock';
    return priced(index * stepMinutes, price, { availability });
  });
const falls = (watch) => dropsOf(watch).map(({ data }) => `${data.previousPrice}→${data.price}`);

/** Readings at random gaps. */
const series = (maxGapMinutes, maxLength, maxPrice = 30) =>
  fc
    .array(
      fc.tuple(
        fc.integer({ min: 1, max: maxGapMinutes }),
        fc.integer({ min: 1, max: maxPrice }),
        fc.boolean(),
      ),
      { minLength: 1, maxLength, size: 'max' },
    )
    .map((steps) => {
      let minutes = 0;
      return steps.map(([gap, price, inStock]) => {
        minutes += gap;
        return priced(minutes, String(price), { availability: inStock ? 'InStock' : 'OutOfStock' });
      });
    });

describe('lowestInDays', () => {
  /** From the whole history: a price holds until the next reading. */
  const trueLows = (readings, days) =>
    readings.filter(({ price, observedAt }, index) => {
      const start = observedAt - days * DAY * MINUTE;
      const held = readings.slice(0, index).filter((_, past) => readings[past + 1].observedAt > start);
      return index > 0 && held.every((past) => Number(price) < Number(past.price));
    });
  const timesOf = (readings) => readings.map(({ observedAt }) => observedAt.toISOString().slice(0, 16));
  const firedAt = (watch) => dropsOf(watch).map(({ data }) => data.observedAt.slice(0, 16));

  it.each([
    ['80, 100, 90', []],
    ['80, 100, 80', []],
    ['80, 100, 79', ['100→79']],
    ['80, 100, 100, 100, 90', ['100→90']],
    ['80, 80, 80, 100, 100, 90', []],
  ])('over three days, with a reading a day: %s', (row, expected) => {
    expect(falls(follow({ lowestInDays: 3 }, readingsOf(row, DAY)))).toEqual(expected);
  });

  it('is measured from the low that it beats', () => {
    const [{ data }] = dropsOf(follow({ lowestInDays: 3 }, readingsOf('80.00, 100.00, 79.00', DAY)));
    expect(data).toMatchObject({ reasons: ['lowestInDays'], referencePrice: '80.00' });
  });

  it('agrees with the whole history', () => {
    const property = fc.property(
      series(3 * DAY, 60, 60),
      fc.integer({ min: 1, max: 20 }),
      (readings, days) => {
        expect(firedAt(follow({ lowestInDays: days }, readings))).toEqual(timesOf(trueLows(readings, days)));
      },
    );
    fc.assert(property, RUN);
  });

  it('misses no low after a long climb, and claims no false one', () => {
    const climb = Array.from({ length: 300 }, (_, day) => priced(day * DAY, String(100 + day)));
    const climbed = afterReadings(climb);
    const property = fc.property(fc.integer({ min: 1, max: 365 }), fc.nat(400), (days, price) => {
      const last = priced(300 * DAY, String(price + 1));
      const watch = afterReadings([last], editWatch(climbed, { alert: { lowestInDays: days } }, list));
      expect(dropsOf(watch)).toHaveLength(price + 1 < 100 + Math.max(0, 300 - days) ? 1 : 0);
    });
    fc.assert(property, RUN);
  });
});

describe('inStockOnly', () => {
  it.each([
    [{}, '100, 80 out, 80 out', []],
    [{}, '100, 80 out, 80, 80', ['100→80']],
    [{}, '100, 80 out, 100', []],
    [{}, '100, 999 out, 100', []],
    [{}, '100, 80 ?', ['100→80']],
    [{}, '100 out, 80 out, 80', ['100→80']],
    [{}, '100 out, 100', []],
    [{ below: '90' }, '80 out, 80, 80 out, 80', ['null→80']],
    [{ dropPercent: 10 }, '100, 50 out, 95, 90', ['95→90']],
    [{ lowestInDays: 9 }, '100, 50 out, 100, 90', ['100→90']],
  ])('with %j: %s', (alert, row, expected) => {
    expect(falls(follow({ ...alert, inStockOnly: true }, readingsOf(row, 1)))).toEqual(expected);
  });

  it('announces what it would if no sold-out price had been read', () => {
    const alerts = fc.constantFrom({}, { below: '15' }, { dropPercent: 20 }, { dropAmount: '4' });
    const property = fc.property(alerts, series(60, 40), (alert, later) => {
      const readings = [priced(0, '20'), ...later];
      const inStock = readings.filter(({ availability }) => availability === 'InStock');
      expect(falls(follow({ ...alert, inStockOnly: true }, readings))).toEqual(falls(follow(alert, inStock)));
    });
    fc.assert(property, RUN);
  });
});

describe('cooldown', () => {
  const alert = { cooldown: '1h' };
  const holding = () => afterReadings(readingsOf('100, 90, 80', 1), watchOf({ alert }));

  it.each([
    ['100, 90, 100, 90, 100, 95', ['100→90']],
    ['100, 90, 85, 80, 80', ['100→90', '90→80']],
    ['100, 90, 70, 100, 80', ['100→90', '90→80']],
    ['100, 90, 60, 120', ['100→90']],
    ['100, 90, 100, 100, 100, 100, 100, 100, 95', ['100→90', '100→95']],
  ])('of an hour, with a reading every ten minutes: %s', (row, expected) => {
    expect(falls(follow(alert, readingsOf(row, 10)))).toEqual(expected);
  });

  it('judges a held drop by a check at its end, though the watch fails first and is paused', () => {
    const paused = editWatch(holding(), { paused: true }, list, at(3));
    expect(paused.dueAt).toEqual(new Date(+at(61) + 1000));
    const failing = afterReadings([failed(62, 'unreachable')], paused);
    expect(failing.dueAt).toEqual(new Date(+at(63) + 1000));
    const released = afterReadings([priced(64, '80'), priced(999, '80')], failing);
    expect(dropsOf(released).slice(1)).toMatchObject([
      { data: { price: '80', previousPrice: '90', currentPrice: '80', delayed: true, sequence: 2 } },
    ]);
    expect(released.dueAt).toBeNull();
  });

  it('forgets a held drop when the page turns to another product', () => {
    const readings = [priced(3, '80', { sku: 'A' }), priced(4, '5', { sku: 'B', title: 'Bun' })];
    const watch = releasedBy(afterReadings(readings, holding()), at(DAY));
    expect(eventsOf(watch).slice(1)).toMatchObject([
      { type: 'watch.product_changed', data: { title: 'Bun' } },
    ]);
  });

  it('loses no held low when it is taken off or made longer', () => {
    for (const changed of [{}, { cooldown: '1d' }]) {
      const watch = releasedBy(editWatch(holding(), { alert: changed }, list), at(2 * DAY));
      expect(falls(watch)).toEqual(['100→90', '90→80']);
    }
  });

  it('spaces events, tells only the price of the moment, and leaves no lasting low untold', () => {
    const property = fc.property(series(45, 50), (readings) => {
      const drops = dropsOf(follow(alert, readings));
      const priceAt = (time) => readings.findLast(({ observedAt }) => observedAt <= time).price;
      for (const [index, { timestamp, data }] of drops.entries()) {
        expect(timestamp - (drops[index - 1]?.timestamp ?? 0)).toBeGreaterThanOrEqual(60 * MINUTE);
        expect(data.price).toBe(priceAt(timestamp));
      }
      const [before, last] = readings.slice(-2).map(({ price }) => Number(price));
      if (last < before) expect(Number(drops.at(-1).data.price)).toBeLessThanOrEqual(last);
    });
    fc.assert(property, RUN);
  });
});
