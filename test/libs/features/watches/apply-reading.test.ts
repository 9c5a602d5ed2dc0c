import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyReading, editWatch } from '#features/watches';
import {
  afterReadings,
  at,
  eventsOf,
  failed,
  historyOf,
  listOf,
  priced,
  URL,
  watchOf,
  wayOf,
} from './examples.js';

const FAILURES = ['no-price', 'gone', 'blocked', 'disallowed', 'unreachable'];
const typesOf = (watch) => eventsOf(watch).map(({ type }) => type);

describe('a good reading', () => {
  it('becomes the latest, with a history row and no event', () => {
    const watch = afterReadings([priced(1, '125.00')]);
    const seen = { price: '125.00', currency: 'USD', availability: 'InStock', observedAt: at(1) };
    expect(watch).toMatchObject({ status: 'ok', latest: { ...seen, title: 'Lemon cake', tier: 'scratch' } });
    expect(historyOf(watch)).toMatchObject([{ ...seen, watchId: 'cake' }]);
    expect(eventsOf(watch)).toEqual([]);
  });

  it('puts a drop in the outbox as the webhook will carry it', () => {
    const watch = afterReadings(
      [priced(1, '125.00'), priced(2, '99.00')],
      watchOf({ alert: { below: '100' } }),
    );
    expect(eventsOf(watch)).toMatchObject([
      { type: 'price.dropped', timestamp: new Date('2027-01-04T09:02:01Z') },
    ]);
    expect(eventsOf(watch)[0].data).toEqual({
      watchId: 'cake',
      watchlistId: 'list',
      url: URL,
      label: null,
      title: 'Lemon cake',
      price: '99.00',
      previousPrice: '125.00',
      referencePrice: '100.00',
      currency: 'USD',
      availability: 'InStock',
      reasons: ['below'],
      observedAt: '2027-01-04T09:02:00.000Z',
      sequence: 1,
    });
  });

  it.each([
    ['nothing', {}, 1],
    ['the spelling of the price', { price: '100.0' }, 1],
    ['the title and tier', { title: 'Cake', tier: 'social' }, 1],
    ['the price', { price: '100.01' }, 2],
    ['the currency', { currency: 'EUR' }, 2],
    ['the availability', { availability: 'OutOfStock' }, 2],
  ])('that changes %s (%j) leaves %d history rows', (_name, change, rows) => {
    const watch = afterReadings([priced(1, '100.00'), priced(2, '100.00', change)]);
    expect(historyOf(watch)).toHaveLength(rows);
    expect(watch.latest.observedAt).toEqual(at(2));
    expect(eventsOf(watch)).toEqual([]);
  });

  it.each([
    ['null inherits', null, [['below']]],
    ['its own replaces it whole', { dropPercent: 50 }, []],
    ['an empty one means any fall', {}, [['lower']]],
  ])("under a watchlist's alert, %s", (_name, alert, reasons) => {
    const list = listOf({ alert: { below: '95' } });
    const watch = afterReadings([priced(1, '100.00'), priced(2, '90.00')], watchOf({ alert }), list);
    expect(eventsOf(watch).map(({ data }) => data.reasons)).toEqual(reasons);
  });

  it.each([
    ['a repeat', {}, { at: at(2), from: '100.00', since: at(1) }],
    ['a rise', { price: '95.00' }, { at: at(3), from: '90.00', since: at(2) }],
    ['another currency', { currency: 'EUR' }, null],
    ['another product', { sku: 'B' }, null],
  ])('keeps the last change right after %s', (_name, change, lastChange) => {
    const readings = [priced(1, '100.00', { sku: 'A' }), priced(2, '90.00'), priced(3, '90.00', change)];
    expect(afterReadings(readings).lastChange).toEqual(lastChange);
  });
});

describe.each(FAILURES)('a reading that is %s', (status) => {
  const before = afterReadings([priced(1, '100.00')]);

  it.each([[null], ['1.00']])('changes the status alone, though its price be %s', (price) => {
    const after = afterReadings([{ ...failed(2, status), price, currency: 'USD', tier: 'scratch' }], before);
    expect(after).toMatchObject({ status, reason: 'The shop said no.', latest: before.latest });
    expect(after.outbox).toEqual(before.outbox);
  });

  it('hides no drop, and makes none', () => {
    const back = (price) => afterReadings([failed(2, status), priced(3, price)], before);
    expect(back('100.00')).toMatchObject({ status: 'ok', reason: null, outbox: before.outbox });
    expect(eventsOf(back('90.00'))).toMatchObject([{ data: { previousPrice: '100.00' } }]);
  });
});

describe('another product', () => {
  it.each([
    [{ sku: 'A' }, { sku: 'B' }],
    [{ gtin: '036000291452' }, { gtin: '4006381333931' }],
  ])('at the same URL (%j, then %j) is announced, and is no drop', (first, second) => {
    const watch = afterReadings([
      priced(1, '100.00', first),
      priced(2, '10.00', { ...second, title: 'Bun' }),
      priced(3, '9.00', second),
    ]);
    expect(eventsOf(watch)).toMatchObject([
      {
        type: 'watch.product_changed',
        data: { ...second, previous: { ...first, title: 'Lemon cake' }, sequence: 1 },
      },
      { type: 'price.dropped', data: { previousPrice: '10.00', sequence: 2 } },
    ]);
  });

  it.each([
    ['A', ['price.dropped']],
    ['B', []],
    [null, []],
  ])('after a change of URL from SKU A to %s, the history stays and the events are %j', (sku, types) => {
    const before = afterReadings([priced(1, '100.00', { sku: 'A' })]);
    const moved = editWatch(before, { url: `${URL}-2` }, listOf(), at(1));
    const after = afterReadings([failed(2, 'gone'), priced(3, '80.00', { sku })], moved);
    expect(typesOf(after)).toEqual(types);
    expect(historyOf(after).map(({ price }) => price)).toEqual(['100.00', '80.00']);
    expect(typesOf(afterReadings([priced(4, '70.00', { sku })], after))).toEqual([...types, 'price.dropped']);
  });
});

describe('any series of readings', () => {
  const RUN = { seed: 2027, numRuns: 60 };
  const good = fc.record({
    price: fc.constantFrom('7.00', '8.00', '9.00', '10.00'),
    currency: fc.constantFrom('USD', 'USD', 'EUR', null),
    sku: fc.constantFrom('A', 'A', null, 'B'),
  });
  const series = fc
    .array(fc.oneof(good, good, fc.constantFrom(...FAILURES)), { minLength: 1, maxLength: 50, size: 'max' })
    .map((items) =>
      items.map((item, index) => (item.price ? priced(index, item.price, item) : failed(index, item))),
    );

  it('gains nothing from a job that runs twice, or late', () => {
    const property = fc.property(series, fc.nat(), (readings, pick) => {
      const watch = afterReadings(readings);
      const index = pick % readings.length;
      const late = (reading) => applyReading(watch, listOf(), { ...reading, way: wayOf(watch) }, at(999));
      expect(late(readings[index])).toBeNull();
      expect(late(priced(index - 0.5, '0.01'))).toBeNull();
    });
    fc.assert(property, RUN);
  });

  it('numbers its events from one, and gives events and rows distinct ids that sort in order', () => {
    const property = fc.property(series, (readings) => {
      const watch = afterReadings(readings);
      const events = eventsOf(watch);
      expect(events.map(({ data }) => data.sequence)).toEqual(events.map((_, index) => index + 1));
      for (const items of [events, historyOf(watch), watch.outbox]) {
        const ids = items.map(({ id }) => id);
        expect([...new Set(ids)].sort()).toEqual(ids);
      }
    });
    fc.assert(property, RUN);
  });

  it('has the same events and history without its failures', () => {
    const property = fc.property(series, (readings) => {
      const successes = readings.filter(({ status }) => status === 'ok');
      const told = (watch) => [historyOf(watch), eventsOf(watch).map(({ type, data }) => [type, data])];
      expect(told(afterReadings(readings))).toEqual(told(afterReadings(successes)));
    });
    fc.assert(property, RUN);
  });

  it('has the same events when the outbox is cleared midway', () => {
    const property = fc.property(series, fc.nat(), (readings, pick) => {
      const cut = pick % readings.length;
      const early = afterReadings(readings.slice(0, cut));
      const late = afterReadings(readings.slice(cut), { ...early, outbox: [] });
      expect([...early.outbox, ...late.outbox]).toEqual(afterReadings(readings).outbox);
    });
    fc.assert(property, RUN);
  });
});
