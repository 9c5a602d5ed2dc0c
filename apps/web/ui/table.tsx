import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Paging } from '../api/pages.js';
import { countOf } from '../format/numbers.js';
import { Items } from './states.js';
import { useSteady } from './steady.js';

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ReactNode;
  /** `main` takes the spare width, and heads the row on a phone. Only it, `prose` and the narrower `remark` wrap. */
  kind?: 'main' | 'prose' | 'remark' | 'number' | 'pick' | 'buttons';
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
  /** Only so many are shown. */
  most?: number | undefined;
}

/** Rows that can be acted on do not move while the pointer or the keyboard's focus is on them. */
export function Table<Row extends object>({ none = null, ...props }: Props<Row>) {
  return props.rows.length === 0 ? none : <Filled {...props} />;
}

function Filled<Row extends object>({ label, columns, rows, keyOf, most }: Props<Row>) {
  const [isPointedAt, setPointedAt] = useState(false);
  const [isFocused, setFocused] = useState(false);
  const keyAt = (row: Row, index = 0) => keyOf?.(row) ?? ('id' in row ? String(row.id) : String(index));
  const isActedOn = columns.some(({ kind }) => kind === 'buttons' || kind === 'pick');
  const { shown, isGone } = useSteady(rows, keyAt, isActedOn && (isPointedAt || isFocused));
  return (
    <div className="table">
      <table
        aria-label={label}
        onMouseEnter={() => setPointedAt(true)}
        onMouseLeave={() => setPointedAt(false)}
        onFocus={({ target }) => setFocused(target.matches(':focus-visible'))}
        onBlur={() => setFocused(false)}
      >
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
          {shown.slice(0, most).map((row, index) => (
            <tr key={keyAt(row, index)} inert={isActedOn && isGone(row)}>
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

/** What a list counts: one of them, and if that takes more than an s, many. */
type Noun = string[];

export function Pager({ paging: { number, size, total, previous, next }, of }: { paging: Paging; of: Noun }) {
  const isPaged = !!(previous ?? next);
  if (!isPaged && !total) return null;
  const pages = total
    ? ` of ${Math.max(number + Number(!!next), Math.ceil(total / size)).toLocaleString()}`
    : '';
  return (
    <div className="pager">
      <span className="muted" role="status">
        {[total && countOf(total, of[0] ?? '', of[1]), isPaged && `Page ${number}${pages}`]
          .filter(Boolean)
          .join(' · ')}
      </span>
      {isPaged && (
        <>
          <button type="button" className="small" aria-disabled={!previous} onClick={previous}>
            Previous
          </button>
          <button type="button" className="small" aria-disabled={!next} onClick={next}>
            Next
          </button>
        </>
      )}
    </div>
  );
}

type RowsProps<Row> = Omit<Props<Row>, 'rows'> & { query: UseQueryResult<{ items: Row[] }> } & (
    | { paging: Paging; of: Noun }
    | { paging?: never; of?: never }
  );

/** A list of the API's as a table. */
export function Rows<Row extends object>({ query, paging, of, none, ...table }: RowsProps<Row>) {
  return (
    <>
      <Items query={query} none={none}>
        {(items) => <Table key={paging?.number} {...table} rows={items} />}
      </Items>
      {paging && <Pager paging={paging} of={of} />}
    </>
  );
}
