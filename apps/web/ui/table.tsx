import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Paging } from '../api/queries.js';
import { Items } from './states.js';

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
  /** By default a row's `id`, or else its place. */
  keyOf?: (row: Row) => string;
  /** Shown in place of a table without rows. */
  none?: ReactNode;
}

export function Table<Row extends object>({ label, columns, rows, keyOf, none = null }: Props<Row>) {
  if (rows.length === 0) return none;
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
            <tr key={keyOf?.(row) ?? ('id' in row ? String(row.id) : index)}>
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

type RowsProps<Row> = Omit<Props<Row>, 'rows'> & { query: UseQueryResult<{ items: Row[] }>; paging?: Paging };

/** A list of the API's as a table. */
export function Rows<Row extends object>({ query, paging, none, ...table }: RowsProps<Row>) {
  return (
    <>
      <Items query={query} none={none}>
        {(items) => <Table {...table} rows={items} />}
      </Items>
      {paging && <Pager paging={paging} />}
    </>
  );
}
