import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareIdentities } from '../../../../libs/features/watches/alerts/identity.js';
import { track, UNTRACKED } from '../../../../libs/features/watches/alerts/track.js';

/** Tracks readings written as "amount [currency]"; the currency is USD unless given, and "?" is unknown. */
function follow(alert, readings, start = UNTRACKED) {
  let tracking = start;
  return readings.map((reading) => {
    const [price, code = 'USD'] = reading.split(' ');
    const result = track(
      tracking,
      {
        price,
        currency: code === '?' ? null : code,
        sku: null,
        gtin: null,
        availability: null,
        observedAt: new Date(0),
      },
      alert ?? {},
      new Date(0),
    );
    tracking = result.tracking;
    return result;
  });
}

/** In a row, "!" marks each reading that must fire. */
function expectDrops(_name, alert, row) {
  const readings = row.replaceAll('!', '').split(', ');
  const marked = follow(alert, readings).map(({ drop }, index) => readings[index] + (drop ? '!' : ''));
  expect(marked.join(', ')).toBe(row);
}

describe('price.dropped', () => {
  it.each([
    ['no alert: every fall', null, '100, 99.99!, 99.99, 120, 110!'],
    ['no alert: another spelling is no fall', null, '100.00, 100, 100.000'],
    ['no alert: a fall too small for a float', null, '9007199254740993, 9007199254740992!'],
    ['no condition: every fall', { currency: 'USD' }, '100, 99!'],
    ['below: under, not at', { below: '19.99' }, '25, 22, 19.99, 19.98!'],
    ['below: the first reading', { below: '19.99' }, '15!, 15'],
    ['below: only falls', { below: '19.99' }, '25, 15!, 18, 17!, 25, 19!'],
    ['below: numbers, not text', { below: '100' }, '1000, 99!'],
    ['percent: exactly that far', { dropPercent: 10 }, '100, 90.01, 90!'],
    ['percent: exact where floats are not', { dropPercent: 10 }, '1.00, 0.90!'],
    ['percent: a fraction', { dropPercent: 0.1 }, '1000, 999.01, 999!'],
    ['percent: a slow slide adds up', { dropPercent: 10 }, '100, 97, 94, 91, 88!'],
    ["percent: counts again from the event's price", { dropPercent: 10 }, '100, 90!, 85, 81.01, 81!'],
    ['percent: from a later peak', { dropPercent: 10 }, '100, 120, 110, 108!'],
    ['percent: an old peak is forgotten', { dropPercent: 10 }, '200, 100!, 105, 96, 94.5!'],
    ['amount: exact where floats are not', { dropAmount: '0.2' }, '0.3, 0.1!'],
    ['amount: a slow slide adds up', { dropAmount: '5' }, '100, 98, 95.01, 95!, 91, 90!'],
    ['any one condition', { below: '50', dropPercent: 20 }, '100, 90, 80!, 52!, 49!'],
  ])('%s', expectDrops);

  it.each([
    ['are never compared', null, '100, 92 EUR, 80!'],
    ['each keep a previous price', null, '100, 92 EUR, 100, 91 EUR!'],
    ['each keep a highest price', { dropPercent: 10 }, '100, 200 EUR, 95, 185 EUR, 90!, 180 EUR!'],
    ['an unknown one stands apart', null, '100, 50 ?, 40 ?!, 100'],
    ['below is in the first', { below: '50' }, '100, 40 EUR, 30 EUR, 45!'],
    ['below is in the first known', { below: '50' }, '100 ?, 60 EUR, 40, 45 EUR!'],
    ["below is in the alert's", { below: '50', currency: 'EUR' }, '40, 30, 45 EUR!'],
    ['below holds while none is known', { below: '50' }, '100 ?, 40 ?!'],
    ['dropAmount is in the first', { dropAmount: '5' }, '100, 9000 JPY, 8000 JPY, 95!'],
  ])('currencies: %s', expectDrops);

  it.each([
    [null, ['125.00', '99.00'], ['lower'], '125.00', '125.00'],
    [{ below: '100' }, ['125.00', '99.00'], ['below'], '125.00', '100.00'],
    [{ below: '100' }, ['99.00'], ['below'], null, '100.00'],
    [{ below: '1000' }, ['980 JPY'], ['below'], null, '1000'],
    [{ dropPercent: 10 }, ['100.00', '95.00', '90.00'], ['dropPercent'], '95.00', '100.00'],
    [{ below: '10', dropAmount: '5' }, ['100.00', '97.00', '94.00'], ['dropAmount'], '97.00', '100.00'],
    [
      { below: '60', dropPercent: 10, dropAmount: '5' },
      ['100.00', '50.00'],
      ['below', 'dropPercent', 'dropAmount'],
      '100.00',
      '60.00',
    ],
  ])('explains %j over %j', (alert, readings, reasons, previousPrice, referencePrice) => {
    expect(follow(alert, readings).at(-1).drop).toEqual({ reasons, previousPrice, referencePrice });
  });

  it('does not fire for a price that stayed or rose when the alert is loosened', () => {
    const { tracking } = follow({ dropPercent: 50 }, ['100', '70']).at(-1);
    const results = follow({ dropPercent: 10, below: '90' }, ['70', '75', '74'], tracking);
    expect(results.map(({ drop }) => drop?.referencePrice)).toEqual([undefined, undefined, '90.00']);
  });

  it('agrees with the rules worked out from the whole history in whole numbers', () => {
    const amount = fc.integer({ min: 1, max: 40 });
    const rules = fc.record({ below: amount, dropPercent: amount, dropAmount: amount }, { requiredKeys: [] });
    const series = fc.array(fc.tuple(amount, fc.constantFrom('USD', 'USD', 'EUR')), {
      maxLength: 30,
      size: 'max',
    });
    const property = fc.property(rules, series, (rule, prices) => {
      const alert = { ...rule, below: rule.below?.toString(), dropAmount: rule.dropAmount?.toString() };
      const results = follow(
        alert,
        prices.map((price) => price.join(' ')),
      );
      const past = [];
      for (const [index, [price, currency]] of prices.entries()) {
        const same = past.filter((reading) => reading.currency === currency);
        const sinceEvent = same.slice(
          Math.max(
            0,
            same.findLastIndex(({ fired }) => fired),
          ),
        );
        const high = Math.max(0, ...sinceEvent.map((reading) => reading.price));
        const fell = price < same.at(-1)?.price;
        const inAlertCurrency = currency === prices[0][1];
        const reasons = [
          Object.keys(rule).length === 0 && fell && 'lower',
          inAlertCurrency && price < rule.below && (fell || same.length === 0) && 'below',
          (high - price) * 100 >= high * rule.dropPercent && 'dropPercent',
          inAlertCurrency && high - price >= rule.dropAmount && 'dropAmount',
        ].filter(Boolean);
        expect(results[index].drop?.reasons ?? []).toEqual(reasons);
        past.push({ price, currency, fired: reasons.length > 0 });
      }
    });
    fc.assert(property, { seed: 2027, numRuns: 500 });
  });
});

describe('a change of product', () => {
  it.each([
    [{ sku: 'AB-1' }, { sku: 'ab-1' }, 'same'],
    [{ sku: 'AB-1' }, { sku: 'AB-2' }, 'different'],
    [{ gtin: '036000291452' }, { gtin: '0036000291452' }, 'same'],
    [{ gtin: '036000291452' }, { gtin: '4006381333931' }, 'different'],
    [{ sku: 'A', gtin: '036000291452' }, { sku: 'A', gtin: '4006381333931' }, 'different'],
    [{ sku: 'A', gtin: '036000291452' }, { sku: 'B', gtin: '036000291452' }, 'same'],
    [{ sku: 'A' }, { gtin: '036000291452' }, 'unknown'],
    [{}, {}, 'unknown'],
  ])('takes %j and %j for %s', (a, b, expected) => {
    const unknown = { sku: null, gtin: null };
    expect(compareIdentities({ ...unknown, ...a }, { ...unknown, ...b })).toBe(expected);
  });
});
