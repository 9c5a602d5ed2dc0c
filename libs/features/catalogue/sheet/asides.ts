import { isFilled, namedRows } from '#base/tables';
import { holdsUrl } from './addresses.js';
import type { Column } from './columns.js';
import type { Table } from './table.js';

const TOTAL = /^((grand |sub-? ?)?totals?|sum|average|summe|gesamt|totale|totaal|razem|suma):?$/i;

/** Leaves out totals, section headings and footnotes, which would pass for products by their first cell. */
export function withoutAsides(rows: Table['rows'], columns: Column[]) {
  const sku = columns.find(({ field }) => field === 'sku')?.index;
  if (columns.length === 1) return { rows, note: null };
  const isAside = ({ cells }: Table['rows'][number]) => {
    const filled = cells.filter(isFilled);
    const isAlone = sku !== undefined && filled.length === 1 && filled[0] === cells[sku];
    return isAlone || (TOTAL.test(filled[0]?.text ?? '') && !filled.some(holdsUrl));
  };
  const numbers = rows.filter(isAside).map(({ number }) => number);
  return {
    rows: rows.filter((row) => !isAside(row)),
    note:
      numbers.length > 0
        ? `Left out, as a total or a row with nothing beside its SKU: ${namedRows(numbers)}.`
        : null,
  };
}
