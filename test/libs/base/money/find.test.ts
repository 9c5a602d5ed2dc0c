import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findMoney, normalizeAmount, parseMachineAmount, parseMoney } from '#base/money';

const spans = (text, locale) => findMoney(text, { locale }).map(({ start, end }) => text.slice(start, end));

describe('findMoney', () => {
  it('gives each amount its place and its clue as written', () => {
    expect(findMoney('İyi: ١٢ ر.س or $9.50 CAD')).toEqual([
      { amount: '12.00', currency: 'SAR', start: 5, end: 11, clue: 'ر.س' },
      { amount: '9.50', currency: 'CAD', start: 15, end: 24, clue: 'CAD' },
    ]);
  });

  it.each([
    ['Pack of 2 $19.99', ['$19.99']],
    ['10 € 20 €', ['10 €', '20 €']],
    ['€ 10 € 20', ['€ 10', '€ 20']],
    ['10,99 €12,99 €', ['10,99 €', '12,99 €']],
    ['2 $10 $20', ['$10', '$20']],
    ['$19.99$24.99', ['$19.99', '$24.99']],
    ['$10.00 USD $12.00 USD', ['$10.00 USD', '$12.00 USD']],
    ['Size 42 EUR 59,99', ['EUR 59,99']],
    ['19,99 € 20 Stück', ['19,99 €']],
    ['19,99 €2 Stück', ['19,99 €']],
    ['PS5 499 €', ['499 €']],
    ['2\n199 €', ['199 €']],
    ['12€99 15€99', ['12€99', '15€99']],
    ['Now 19 ,99 € only', ['19 ,99 €']],
    ['Sizes 10, 12 € each', ['12 €']],
    ['Sale priceRs. 499.00', ['Rs. 499.00']],
    ['19,99 złDodaj', ['19,99 zł']],
    ['UP TO $20', ['$20']],
    ['TRY 19,99 €', ['19,99 €']],
    ['TRY 1,250.00', ['TRY 1,250.00']],
    ['R 1,299.00', ['R 1,299.00']],
    ['税込1,980円20個', ['1,980円']],
    ['49.- statt 59.-', ['49.-', '59.-']],
    ['Euro 49,90', ['Euro 49,90']],
  ])('finds in %j: %j', (text, expected) => {
    expect(spans(text)).toEqual(expected);
  });

  it.each([
    ['R299', 'en-ZA'],
    ['299 TL', 'tr'],
    ['990 Ft', 'hu'],
    ['336 р.', 'ru'],
    ['Q150', 'es-GT'],
    ['45 KM', 'bs'],
    ['99p', 'en-GB'],
    ['TOP 10', 'to-TO'],
    ['450 din', 'sr'],
  ])('takes %s for money in %s only', (text, locale) => {
    expect(spans(text, locale)).toEqual([text]);
    expect(spans(text, 'en-US')).toEqual([]);
  });

  it.each([
    ['TOP 10 gifts, ALL 3 sizes, TRY 2 today, 1.25 CUP', 'en-US'],
    ['4K TV, 0.75 L, size S 36, 12 AWG, 2.50 KGS', 'en'],
    ['AMD 7800X, PHP 8, PEN 2, a 6 Ft cable', 'en-US'],
    ['Euro 2024, 5 europeans, 3 kronos', 'en-IE'],
    ['USB 3.0 S/M', 'es-PE'],
    ['205/55 R16', 'en-ZA'],
    ['5 L', 'ro-MD'],
    ['3000 K', 'my-MM'],
    ['4,75 din 5', 'ro'],
    ['DIN 933', 'sr'],
    ['Mo-Fr 10.00-18.00', 'de-CH'],
    ['10.-12. Mai, 10.- 12. Mai', 'de'],
    ['1.- Introducción', 'es'],
    ['1080p', 'en-GB'],
    ['2 원피스', 'ko'],
    ['3元素', 'zh'],
    ['EUR 20%', 'de'],
    ['1.2.3 €', 'de'],
  ])('finds nothing in %j (%s)', (text, locale) => {
    expect(spans(text, locale)).toEqual([]);
  });

  it('lets a space group thousands behind a sign, unless a count follows where commas group', () => {
    expect(spans('$25 100 sold', 'en-US')).toEqual(['$25']);
    expect(spans('$25 100 con IVA', 'es-CL')).toEqual(['$25 100']);
  });
});

describe('any text', () => {
  const pieces = [
    ..."0159.,' -:/$€¥%kMRp万千億만원٫٬٣²⁹İ\n\u200f\ud83d",
    '000',
    '99',
    'kr',
    'USD',
    'mil',
    '𝟗',
    ',-',
  ];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' }),
    fc.string({ unit: 'binary' }),
  );
  const hints = fc.record(
    {
      locale: fc.oneof(fc.constantFrom('en-US', 'de', 'ar-KW', 'ja', 'vi'), fc.string()),
      currency: fc.oneof(fc.constantFrom('KWD', 'JPY', 'EUR'), fc.string()),
    },
    { requiredKeys: [] },
  );

  it('gives canonical amounts in ordered spans, and never throws', () => {
    const property = fc.property(text, hints, (written, given) => {
      const found = findMoney(written, given);
      for (const [index, { start, end, clue }] of found.entries()) {
        expect(start).toBeGreaterThanOrEqual(found[index - 1]?.end ?? 0);
        expect(written.slice(start, end)).toContain(clue);
      }
      for (const { amount, currency } of [...found, parseMoney(written, given)].filter(Boolean)) {
        expect(amount).toBe(normalizeAmount(amount, currency));
      }
      expect(parseMachineAmount(written, given) ?? '0').toMatch(/^\d+(\.\d+)?$/);
    });
    fc.assert(property, { seed: 4217, numRuns: 3000 });
  });
});
