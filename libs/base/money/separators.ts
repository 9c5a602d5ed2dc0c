import type { Context } from './context.js';
import { decimalsOf } from './currency.js';

/** A number's digits. With `undecidedMark` it is like "1.349": `fraction` may be a group of thousands. */
export type Digits = { whole: string; fraction: string; isGrouped: boolean; undecidedMark: string | null };

const UNDECIDED = /^([1-9]\d{0,2})([.,])(\d{3})$/;
const UNGROUPED = /^(\d*)(?:[.,٫](\d+))?$/;
/** Groups of three, or the Indian two; then decimals behind a different mark. */
const GROUPED = /^([1-9]\d{0,2}([.,' ٬])(?:(?:\d{3}\2)*|(?:\d{2}\2)+)\d{3})(?:(?!\2)[.,٫](\d+))?$/;
/** Cents behind an apostrophe, as in Spain, or behind the grouping mark used again: "12'95", "1.299.00". */
const LOOSE_CENTS = /^(\d+(?=')|[1-9]\d{0,2}(?:[.,]\d{3})+)[.,'](\d{2})$/;

/** Null if the marks make no number, as in a date or a version. */
export function splitDigits(written: string): Digits | null {
  const digits = (whole = '', fraction = '', undecidedMark: string | null = null): Digits => {
    const bare = whole.replace(/\D/g, '');
    return { whole: bare || '0', fraction, isGrouped: bare !== whole, undecidedMark };
  };
  const undecided = UNDECIDED.exec(written);
  if (undecided) return digits(undecided[1], undecided[3], undecided[2]);
  const grouped = GROUPED.exec(written);
  if (grouped) return digits(grouped[1], grouped[3]);
  const other = UNGROUPED.exec(written) ?? LOOSE_CENTS.exec(written);
  return other && digits(other[1], other[2]);
}

/** Units worth enough that fuel and small parts are priced in thousandths of them. */
const PRICED_IN_THOUSANDTHS = new Set(['USD', 'EUR', 'GBP', 'CHF', 'CAD', 'AUD', 'NZD', 'SGD']);
/** The three-decimal currencies of countries that write a decimal comma. */
const DECIMAL_COMMA_DINARS = new Set(['TND', 'LYD']);

/**
 * Whether the mark in "1.349" or "1,349" is a decimal mark. `currencies` are those that the amount may be in,
 * null if nothing is known of them.
 */
export function isDecimalMark(mark: string, currencies: readonly string[] | null, context: Context): boolean {
  const isLocalMark = mark === context.decimalMark;
  if (!currencies) return isLocalMark;
  const currency = currencies.length === 1 ? (currencies[0] ?? null) : null;
  // The Iraqi dinar has three decimals on paper only.
  if (currency && currency !== 'IQD' && decimalsOf(currency) >= 3) {
    return mark === '.' || isLocalMark || DECIMAL_COMMA_DINARS.has(currency);
  }
  // A template's default `lang="en-US"` is far more common than a price in thousandths of a foreign currency.
  const isAtHome = currency === null || currency === context.homeCurrency;
  return isLocalMark && isAtHome && currencies.some((code) => PRICED_IN_THOUSANDTHS.has(code));
}

export function decimalOf(
  { whole, fraction, undecidedMark }: Digits,
  isDecimal: (mark: string) => boolean,
): string {
  if (undecidedMark && !isDecimal(undecidedMark)) return whole + fraction;
  return fraction ? `${whole}.${fraction}` : whole;
}
