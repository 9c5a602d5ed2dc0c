import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEntered } from '#base/money';

test.each([
  ['2,5', {}, '2.5', null],
  ['1,299.00', {}, '1299.00', null],
  ['1.299,00 €', {}, '1299.00', 'EUR'],
  ['1\u202f299,5', {}, '1299.5', null],
  ['CHF 1’299.–', {}, '1299', 'CHF'],
  ['€12', { currency: 'USD' }, '12', 'EUR'],
  ['$12', { currency: 'CAD' }, '12', 'CAD'],
  ['12,-', {}, '12', null],
  [',5', {}, '0.5', null],
  [' 007 ', {}, '7', null],
  ['１２．５', {}, '12.5', null],
  ['1,29,999', {}, '129999', null],
  ['1.299', { currency: 'EUR', near: '1499.00' }, '1299', null],
  ['1.299', { currency: 'EUR' }, '1299', null],
  ['1,699', { currency: 'EUR', near: '1.799' }, '1.699', null],
  ['1,299', { currency: 'USD', near: '19.99' }, '1299', null],
  ['12,125', { isSmall: true }, '12.125', null],
  ['1.299', { currency: 'KWD' }, '1.299', null],
  ['0.299', { near: '300' }, '0.299', null],
  ['1.2990', { near: '1499' }, '1.2990', null],
])('%j with %j is %s', (text, expected, amount, currency) => {
  expect(readEntered(text, expected)).toEqual({ amount, currency });
});

test.each([
  '',
  'abc',
  '-5',
  '0,00',
  '1 2 3',
  '5 99',
  '1.2.3',
  '12k',
  '10-20',
  '1e5',
  '5%',
  '$5 €',
  '9'.repeat(100),
])('%j is refused', (text) => {
  expect(readEntered(text)).toHaveProperty('fault');
});

test('what a browser shows in its language can be typed back', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'de-CH', 'fr-FR', 'pl-PL', 'en-IN', 'pt-BR', 'sv-SE');
  const property = fc.property(
    fc.integer({ min: 1, max: 1e9 }),
    locales,
    fc.constantFrom('EUR', 'GBP'),
    (cents, locale, currency) => {
      const shown = (cents / 100).toLocaleString(locale, { style: 'currency', currency });
      expect(readEntered(shown, { currency })).toEqual({ amount: (cents / 100).toFixed(2), currency });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
