import { CURRENCY_CODES } from './currency.js';

export type IntlSpelling = { spelling: string; currency: string };

/** Between them these reach every plural form of every language. */
const PLURAL_SAMPLES = [0, 1, 2, 3, 5, 11, 20, 100, 1.5, 1_000_000];

function spellings(locale: string, options: Intl.NumberFormatOptions, samples: number[]): IntlSpelling[] {
  return CURRENCY_CODES.flatMap((currency) => {
    const format = new Intl.NumberFormat(locale, { ...options, style: 'currency', currency });
    const parts = samples.flatMap((sample) => format.formatToParts(sample));
    const written = new Set(parts.filter(({ type }) => type === 'currency').map(({ value }) => value));
    written.delete(currency);
    return [...written].map((spelling) => ({ spelling, currency }));
  });
}

export function intlSigns(locale: string, currencyDisplay: 'symbol' | 'narrowSymbol'): IntlSpelling[] {
  return spellings(locale, { currencyDisplay }, [1]);
}

export function intlNames(locale: string): IntlSpelling[] {
  const plurals = new Intl.PluralRules(locale);
  const onePerForm = new Map(PLURAL_SAMPLES.map((sample) => [plurals.select(sample), sample]));
  const options = { currencyDisplay: 'name', minimumFractionDigits: 0, maximumFractionDigits: 1 } as const;
  return spellings(locale, options, [...onePerForm.values()]);
}
