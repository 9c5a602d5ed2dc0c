import Big from 'big.js';
import { unzipSync } from 'fflate';
import type { CellValue, Sheet, Cell as WorkbookCell } from 'hucre';
import { readXlsx } from 'hucre/xlsx';
import { type Cell, EMPTY, type Grid, linkOfFormula, tidy } from './cell.js';
import { HEAD_ROWS, MAX_ROWS, MAX_UNPACKED_BYTES, overLimit, SheetError } from './limits.js';

/** A spreadsheet keeps 15 digits; the rest, as in 19.989999999999998, is noise from its arithmetic. */
const KEPT_DIGITS = 15;
const FORMAT_SIGN = /\[\$([^\]-]+)|(\p{Sc})(?!-)/u;

function checkArchive(bytes: Buffer): void {
  const sizes = new Map<string, number>();
  // The reader stops at the size that an entry declares, so the sum is a bound.
  unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  if (![...sizes.keys()].some((name) => /workbook\d*\.xml$/i.test(name)))
    throw new SheetError(
      'The file is a ZIP archive, or an ODS, Numbers or Word file. Save it as XLSX or CSV.',
    );
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) > MAX_UNPACKED_BYTES)
    throw overLimit(MAX_UNPACKED_BYTES / 2 ** 20, 'MiB when unpacked');
}

function linkOf({ hyperlink, formula }: WorkbookCell): string | undefined {
  // Excel keeps a URL's fragment apart.
  if (hyperlink?.target) return hyperlink.target + (hyperlink.location ? `#${hyperlink.location}` : '');
  return formula ? linkOfFormula(formula) : undefined;
}

function cellOf(value: CellValue, details: WorkbookCell | undefined): Cell {
  const link = details && linkOf(details);
  if (value instanceof Date) return { text: value.toJSON()?.slice(0, 10) ?? '#DATE', link };
  if (typeof value !== 'number')
    return value === null && !link ? EMPTY : { text: tidy(`${value ?? ''}`), link };

  const format = details?.style?.numFmt ?? '';
  const digits = Big(value).prec(KEPT_DIGITS);
  if (format.endsWith('%')) return { text: `${digits.times(100).toFixed()}%`, link };
  const [, bracketed, bare] = FORMAT_SIGN.exec(format) ?? [];
  // A format such as 00000 is how a code keeps its leading zeros.
  const text = digits.toFixed().padStart(/^0+$/.test(format) ? format.length : 0, '0');
  return { text, link, number: value, sign: bracketed ?? bare };
}

function rowsOf({ rows, cells, merges = [] }: Sheet, count: number): Cell[][] {
  const grid = rows
    .slice(0, count)
    .map((values, row) => values.map((value, column) => cellOf(value, cells?.get(`${row},${column}`))));
  // A SKU that is merged down over its competitors' rows holds for each of them.
  for (const { startRow, endRow, startCol } of merges)
    for (const row of grid.slice(startRow + 1, endRow + 1))
      row[startCol] = grid[startRow]?.[startCol] ?? EMPTY;
  return grid;
}

/** A workbook's visible sheets. */
export async function gridsOfWorkbook(bytes: Buffer): Promise<Grid[]> {
  try {
    checkArchive(bytes);
    const { sheets } = await readXlsx(bytes, {
      sheets: ({ hidden, veryHidden }) => !hidden && !veryHidden,
      readStyles: true,
    });
    return sheets.map((sheet) => ({
      name: sheet.name,
      head: rowsOf(sheet, HEAD_ROWS),
      rows() {
        // Formatting alone can make a sheet reach far below its data.
        const count = sheet.rows.findLastIndex((row) => row.some((value) => value !== null)) + 1;
        if (count > MAX_ROWS + HEAD_ROWS) throw overLimit(MAX_ROWS, 'rows');
        return rowsOf(sheet, Math.min(sheet.rows.length, MAX_ROWS + HEAD_ROWS));
      },
    }));
  } catch (error) {
    if (error instanceof SheetError) throw error;
    throw new SheetError(`The workbook cannot be read (${(error as Error).message}). Save it again.`);
  }
}
