import type { ReactNode } from 'react';
import type { Paging } from '../api/queries.js';

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ReactNode;
  /** `main` takes the spare width, and heads the row on a phone. Only it and `prose` wrap. */
  kind?: 'main' | 'prose' | 'number' | 'pick' | 'buttons';
  /** Instead of the name. */
  head?: ReactNode;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf?: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ name, kind, head }) => (
              <th key={name} scope="col" className={kind}>
                {head ?? <span className={kind === 'buttons' ? 'unseen' : undefined}>{name}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {columns.map(({ name, kind, cell }) => (
                <td key={name} className={kind} data-name={name}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Pager({ paging: { number, previous, next } }: { paging: Paging }) {
  if (!previous && !next) return null;
  return (
    <nav className="pager" aria-label="Pages">
      <span className="muted">Page {number}</span>
      <button type="button" className="small" aria-disabled={!previous} onClick={previous}>
        Previous
      </button>
      <button type="button" className="small" aria-disabled={!next} onClick={next}>
        Next
      </button>
    </nav>
  );
}
