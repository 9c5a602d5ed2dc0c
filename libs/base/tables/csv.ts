import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import { pipeline } from 'node:stream/promises';
import { parse as parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { type Cell, EMPTY, type Grid, linkOfFormula, type Rows, tidy } from './cell.js';
import { textOf } from './decode.js';
import { unguard } from './formula-guard.js';
import { HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, overLimit, SheetError } from './limits.js';
import { createSpool, itemsIn, type Spool } from './spool.js';
import { gridOfXml } from './xml.js';

// Where they fit equally, the first wins: a file of one column keeps the commas in its URLs.
const DELIMITERS = ['\t', ';', ',', '|'];
/** No other code page is guessed: in a sheet's few words, a detector takes French for Czech or Russian. */
const DETECTED = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'];
const NOT_UNICODE =
  'The file was read as Windows-1252. If letters look wrong, save it as "CSV UTF-8", or name its encoding.';
/** Without it, the detector takes an accent in the last byte for UTF-8 cut short. Two bytes keep UTF-16 whole. */
const ENDING = Buffer.from('\r\n');
const BOM_BYTES = 3;
const HEAD_CHARS = 500_000;
/** A description may hold a picture. */
const MAX_ROW_CHARS = 8_000_000;
/** Excel obeys this first line, and shows no row for it. */
const SEP_LINE = /^"?sep=."?\r?\n/i;
/** How exports keep Excel from taking "007" for a number. */
const TEXT_FORMULA = /^="([^"]*)"$/;

/** What Excel calls CSV, in each part of the world. */
export const ENCODINGS = [
  'utf-8',
  'windows-1250',
  'windows-1251',
  'windows-1252',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'windows-1258',
  'windows-874',
  'shift_jis',
  'gbk',
  'big5',
  'euc-kr',
  'macintosh',
] as const;

export type Encoding = (typeof ENCODINGS)[number];

function cellOf(written: string): Cell {
  const text = tidy(written);
  if (text === '') return EMPTY;
  if (!text.startsWith('=')) return { text: unguard(text) };
  return { text: TEXT_FORMULA.exec(text)?.[1] ?? text, link: linkOfFormula(text) };
}

const dialectOf = (delimiter: string) => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
});

/** Whether a record's lines would each be a whole row but for a quote. Few commas could match by chance. */
function hidesRows(record: string[], delimiter: string): boolean {
  if ((delimiter !== '\t' && record.length < 4) || !record.some((cell) => cell.includes('\n'))) return false;
  const lines = record.join(delimiter).split(/[\r\n]+/);
  return lines.every((line) => line.split(delimiter).length === record.length);
}

async function readRows(pieces: Iterable<string>, delimiter: string) {
  const spool = createSpool<[number, ...string[]]>();
  let [number, rowChars] = [0, 0];
  let [lastWidth, leastWidth] = [Infinity, Infinity];
  const records = parser(dialectOf(delimiter));
  const fault = (cause: string) => new SheetError(`Row ${records.info.records + 1} ${cause}.`);
  const unclosed = 'opens a quote (") that is never closed';
  function* checked() {
    for (const piece of pieces) {
      if (piece.includes('\0')) throw notText();
      if (number > MAX_ROWS + HEAD_ROWS) throw overLimit(MAX_ROWS, 'rows');
      rowChars += piece.length;
      if (rowChars > MAX_ROW_CHARS) throw fault(`${unclosed}, or is far too long`);
      yield piece;
    }
  }
  function onRecord(record: string[]) {
    [number, rowChars] = [number + 1, 0];
    const width = record.findLastIndex(Boolean) + 1;
    if (width === 0) return;
    if (record.length === lastWidth && hidesRows(record, delimiter))
      records.destroy(new SheetError(`Row ${number} opens a quote (") that only a later row closes.`));
    [leastWidth, lastWidth] = [Math.min(leastWidth, lastWidth), record.length];
    spool.push([number, ...record.slice(0, Math.min(width, 2 * MAX_COLUMNS))]);
  }
  await pipeline(checked, records.on('data', onRecord)).catch((error) => {
    if (error instanceof SheetError) throw error;
    throw fault(error.code === 'CSV_QUOTE_NOT_CLOSED' ? unclosed : 'is not CSV');
  });
  const kept = spool.close();
  return { rows: rowsIn(kept), endsShort: kept.count > 1 && lastWidth < leastWidth };
}

/** Apart from the reading, so that the rows do not keep the file's bytes in memory. */
const rowsIn = (records: Spool<[number, ...string[]]>): Rows =>
  function* () {
    for (const [number, ...record] of itemsIn(records)) yield { number, cells: record.map(cellOf) };
  };

/** Its tables take 5 MB, and only the thread that reads files needs them. */
const detector = (): typeof import('jschardet').chardet =>
  createRequire(import.meta.url)('jschardet').chardet;

const notText = () => new SheetError('The file is not text. Save it as CSV or XLSX.');

/** The text split at each usual delimiter. The header shows which is meant. */
export function gridsOfText(bytes: Buffer, given: Encoding | undefined): Grid[] {
  const ended = (bytes.at(-1) ?? 0) < 0x80 ? bytes : Buffer.concat([bytes, ENDING]);
  const encoding =
    given ?? detector().detect(ended, { includeEncodings: DETECTED, maxBytes: ended.length + 1 }).encoding;
  // The detector writes "utf-16-le" where the decoder knows "utf-16le".
  const defaultEncoding = encoding?.replace('utf-16-', 'utf-16') ?? 'utf-8';
  function* pieces() {
    let isFirst = true;
    for (const piece of textOf(bytes, { maxBytes: BOM_BYTES, defaultEncoding })) {
      yield isFirst ? piece.replace(SEP_LINE, '') : piece;
      isFirst = false;
    }
  }
  let start = '';
  for (const piece of pieces()) {
    start += piece;
    if (start.length > HEAD_CHARS) break;
  }
  const note = encoding === 'Windows-1252' && !isAscii(bytes) ? NOT_UNICODE : undefined;
  if (start.length <= HEAD_CHARS && !/[^\s,;|"]/.test(start)) return [];
  if (start.includes('\0')) throw notText();
  if (/^\s*<[a-z!?]/i.test(start)) return [gridOfXml(bytes, defaultEncoding)];
  if (/^\s*(\{\s*"|\[\s*[{"])/.test(start)) throw new SheetError('The file is JSON. Save it as CSV or XLSX.');
  if (/^--.*\r\nContent-Disposition: form-data/i.test(start))
    throw new SheetError('Send the file itself as the body, not a form: with curl, use --data-binary.');

  return DELIMITERS.map((delimiter) => ({
    format: 'text',
    name: null,
    note,
    head: parse(start, { ...dialectOf(delimiter), to: HEAD_ROWS, skip_records_with_error: true }).map(
      (record) => record.map(cellOf),
    ),
    read: () => readRows(pieces(), delimiter),
  }));
}
