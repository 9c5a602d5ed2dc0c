import { compareAmounts, currenciesOf, currencyOfSigns } from '#base/money';
import { DAY_MS } from '#base/schedule';
import { CellError, quoted, readAmount, readDate } from '#base/tables';
import type { AMOUNTS, ComingPrice } from '#features/products';
import type { Cells, ReadingHints } from './cells.js';
import { signOfHeader } from './headers.js';
import type { Line, Role } from './layouts/layout.js';
import { currencyCode } from './values.js';

function refuseOtherThan(currency: string, signs: string[]): void {
  const other = signs.find((sign) => !currenciesOf(sign).includes(currency));
  if (other) throw new CellError(`the amount is in ${other}, but must be in ${currency}.`);
}

/** Our amounts are in the watchlist's currency. Where it has none, a file must keep to the first that it uses. */
function createOurCurrency(listed: string | null) {
  let first: string | undefined;
  function ourCurrencyOf(signs: string[]): string | null {
    if (listed) refuseOtherThan(listed, signs);
    for (const sign of listed ? [] : signs) {
      first ??= sign;
      if (!currenciesOf(first).some((one) => currenciesOf(sign).includes(one)))
        throw new CellError(
          `the amount is in ${sign}, but earlier ones are in ${first}. A watchlist has one currency.`,
        );
    }
    return listed ? null : currencyOfSigns(signs);
  }
  return { ourCurrencyOf, uncheckedSign: () => first };
}

/** Reads a line's amounts with their currencies. In `zeroIsNone`, 0 counts as empty; elsewhere it is a fault. */
export function createMoney(
  { read, headerOf, markOf, orderOf }: Cells,
  hints: ReadingHints,
  zeroIsNone: Role[],
) {
  const { ourCurrencyOf, uncheckedSign } = createOurCurrency(hints.currency);
  const headerSigns = new Map<Role, string | undefined>();

  function anyCurrencyOf(signs: string[]): string {
    const currency = currencyOfSigns(signs, hints.currency);
    if (currency) return currency;
    throw new CellError(`${signs.join(' and ')} does not name one currency. Write its code, such as USD.`);
  }

  /** `stated` is from the amount's own currency column, which goes before the row's. */
  const moneyOf = (line: Line, role: Role, stated: string | null | undefined, settle: typeof ourCurrencyOf) =>
    read(line, role, (cell) => {
      const { amount, signs: inCell } = readAmount(cell, stated ?? hints.currency, () => markOf(role));
      if (!headerSigns.has(role)) headerSigns.set(role, signOfHeader(headerOf(role)));
      const ofRow = !stated && read(line, 'currency', ({ text }) => text);
      const signs = [...inCell, headerSigns.get(role), ofRow].filter((sign): sign is string => !!sign);
      const unknown = signs.find((sign) => currenciesOf(sign).length === 0);
      if (unknown) throw new CellError(`${quoted(unknown)} is not a currency.`);
      if (stated) refuseOtherThan(stated, signs);
      const currency = stated ?? (signs.length > 0 ? settle(signs) : null) ?? undefined;
      if (/[1-9]/.test(amount)) return { amount, currency };
      if (zeroIsNone.includes(role)) return null;
      throw new CellError(`${quoted(cell.text)} is not an amount above zero.`);
    });

  /** A last day counts whole. */
  function saleTimesOf(line: Line): [number, number] {
    const [start, end] = (['saleStart', 'saleEnd'] as const).map((role) =>
      read(line, role, (cell) => readDate(cell, () => orderOf(role))),
    );
    return [start?.at.getTime() ?? -Infinity, end ? end.at.getTime() + (end.isDay ? DAY_MS : 0) : Infinity];
  }

  /** The amount of now, and for a price those that a sale's dates will bring. */
  function ours(line: Line, role: (typeof AMOUNTS)[number]) {
    const stated = read(line, `${role}Currency`, currencyCode);
    const usual = moneyOf(line, role, stated, ourCurrencyOf);
    const sale = role === 'price' && moneyOf(line, 'salePrice', stated, ourCurrencyOf);
    const regular = usual ? { regular: usual.amount } : {};
    if (!sale || (usual && compareAmounts(sale.amount, usual.amount) >= 0))
      return { written: usual, listed: regular };
    const [times, nowMs] = [saleTimesOf(line), hints.now.getTime()];
    const priceAt = (atMs: number) => (times[0] <= atMs && atMs < times[1] ? sale : usual);
    const coming = times
      .filter((atMs) => atMs > nowMs && atMs < Infinity)
      .sort((a, b) => a - b)
      .map((atMs): ComingPrice => [atMs, priceAt(atMs)?.amount ?? null]);
    const listed = {
      ...regular,
      sale: {
        price: sale.amount,
        fromMs: Math.max(times[0], 0),
        untilMs: Math.min(times[1], Number.MAX_SAFE_INTEGER),
      },
    };
    return { written: priceAt(nowMs), coming, listed };
  }

  return {
    ours,
    /** An amount in any currency that its signs settle. */
    inAny: (line: Line, role: Role, stated?: string | null) => moneyOf(line, role, stated, anyCurrencyOf),
    /** A sign of ours that met no currency of the watchlist. */
    uncheckedSign,
  };
}

export type Money = ReturnType<typeof createMoney>;
