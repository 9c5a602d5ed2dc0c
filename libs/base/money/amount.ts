import Big from 'big.js';
import { decimalsOf } from './currency.js';

/** The one spelling of a value: padded to the currency's decimals, never rounded. Throws on a non-decimal. */
export function normalizeAmount(amount: string, currency: string | null): string {
  const [whole = '0', fraction = ''] = new Big(amount).toFixed().split('.');
  const padded = fraction.padEnd(decimalsOf(currency), '0');
  return padded ? `${whole}.${padded}` : whole;
}

export function compareAmounts(a: string, b: string): -1 | 0 | 1 {
  return new Big(a).cmp(b);
}

// A constructor of its own, since the precision of a division is a constructor's setting.
const Rounding = Big();

/** The exact quotient, rounded half up unless `mode` says otherwise. */
export function roundedQuotient(
  dividend: Big,
  divisor: Big,
  decimals: number,
  mode: Big.RoundingMode = Big.roundHalfUp,
): string {
  Rounding.DP = decimals;
  Rounding.RM = mode;
  return new Rounding(dividend).div(divisor).toFixed(decimals);
}
