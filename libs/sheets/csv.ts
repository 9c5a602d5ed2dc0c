import { CsvError, parse } from 'csv-parse/sync';
import { decodeBuffer } from 'encoding-sniffer';
import { chardet } from 'jschardet';
import { type Cell, EMPTY, type Grid, linkOfFormula, tidy } from './cell.js';
import { unguard } from './formula-guard.js';
import { HEAD_ROWS, MAX_ROWS, overLimit, SheetError } from './limits.js';

// Where they fit equally, the first wins: a file of one column keeps the commas in its URLs.
const DELIMITERS = ['\t', ';', ',', '|'];
/** What spreadsheets write. The more there are to choose from, the more often a short file is misread. */
const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252', 'cp1250', 'cp1251'];
const BOM_BYTES = 3;
const HEAD_CHARS = 500_000;
/** Excel obeys this first line, and shows no row for it. */
const SEP_LINE = /^"?sep=."?\r?\n/i;
/** How exports keep Excel from taking "007" for a number. */
const TEXT_FORMULA = /^="([^"]*)"$/;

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
export function gridsOfText(bytes: Buffer): Grid[] {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const decoded = decodeBuffer(bytes, { maxBytes: BOM_BYTES, defaultEncoding: encoding ?? 'utf-8' });
  const text = decoded.replace(SEP_LINE, '');
  if (!/[^\s,;|"]/.test(text)) return [];
  if (text.includes('\0')) throw new SheetError('The file is not text. Save it as CSV or XLSX.');
  if (/^\s*(<[a-z!?]|\{\s*"|\[\s*[{"])/i.test(text))
    throw new SheetError('The file is HTML, XML or JSON. Save it as CSV or XLSX.');
  if (/^--.*\r\nContent-Disposition: form-data/i.test(text))
    throw new SheetError('Send the file itself as the body, not a form: with curl, use --data-binary.');

  return DELIMITERS.map((delimiter) => ({
    name: null,
    head: split(text.slice(0, HEAD_CHARS), delimiter, { to: HEAD_ROWS, skip_records_with_error: true }),
    rows() {
      const rows = split(text, delimiter, { to: MAX_ROWS + HEAD_ROWS + 1 });
      if (rows.length > MAX_ROWS + HEAD_ROWS) throw overLimit(MAX_ROWS, 'rows');
      return rows;
    },
  }));
}
