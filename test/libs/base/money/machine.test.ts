import { describe, expect, it } from 'vitest';
import { parseMachineAmount } from '#base/money';

describe('parseMachineAmount', () => {
  it.each([
    [1349, {}, '1349.00'],
    [19.989999999999998, {}, '19.99'],
    ['19.989999999999998', {}, '19.99'],
    [0, {}, '0.00'],
    [1.349, { locale: 'de' }, '1.349'],
    ['1349.000', { locale: 'de' }, '1349.00'],
    [' 19.9 ', {}, '19.90'],
    ['19.990', { locale: 'de', currency: 'EUR' }, '19.99'],
    ['1.349', {}, '1.349'],
    ['1.349', { locale: 'de' }, '1349.00'],
    ['19.990', { currency: 'CLP' }, '19990'],
    ['980.000', { currency: 'JPY' }, '980'],
    ['4.250', { currency: 'KWD' }, '4.250'],
    ['48,900', { currency: 'TND' }, '48.900'],
    ['1,349', {}, '1349.00'],
    ['19,9', {}, '19.90'],
    ['1.349,00', {}, '1349.00'],
    ['1\u00a0349,00', {}, '1349.00'],
    ['$1,349', {}, '1349.00'],
    ['1349.00 EUR', {}, '1349.00'],
    ['1.0E7', {}, '10000000.00'],
    ['299 TL', {}, '299.00'],
    ['\u200e19.90', {}, '19.90'],
  ])('reads %j with %j as %s', (value, hints, expected) => {
    expect(parseMachineAmount(value, hints)).toBe(expected);
  });

  it.each([
    [null],
    [undefined],
    [true],
    [{}],
    [['5']],
    [Number.NaN],
    [-5],
    ['-5'],
    [''],
    ['.'],
    ['free'],
    ['10-20'],
    ['$10 - $20'],
    ['Call 555'],
    ['2026-12-24'],
    ['1e999'],
  ])('refuses %j', (value) => {
    expect(parseMachineAmount(value)).toBeNull();
  });
});
