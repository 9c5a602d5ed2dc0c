import { expect, it } from 'vitest';
import {
  compareAmounts,
  currenciesOf,
  currencyOfRegion,
  isCurrencyCode,
  normalizeAmount,
  settleCurrency,
} from '#base/money';

it.each([
  ['5', 'EUR', '5.00'],
  ['05.5000', null, '5.50'],
  ['5.00', 'JPY', '5'],
  ['5.5', 'JPY', '5.5'],
  ['5', 'KWD', '5.000'],
  ['5', 'HUF', '5.00'],
  ['0.00000001', 'USD', '0.00000001'],
])('spells %s %s as %s', (amount, currency, expected) => {
  expect(normalizeAmount(amount, currency)).toBe(expected);
});

it.each([
  ['9.99', '10', -1],
  ['10.0', '10.000', 0],
  ['9007199254740993', '9007199254740992', 1],
])('compares %s with %s', (a, b, expected) => {
  expect(compareAmounts(a, b)).toBe(expected);
});

it.each([
  ['kr.', ['SEK', 'NOK', 'DKK', 'ISK']],
  ['￥', ['JPY', 'CNY']],
  [' ZŁ ', ['PLN']],
  ['usd', ['USD']],
  ['cart', []],
  ['', []],
])('lists the currencies of %j', (clue, expected) => {
  expect(currenciesOf(clue)).toEqual(expected);
});

it.each([
  ['kr', {}, null],
  ['kr', { locale: 'da' }, 'DKK'],
  ['£', {}, 'GBP'],
  ['£', { currency: 'EGP' }, 'EGP'],
  [',–', { locale: 'nb-NO' }, 'NOK'],
  ['/=', { locale: 'sw-KE' }, 'KES'],
  [null, { currency: 'EUR' }, 'EUR'],
  [null, { locale: 'de-DE' }, null],
  ['cart', { currency: 'EUR' }, null],
])('settles %j with %j as %s', (clue, hints, expected) => {
  expect(settleCurrency(clue, hints)).toBe(expected);
});

it.each([
  ['CH', 'CHF'],
  ['uk', 'GBP'],
  ['com', null],
  ['constructor', null],
])('gives region %s the currency %s', (region, expected) => {
  expect(currencyOfRegion(region)).toBe(expected);
});

it('accepts only the codes of currencies that things are priced in', () => {
  expect(['EUR', 'XCG', 'eur', 'XXX', 'XAU', 'ABC'].filter(isCurrencyCode)).toEqual(['EUR', 'XCG']);
});
