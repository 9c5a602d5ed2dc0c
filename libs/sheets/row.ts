import { currenciesOf } from '#money';
import { readUrls } from './addresses.js';
import { type DecimalMark, decimalMarkOf, readAmount } from './amounts.js';
import { type Cell, CellError, EMPTY, isFilled, isPlaceholder, quoted } from './cell.js';
import type { Column } from './columns.js';
import { type Field, signOfHeader } from './headers.js';
import type { Table } from './table.js';
import { code, cooldown, currencyCode, days, flag, gtin, percent, words } from './values.js';

export class RowError extends Error {}

export interface Market {
  /** The watchlist's. */
  currency: string | null;
  decimal?: DecimalMark | undefined;
}

/** Fields in which a dash or "n/a" can be meant as it is written. */
const FREE_TEXT: Field[] = ['label', 'name', 'model', 'brand', 'category', 'sku'];
/** Catalogues write 0 where these are not known. */
const ZERO_IS_NONE: Field[] = ['cost', 'map'];

function filled<T extends object>(fields: T) {
  const given: { [Key in keyof T]?: Exclude<T[Key], undefined> } = {};
  for (const key in fields)
    if (fields[key] !== undefined) given[key] = fields[key] as Exclude<T[typeof key], undefined>;
  return given;
}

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

/** Checks signs against a currency. Where none is known, a file must keep to the first that it uses. */
function createSignCheck() {
  let first: string | undefined;
  const checkSign = (sign: string, currency: string | null) => {
    const possible = currenciesOf(sign);
    if (possible.length === 0) throw new CellError(`${quoted(sign)} is not a currency.`);
    if (currency) {
      if (!possible.includes(currency))
        throw new CellError(`the amount is in ${sign}, but must be in ${currency}.`);
      return;
    }
    first ??= sign;
    if (!currenciesOf(first).some((one) => possible.includes(one)))
      throw new CellError(
        `the amount is in ${sign}, but earlier ones are in ${first}. A watchlist has one currency.`,
      );
  };
  return { checkSign, uncheckedSign: () => first };
}

/** `readRow` leaves out what is empty, and throws a RowError. `uncheckedSign` is one that met no currency. */
export function createRowReader(table: Table, columns: Column[], market: Market) {
  const byField = new Map(columns.map((column) => [column.field, column]));
  const urlColumns = columns.filter(({ field }) => field === 'url');
  const headerSigns = new Map(columns.map(({ field, header }) => [field, signOfHeader(header)]));
  const { checkSign, uncheckedSign } = createSignCheck();
  const marks = new Map<Field, DecimalMark | null>();
  function markOf(field: Field) {
    const index = byField.get(field)?.index ?? -1;
    if (!marks.has(field))
      marks.set(field, market.decimal ?? decimalMarkOf(table.rows.map(({ cells }) => cells[index] ?? EMPTY)));
    return marks.get(field) ?? null;
  }

  function readRow(cells: Cell[]) {
    // In text, an unquoted delimiter shifts all that follows it into the wrong column.
    if (table.sheet === null && table.header.length > 0 && cells.slice(table.header.length).some(isFilled))
      throw new RowError(
        'The row has more cells than the header. Put quotes around a value that holds the delimiter.',
      );

    const get = <T>(field: Field, read: (cell: Cell) => T) => readCell(cells, byField.get(field), read);
    const rowSign = get('currency', ({ text }) => text);
    const amountOf = (field: Field, currency = market.currency) =>
      get(field, (cell) => {
        const { amount, signs } = readAmount(cell, currency, () => markOf(field));
        for (const sign of [...signs, headerSigns.get(field), rowSign]) if (sign) checkSign(sign, currency);
        if (/[1-9]/.test(amount)) return amount;
        if (ZERO_IS_NONE.includes(field)) return undefined;
        throw new CellError(`${quoted(cell.text)} is not an amount above zero.`);
      });

    const currency = get('alertCurrency', currencyCode);
    const alert = filled({
      below: amountOf('below', currency),
      dropAmount: amountOf('dropAmount', currency),
      dropPercent: get('dropPercent', percent),
      lowestInDays: get('lowestInDays', days),
      inStockOnly: get('inStockOnly', flag),
      cooldown: get('cooldown', cooldown),
      currency,
    });
    return {
      pages: urlColumns.flatMap((column) => readCell(cells, column, readUrls) ?? []),
      ownPages: get('ownUrl', readUrls) ?? [],
      settings: filled({
        label: get('label', words(500)),
        paused: get('paused', flag),
        priority: get('priority', flag),
        alert: get('anyDrop', flag) || Object.keys(alert).length > 0 ? alert : undefined,
      }),
      sku: get('sku', code),
      product: filled({
        name: get('name', words(500)),
        price: amountOf('price'),
        gtin: get('gtin', gtin),
        model: get('model', words(200)),
        brand: get('brand', words(200)),
        category: get('category', words(200)),
        cost: amountOf('cost'),
        map: amountOf('map'),
      }),
    };
  }
  return { readRow, uncheckedSign };
}

export type Row = ReturnType<ReturnType<typeof createRowReader>['readRow']>;
