import { currenciesOf, currencyOfSigns } from '#base/money';
import { given } from '#base/shapes';
import {
  type Cell,
  CellError,
  type DecimalMark,
  decimalMarkOf,
  EMPTY,
  isFilled,
  isPlaceholder,
  quoted,
  readAmount,
} from '#base/tables';
import { AMOUNTS, DESCRIBED, isAmountField, type ProductFields, productSettings } from '#features/products';
import { watchSettings } from '#features/watches';
import { readUrls } from './addresses.js';
import type { Column } from './columns.js';
import { type SheetField, signOfHeader } from './headers.js';
import type { Table } from './table.js';
import {
  code,
  cooldown,
  currencyCode,
  days,
  numberFor,
  packSize,
  percent,
  readerOf,
  unit,
  yesOrNo,
} from './values.js';

export class RowError extends Error {}

export interface AmountHints {
  /** The watchlist's. */
  currency: string | null;
  decimal?: DecimalMark | undefined;
}

/** Fields in which a dash or "n/a" can be meant as it is written. */
const FREE_TEXT: SheetField[] = [
  'label',
  'sku',
  ...DESCRIBED.filter((field) => field !== 'gtin' && !isAmountField(field)),
];
/** Catalogues write 0 where these are not known. */
const ZERO_IS_NONE: SheetField[] = ['cost', 'map'];

function readCell<T>(cells: Cell[], column: Column | undefined, read: (cell: Cell) => T): T | undefined {
  const cell = (column && cells[column.index]) ?? EMPTY;
  if (!column?.field || (FREE_TEXT.includes(column.field) ? !cell.text : isPlaceholder(cell)))
    return undefined;
  try {
    return read(cell);
  } catch (error) {
    throw error instanceof CellError ? new RowError(`${column.header}: ${error.message}`) : error;
  }
}

function refuseOtherThan(currency: string, signs: string[]): void {
  const other = signs.find((sign) => !currenciesOf(sign).includes(currency));
  if (other) throw new CellError(`the amount is in ${other}, but must be in ${currency}.`);
}

/** The currency of a target: any that its signs settle. */
function targetCurrencyOf(signs: string[], listed: string | null): string {
  const currency = currencyOfSigns(signs, listed);
  if (currency) return currency;
  throw new CellError(`${signs.join(' and ')} does not name one currency. Write its code, such as USD.`);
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

/** `readRow` leaves out what is empty, and throws a RowError. `uncheckedSign` is one that met no currency. */
export function createRowReader(table: Table, columns: Column[], hints: AmountHints) {
  const byField = new Map(columns.map((column) => [column.field, column]));
  const urlColumns = columns.filter(({ field }) => field === 'url');
  const headerSigns = new Map(columns.map(({ field, header }) => [field, signOfHeader(header)]));
  const { ourCurrencyOf, uncheckedSign } = createOurCurrency(hints.currency);
  const marks = new Map<SheetField, DecimalMark | null>();
  function markOf(field: SheetField) {
    const index = byField.get(field)?.index ?? -1;
    if (!marks.has(field))
      marks.set(field, hints.decimal ?? decimalMarkOf(table.rows.map(({ cells }) => cells[index] ?? EMPTY)));
    return marks.get(field) ?? null;
  }

  function readRow(cells: Cell[]) {
    // In text, an unquoted delimiter shifts all that follows it into the wrong column.
    if (table.sheet === null && table.header.length > 0 && cells.slice(table.header.length).some(isFilled))
      throw new RowError(
        'The row has more cells than the header. Put quotes around a value that holds the delimiter.',
      );

    const get = <T>(field: SheetField, read: (cell: Cell) => T) => readCell(cells, byField.get(field), read);
    const rowSign = get('currency', ({ text }) => text);
    /** `stated` is from the amount's own currency column, which goes before the row's. */
    const moneyOf = (field: SheetField, stated: string | undefined, settle: typeof ourCurrencyOf) =>
      get(field, (cell) => {
        const { amount, signs: inCell } = readAmount(cell, stated ?? hints.currency, () => markOf(field));
        const signs = [...inCell, headerSigns.get(field), !stated && rowSign].filter(
          (sign): sign is string => !!sign,
        );
        const unknown = signs.find((sign) => currenciesOf(sign).length === 0);
        if (unknown) throw new CellError(`${quoted(unknown)} is not a currency.`);
        if (stated) refuseOtherThan(stated, signs);
        const currency = stated ?? (signs.length > 0 ? settle(signs) : null) ?? undefined;
        if (/[1-9]/.test(amount)) return { amount, currency };
        if (ZERO_IS_NONE.includes(field)) return undefined;
        throw new CellError(`${quoted(cell.text)} is not an amount above zero.`);
      });
    const ours = (field: (typeof AMOUNTS)[number]) =>
      moneyOf(field, get(`${field}Currency`, currencyCode), ourCurrencyOf);
    const target = (field: SheetField, stated: string | undefined) =>
      moneyOf(field, stated, (signs) => targetCurrencyOf(signs, hints.currency));

    const alertCurrency = get('alertCurrency', currencyCode);
    const below = target('below', alertCurrency);
    const dropAmount = target('dropAmount', alertCurrency ?? below?.currency);
    const currency = alertCurrency ?? below?.currency ?? dropAmount?.currency;
    const amounts = new Map(AMOUNTS.map((field) => [field, ours(field)]));
    const described = (field: (typeof DESCRIBED)[number]) =>
      isAmountField(field)
        ? amounts.get(field)?.amount
        : get(field, readerOf(field, productSettings.fields[field]));
    const size = get('ourPackSize', packSize);
    const alert = given({
      below: below?.amount,
      dropAmount: dropAmount?.amount,
      dropPercent: get('dropPercent', percent),
      lowestInDays: get('lowestInDays', days),
      inStockOnly: get('inStockOnly', yesOrNo),
      cooldown: get('cooldown', cooldown),
      currency,
    });
    return {
      pages: urlColumns.flatMap((column) => readCell(cells, column, readUrls) ?? []),
      ownPages: get('ownUrl', readUrls) ?? [],
      settings: given({
        label: get('label', readerOf('label', watchSettings.fields.label)),
        paused: get('paused', yesOrNo),
        priority: get('priority', yesOrNo),
        quantity: get('competitorPack', numberFor(watchSettings.fields.quantity)),
        excluded: get('excluded', yesOrNo),
        inheritAlert: get('inheritAlert', yesOrNo),
        alert: get('anyDrop', yesOrNo) || Object.keys(alert).length > 0 ? alert : undefined,
      }),
      sku: get('sku', code),
      product: given(
        Object.fromEntries([
          ...DESCRIBED.map((field) => [field, described(field)]),
          ...AMOUNTS.map((field) => [`${field}Currency`, amounts.get(field)?.currency]),
          ['size', size?.size],
          ['unit', get('ourPackUnit', unit) ?? size?.unit],
          ['vatPercent', get('vatPercent', numberFor(productSettings.fields.vatPercent))],
        ]) as Partial<ProductFields>,
      ),
    };
  }
  return { readRow, uncheckedSign };
}

export type Row = ReturnType<ReturnType<typeof createRowReader>['readRow']>;
