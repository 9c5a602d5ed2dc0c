import { currenciesOf, settleCurrency } from './clue.js';
import type { Money } from './money.js';
import { parseMoney } from './parse.js';

const MAX_CHARS = 60;
/** A comma before three digits could group thousands. */
const TYPED = /^(\D*?)\s*(?<![.,-])(\d{1,18}(?:\.\d{1,18}|,\d{1,2})?)\s*(\D*)$/;
/** Beside a sign, as in "1.299 €", so could a point. */
const DOUBTFUL = /^[1-9]\d{0,2}\.\d{3}$/;

/** Whether it names a currency and leaves the amount as it is, unlike "¢" and "k". */
export const isSign = (text: string) =>
  text !== 'k' &&
  currenciesOf(text).length > 0 &&
  Number(parseMoney(`7${text}`, { currency: currenciesOf(text)[0] })?.amount) === 7;

/** The currency that a user means by all of these signs: `likely` if it fits. Null if they do not settle one. */
export function currencyOfSigns(signs: string[], likely?: string | null): string | null {
  const meant = [likely, ...signs.map((sign) => settleCurrency(sign))];
  return meant.find((code) => code && signs.every((sign) => currenciesOf(sign).includes(code))) ?? null;
}

/** An amount as a user types it, such as "80.00" or "80,00 €", or else what is wrong with it. */
export function readTyped(text: string, likely?: string | null): Money | { fault: string } {
  const [, before, numeral = '', after] = (text.length <= MAX_CHARS && TYPED.exec(text)) || [];
  const signs = [before, after].filter((sign): sign is string => !!sign);
  if (!/[1-9]/.test(numeral) || !signs.every(isSign) || (signs.length === 0 && numeral.includes(',')))
    return { fault: 'must be a decimal string above zero, such as "19.99" or "19.99 EUR"' };
  const amount = numeral.replace(',', '.');
  if (signs.length === 0) return { amount, currency: null };
  if (DOUBTFUL.test(amount))
    return { fault: `could be in thousands: write ${amount.replace('.', '')} or ${amount}0` };
  const currency = currencyOfSigns(signs, likely);
  return currency
    ? { amount, currency }
    : { fault: `must name one currency: write its code in place of ${signs.join(' and ')}` };
}
