import {
  type Cell,
  type Grid,
  isFilled,
  MAX_COLUMNS,
  MAX_ROWS,
  overLimit,
  quoted,
  SheetError,
} from '#base/tables';
import { holdsUrl, isOneUrl } from './addresses.js';
import { keyOf, meaningOf, type SheetField } from './headers.js';

/** Headers with the fields that they stand for; null ignores a column. */
export type Mapping = Record<string, SheetField | null>;

export interface Table {
  sheet: string | null;
  /** Empty if the file has none. */
  header: string[];
  /** Those with anything in them, numbered as a spreadsheet shows them. */
  rows: { number: number; cells: Cell[] }[];
}

// A known header outweighs many unknown words, and one that can start an import outweighs other known ones.
const KNOWN_WEIGHT = 10;
const KEY_WEIGHT = 100;

function weightOf({ text }: Cell, mapped: Map<string, SheetField | null>): number {
  const field = mapped.get(keyOf(text)) ?? meaningOf(text)?.field;
  if (field === 'url' || field === 'sku') return KEY_WEIGHT;
  return field ? KNOWN_WEIGHT : Number(/\p{L}/u.test(text));
}

/** The row that is most like a header, under any titles. Its index is -1 if the data starts at once. */
function findHeader({ head }: Grid, mapped: Map<string, SheetField | null>) {
  const firstData = head.find((row) => row.some(holdsUrl));
  const dataStart = firstData ? head.indexOf(firstData) : head.length;
  let best = { index: -1, score: 0 };
  for (const [index, row] of head.entries()) {
    if (row.length > MAX_COLUMNS && row.findLastIndex(isFilled) >= MAX_COLUMNS)
      throw overLimit(MAX_COLUMNS, 'columns');
    if (row.some((cell) => holdsUrl(cell) || cell.text.includes('://'))) continue;
    const score = row.reduce((sum, cell) => sum + weightOf(cell, mapped), 0);
    if (score > best.score && (index < dataStart || score >= KEY_WEIGHT)) best = { index, score };
  }
  const hasData = head.slice(best.index + 1).some((row) => row.some(isFilled));
  // Without a header, the split that gives the most cells is the likeliest.
  const cells = (firstData?.length ?? 0) / (MAX_COLUMNS + 1);
  return { ...best, fit: (best.score + (best.index < 0 ? cells : 0)) * (hasData ? 1 : 0.001) };
}

/** Lines that are one URL each, under a title at most, are not split at their commas. */
function isPlainList({ head }: Grid): boolean {
  const lines = head.filter((row) => row.some(isFilled));
  const hasColumns = ([first, ...rest]: Cell[]) =>
    rest.length > 0 || (first !== undefined && !isOneUrl(first) && /[,;|]/.test(first.text));
  const words = lines[0]?.map(({ text }) => text).join('\t') ?? '';
  const isTitle =
    /^[^;|\t]+, [^;|\t]+$/.test(words) && !words.includes('://') && !words.split(',').some(meaningOf);
  return !lines.slice(Number(isTitle)).some(hasColumns);
}

function candidatesOf(grids: Grid[], sheet: string | undefined): Grid[] {
  const [first] = grids;
  if (first?.name === null) return isPlainList(first) ? [first] : grids;
  const named = grids.filter(
    ({ name }) => sheet === undefined || name?.toLowerCase() === sheet.toLowerCase(),
  );
  if (sheet === undefined || !first || named.length > 0) return named;
  const names = grids.map(({ name }) => quoted(name ?? '')).join(', ');
  throw new SheetError(`There is no sheet ${quoted(sheet)}. The workbook has ${names}.`);
}

/** Finds the table in a file: the sheet or delimiter whose header fits best, and the rows under it. */
export function findTable(grids: Grid[], mapping: Mapping, sheet: string | undefined) {
  const mapped = new Map(Object.entries(mapping).map(([header, field]) => [keyOf(header), field]));
  mapped.delete('');
  const found = candidatesOf(grids, sheet).map((grid) => ({ grid, ...findHeader(grid, mapped) }));
  const [best, ...others] = found.sort((a, b) => b.fit - a.fit);
  const all = best?.grid.rows() ?? [];
  if (!best || !all.some((row) => row.some(isFilled))) throw new SheetError('The file is empty.');

  const header = all[best.index]?.map(({ text }) => text) ?? [];
  // Printed reports and joined files repeat their header.
  const isHeader = (cells: Cell[]) =>
    header.length > 0 && header.every((text, column) => text === (cells[column]?.text ?? ''));
  const rows = all
    .map((cells, index) => ({ number: index + 1, cells }))
    .filter(({ number, cells }) => number > best.index + 1 && cells.some(isFilled) && !isHeader(cells));
  if (rows.length > MAX_ROWS) throw overLimit(MAX_ROWS, 'rows');

  const otherSheets = others.flatMap(({ grid, fit }) => (grid.name !== null && fit > 0 ? grid.name : []));
  return { table: { sheet: best.grid.name, header, rows } satisfies Table, otherSheets };
}
