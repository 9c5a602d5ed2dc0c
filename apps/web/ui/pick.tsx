import type { Column } from './table.js';

/** The column of boxes by which rows are selected. `picked` are ids of `rows`. */
export function pickColumnOf<Row extends { id: string }>(
  rows: Row[],
  picked: string[],
  setPicked: (ids: string[]) => void,
  nameOf: (row: Row) => string,
): Column<Row> {
  const isWholePage = picked.length === rows.length;
  return {
    name: 'Select',
    kind: 'pick',
    head: (
      <input
        type="checkbox"
        aria-label="Select all on this page"
        checked={isWholePage}
        onChange={() => setPicked(isWholePage ? [] : rows.map(({ id }) => id))}
      />
    ),
    cell: (row) => (
      <input
        type="checkbox"
        aria-label={`Select ${nameOf(row)}`}
        checked={picked.includes(row.id)}
        onChange={({ target }) =>
          setPicked(target.checked ? [...picked, row.id] : picked.filter((id) => id !== row.id))
        }
      />
    ),
  };
}
