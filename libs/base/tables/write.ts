import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import Big from 'big.js';
import { stringify } from 'csv-stringify/sync';
import { writeXlsxStream } from 'hucre/xlsx';
import { z } from 'zod';
import { isDoubtful } from './amounts.js';
import { couldRun, guard } from './formula-guard.js';

/** An exact decimal, which a spreadsheet is to see as a number. */
export interface Decimal {
  amount: string;
}

export type Value = string | number | boolean | Date | Decimal | null | undefined;

/** An export's columns, by header. */
export type Columns<Item> = Record<string, (item: Item) => Value>;

export const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  ndjson: 'application/x-ndjson',
};

export type FileFormat = keyof typeof CONTENT_TYPES;
export const formatChoice = z.enum(['csv', 'xlsx', 'ndjson']).default('csv');

type Batches = AsyncIterable<Value[][]>;

const SPREADSHEET_DIGITS = 15;
const WIDE = /url$|^(name|label|leftOut|adjustments|because)$/i;
const TIME = /At$|^asOf$/;

const isAmount = (value: Value): value is Decimal =>
  typeof value === 'object' && value !== null && 'amount' in value;

/** A further zero keeps 1.234 from being read as thousands. */
const spelt = ({ amount }: Decimal) => (isDoubtful(amount) ? `${amount}0` : amount);

function csvCellOf(value: Value): string {
  if (typeof value === 'string') return guard(value.trim());
  if (value instanceof Date) return value.toISOString();
  return isAmount(value) ? spelt(value) : `${value ?? ''}`;
}

/** Text is written as text, which a workbook never evaluates. */
function xlsxCellOf(value: Value) {
  // The format reads _x000D_ as a character's code, and the writer does not escape it.
  if (typeof value === 'string') return value.replace(/_(?=x[0-9a-f]{4})/gi, '_x005F_');
  if (!isAmount(value)) return value ?? null;
  return Big(value.amount).c.length > SPREADSHEET_DIGITS ? value.amount : Number(value.amount);
}

async function* csv(header: string[], batches: Batches) {
  const options = { record_delimiter: '\r\n', quoted_match: /[;\t\r\n|]/ };
  // Without the BOM, Excel does not take the file for UTF-8.
  yield stringify([header], { ...options, bom: true });
  for await (const rows of batches)
    yield stringify(
      rows.map((row) => row.map(csvCellOf)),
      options,
    );
}

async function* ndjson(header: string[], batches: Batches) {
  const lineOf = (row: Value[]) => {
    const values = row.map((value) => (isAmount(value) ? value.amount : (value ?? null)));
    return `${JSON.stringify(Object.fromEntries(header.map((name, column) => [name, values[column]])))}\n`;
  };
  for await (const rows of batches) yield rows.map(lineOf).join('');
}

function xlsx(header: string[], batches: Batches, name: string) {
  async function* rows() {
    for await (const batch of batches) yield* batch.map((row) => row.map(xlsxCellOf));
  }
  const columns = header.map((title) =>
    TIME.test(title)
      ? { header: title, width: 20, numFmt: 'yyyy-mm-dd hh:mm:ss' }
      : { header: title, width: WIDE.test(title) ? 40 : 15 },
  );
  return writeXlsxStream(rows(), { name, columns, freezePane: { rows: 1 } }) as ReadableStream;
}

/** A file that is written as it is read, a batch of items at a time. */
export function writeSheet<Item>(
  columns: Columns<Item>,
  items: AsyncIterable<Item[]>,
  { format, name }: { format: FileFormat; name: string },
): Readable {
  const [header, getters] = [Object.keys(columns), Object.values(columns)];
  async function* batches() {
    for await (const batch of items) yield batch.map((item) => getters.map((get) => get(item)));
  }
  return Readable.from({ csv, xlsx, ndjson }[format](header, batches(), name), { objectMode: false });
}

/** A table for another program to read. A cell is as it was given, unless a spreadsheet could run it. */
export const writeForImport = (rows: string[][], delimiter: ',' | '\t') =>
  stringify(
    rows.map((row) => row.map((cell) => (couldRun(cell) ? guard(cell) : cell))),
    { delimiter },
  );

export const fileNameOf = (title: string, what: string, extension: string) =>
  `${[...(title.match(/[a-z0-9]+/gi) ?? []), what].join('-').toLowerCase()}.${extension}`;

/** An export with its content type, and a file name made of `title` and the sheet's. */
export function fileOf<Item>(
  columns: Columns<Item>,
  items: AsyncIterable<Item[]>,
  { format, title, what }: { format: FileFormat; title: string; what: string },
) {
  // Excel keeps the sheet name "history" for itself.
  const file = writeSheet(columns, items, { format, name: what === 'history' ? 'price history' : what });
  return { file, name: fileNameOf(title, what, format), type: CONTENT_TYPES[format] };
}
