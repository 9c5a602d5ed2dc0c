import { normalizeAmount } from './amount.js';
import { currenciesOf } from './clue.js';
import { type Context, contextOf } from './context.js';
import { decimalsOf } from './currency.js';
import { findMoney } from './find.js';
import { plainSpelling } from './lexicon.js';
import type { MoneyHints } from './money.js';
import { parseMoney } from './parse.js';
import { decimalOf, isDecimalMark, splitDigits } from './separators.js';

/** A double holds 15 decimal digits; the rest, as in 19.989999999999998, is noise from the shop's arithmetic. */
const DOUBLE_DIGITS = 15;
/** A price with its label fits easily; anything longer is prose. */
const MAX_VALUE_LENGTH = 100;
/** Java writes ten million as "1.0E7". */
const SCIENTIFIC = /^\d(\.\d+)?e\+?\d{1,2}$/i;
const NOISY_FLOAT = /^\d+\.\d{11,}$/;
/** Written with dots between thousands and worth so little that nothing costs "12.990" as a decimal. */
const DOT_GROUPED = new Set(['ARS', 'CLP', 'COP', 'CRC', 'HUF', 'IDR', 'IQD', 'ISK', 'PYG', 'RSD', 'VND']);

/** In structured data a dot is a decimal point, unless "1.349" can only be the shop's own way to write 1349. */
function isDecimalPoint(fraction: string, { currency, homeCurrency, groupMark }: Context): boolean {
  if (DOT_GROUPED.has(currency ?? homeCurrency ?? '')) return false;
  return decimalsOf(currency) >= 3 || groupMark !== '.' || fraction.endsWith('0');
}

function readNumber(value: number): string | null {
  return Number.isFinite(value) && value >= 0 ? value.toPrecision(DOUBLE_DIGITS) : null;
}

function readText(text: string, hints: MoneyHints | undefined, context: Context): string | null {
  const plain = plainSpelling(text);
  if (SCIENTIFIC.test(plain)) return plain;
  if (NOISY_FLOAT.test(plain)) return readNumber(Number(plain));
  const digits = /\d/.test(plain) ? splitDigits(plain.replace(/(?<=\d)[.,]$/, '')) : null;
  if (digits) {
    const currencies = context.currency ? [context.currency] : [];
    return decimalOf(digits, (mark) =>
      mark === '.'
        ? isDecimalPoint(digits.fraction, context)
        : decimalsOf(context.currency) >= 3 && isDecimalMark(mark, currencies, context),
    );
  }
  // A range, or a number in prose, is not the field's one amount.
  const [money] = findMoney(plain, hints);
  const rest = money
    ? plain.slice(0, money.start) + plain.slice(money.end)
    : plain.replace(/\d[\d.,' ]*/, '');
  const isOneAmount = money ? !/\d/.test(rest) : currenciesOf(rest).length > 0;
  return isOneAmount ? (parseMoney(plain, hints)?.amount ?? null) : null;
}

/** Reads a price field of structured data. The result is normalised for the hinted currency. */
export function parseMachineAmount(value: unknown, hints?: MoneyHints): string | null {
  const context = contextOf(hints);
  const isText = typeof value === 'string' && value.length <= MAX_VALUE_LENGTH;
  const amount = isText
    ? readText(value, hints, context)
    : typeof value === 'number'
      ? readNumber(value)
      : null;
  return amount && normalizeAmount(amount, context.currency);
}
