import { CsvError, parse } from 'csv-parse/sync';
import { decodeBuffer } from 'encoding-sniffer';
import { chardet } from 'jschardet';
import { type Cell, EMPTY, type Grid, linkOfFormula, tidy } from './cell.js';
import { unguard } from './formula-guard.js';
import { HEAD_ROWS, MAX_ROWS, overLimit, SheetError } from './limits.js';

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

function split(text: string, delimiter: string, options: { to: number; skip_records_with_error?: boolean }) {
  try {
    return parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      ...options,
    }).map((record) => record.map(cellOf));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'opens a quote (") that is never closed' : 'is not CSV';
    throw new SheetError(`Row ${Number(error.records) + 1} ${cause}.`);
  }
}

/** The text split at each usual delimiter. The header shows which is meant. */
export function gridsOfText(bytes: Buffer, given: Encoding | undefined): Grid[] {
  const ended = Buffer.concat([bytes, ENDING]);
  const encoding =
    given ?? chardet.detect(ended, { includeEncodings: DETECTED, maxBytes: ended.length + 1 }).encoding;
  // The detector writes "utf-16-le" where the decoder knows "utf-16le".
  const defaultEncoding = encoding?.replace('utf-16-', 'utf-16') ?? 'utf-8';
  const decoded = decodeBuffer(bytes, { maxBytes: BOM_BYTES, defaultEncoding });
  const text = decoded.replace(SEP_LINE, '');
  const note = encoding === 'Windows-1252' && /\P{ASCII}/u.test(text) ? NOT_UNICODE : undefined;
  if (!/[^\s,;|"]/.test(text)) return [];
  if (text.includes('\0')) throw new SheetError('The file is not text. Save it as CSV or XLSX.');
  if (/^\s*(<[a-z!?]|\{\s*"|\[\s*[{"])/i.test(text))
    throw new SheetError('The file is HTML, XML or JSON. Save it as CSV or XLSX.');
  if (/^--.*\r\nContent-Disposition: form-data/i.test(text))
    throw new SheetError('Send the file itself as the body, not a form: with curl, use --data-binary.');

  return DELIMITERS.map((delimiter) => ({
    name: null,
    note,
    head: split(text.slice(0, HEAD_CHARS), delimiter, { to: HEAD_ROWS, skip_records_with_error: true }),
    rows() {
      const rows = split(text, delimiter, { to: MAX_ROWS + HEAD_ROWS + 1 });
      if (rows.length > MAX_ROWS + HEAD_ROWS) throw overLimit(MAX_ROWS, 'rows');
      return rows;
    },
  }));
}
