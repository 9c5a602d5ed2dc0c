import { decimalsOf } from './currency.js';
import type { Money } from './money.js';
import { decimalOf, splitDigits } from './separators.js';
import { currencyOfSigns, isSign } from './written.js';

const MAX_CHARS = 60;
/** One numeral and what stands around it. A dash may stand for the cents: "12,-". */
const ENTERED = /^(\D*?)\s*((?:(?<!\p{L})[.,])?\d(?:[\d.,' ]*\d)?)(?:[.,][-–]*)?\s*(\D*)$/u;

export interface Expected {
  currency?: string | null | undefined;
  /** An amount of the size that is likely, such as the present price. */
  near?: string | null | undefined;
  /** It cannot run to thousands, as a percentage cannot. */
  isSmall?: boolean | undefined;
  mayBeZero?: boolean | undefined;
}

/** A choice: how far a typed price may be from the present one, and still be taken for one of its kind. */
const NEAR_FACTOR = 3;

/** "1.299" is in thousands, unless the currency has thousandths or a known amount is about that small. */
function isFraction(mark: string, whole: string, { currency, near, isSmall }: Expected): boolean {
  const isNear = !!near && Number(near) < NEAR_FACTOR * Number(whole);
  return !!isSmall || isNear || (mark === '.' && decimalsOf(currency ?? null) >= 3);
}

/** An amount as people write it, or what is wrong with it. It guesses where `readTyped` refuses, so show the result. */
export function readEntered(text: string, expected: Expected = {}): Money | { fault: string } {
  const plain = text.normalize('NFKC').replaceAll('’', "'").trim();
  const [, before, numeral = '', after] = (plain.length <= MAX_CHARS && ENTERED.exec(plain)) || [];
  const signs = [before, after].filter((sign): sign is string => !!sign);
  const digits = numeral && signs.every(isSign) ? splitDigits(numeral) : null;
  if (!digits) return { fault: 'must be one number, such as 19.99' };
  if (!expected.mayBeZero && !/[1-9]/.test(numeral)) return { fault: 'must be above zero' };
  const currency = signs.length > 0 ? currencyOfSigns(signs, expected.currency) : null;
  if (signs.length > 0 && !currency)
    return { fault: `must name one currency: write its code in place of ${signs.join(' and ')}` };
  const meant = { ...expected, currency: currency ?? expected.currency };
  const amount = decimalOf(digits, (mark) => isFraction(mark, digits.whole, meant));
  return { amount: amount.replace(/^0+(?=\d)/, ''), currency };
}
