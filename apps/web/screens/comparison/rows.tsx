import type { ReactNode } from 'react';
import type { Entries } from '../../ui/form/entries.js';

const MAX_NEW_ROWS = 20;

/**
 * The field prefixes of a list of rows. A stored row is known by its name and not its place, so that two people's
 * edits meet at the right one. New rows follow, and the last is always empty.
 */
export function rowsOf(list: string, names: string[], { text }: Entries): string[] {
  const fresh = Array.from({ length: MAX_NEW_ROWS }, (_, at) => `${list}+${at}`);
  const used = fresh.findLastIndex((row) => text(`${row}:name`)) + 1;
  return [...names.map((name) => `${list}=${name}`), ...fresh.slice(0, used + 1)];
}

interface Props {
  legend: string;
  about: string;
  rows: string[];
  children: (row: string, number: number) => ReactNode;
}

export function RowFields({ legend, about, rows, children }: Props) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <p className="hint">{about} To remove a row, empty its first field.</p>
      {rows.map((row, at) => (
        <div key={row} className="fields row">
          {children(row, at + 1)}
        </div>
      ))}
    </fieldset>
  );
}
