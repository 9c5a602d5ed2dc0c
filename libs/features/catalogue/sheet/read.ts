import { type Encoding, gridsOf, namedRows, quoted } from '#base/tables';
import { withoutAsides } from './asides.js';
import { assignColumns } from './columns.js';
import { type AmountHints, createRowReader } from './row.js';
import { findTable, type Mapping } from './table.js';
import { gatherWishes } from './wishes.js';

export interface ReadOptions extends AmountHints {
  mapping?: Mapping | undefined;
  /** By default the one whose header fits best. */
  sheet?: string | undefined;
  /** Of text without a BOM. */
  encoding?: Encoding | undefined;
}

/** The products and watches that a CSV, an XLSX or a list of URLs asks for. Throws a SheetError. */
export async function readSheet(bytes: Buffer, { mapping = {}, sheet, encoding, ...hints }: ReadOptions) {
  const grids = await gridsOf(bytes, encoding);
  const { table, otherSheets } = findTable(grids, mapping, sheet);
  const { columns, notes, obstacle } = assignColumns(table, mapping);
  if (grids[0]?.note) notes.push(grids[0].note);
  if (otherSheets.length > 0)
    notes.push(
      `Only the sheet ${quoted(table.sheet ?? '')} was read, not ${otherSheets.map(quoted).join(', ')}.`,
    );
  const { rows, note } = withoutAsides(table.rows, columns);
  if (note) notes.push(note);

  const { readRow, uncheckedSign } = createRowReader(table, columns, hints);
  const { rowsWithoutSku, ...wishes } = gatherWishes(obstacle ? [] : rows, readRow);
  // Some people write a SKU only on the first of its rows.
  if (wishes.products.length > 0 && rowsWithoutSku.length > 0)
    notes.push(`Watched, but not given to a product, since the sku is empty: ${namedRows(rowsWithoutSku)}.`);
  if (uncheckedSign())
    notes.push(
      `The amounts are in ${uncheckedSign()}, but the watchlist has no currency. Set it: an amount whose sign does not name one currency is compared with nothing.`,
    );
  const sheets = grids.flatMap(({ name }) => name ?? []);
  return {
    sheet: table.sheet,
    sheets,
    columns: columns.map(({ index, ...column }) => column),
    notes,
    obstacle,
    ...wishes,
  };
}
