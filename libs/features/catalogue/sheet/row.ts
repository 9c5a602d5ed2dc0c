import { currenciesOf, currencyOfSigns } from '#money';
import { type DecimalMark, decimalMarkOf, readAmount } from '../../../base/tables/amounts.js';
import { type Cell, CellError, EMPTY, isFilled, isPlaceholder, quoted } from '../../../base/tables/cell.js';
import { readUrls } from './addresses.js';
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
export function createRowReader(table: Table, columns: Column[], market: Market) {
  const byField = new Map(columns.map((column) => [column.field, column]));
  const urlColumns = columns.filter(({ field }) => field === 'url');
  const headerSigns = new Map(columns.map(({ field, header }) => [field, signOfHeader(header)]));
  const { ourCurrencyOf, uncheckedSign } = createOurCurrency(market.currency);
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
    /** `stated` is from the amount's own currency column, which goes before the row's. */
    const moneyOf = (field: Field, stated: string | undefined, settle: typeof ourCurrencyOf) =>
      get(field, (cell) => {
        const { amount, signs: inCell } = readAmount(cell, stated ?? market.currency, () => markOf(field));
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
    const ours = (field: 'price' | 'cost' | 'map') =>
      moneyOf(field, get(`${field}Currency`, currencyCode), ourCurrencyOf);
    const target = (field: Field, stated: string | undefined) =>
      moneyOf(field, stated, (signs) => targetCurrencyOf(signs, market.currency));

    const alertCurrency = get('alertCurrency', currencyCode);
    const below = target('below', alertCurrency);
    const dropAmount = target('dropAmount', alertCurrency ?? below?.currency);
    const currency = alertCurrency ?? below?.currency ?? dropAmount?.currency;
    const [price, cost, map] = [ours('price'), ours('cost'), ours('map')];
    const alert = filled({
      below: below?.amount,
      dropAmount: dropAmount?.amount,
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
        price: price?.amount,
        gtin: get('gtin', gtin),
        model: get('model', words(200)),
        brand: get('brand', words(200)),
        category: get('category', words(200)),
        cost: cost?.amount,
        map: map?.amount,
        priceCurrency: price?.currency,
        costCurrency: cost?.currency,
        mapCurrency: map?.currency,
      }),
    };
  }
  return { readRow, uncheckedSign };
}

export type Row = ReturnType<ReturnType<typeof createRowReader>['readRow']>;
