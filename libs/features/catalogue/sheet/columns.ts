import { type Cell, EMPTY, isFilled, isPlaceholder, MAX_COLUMNS, quoted, SheetError } from '#base/tables';
import { DESCRIBED } from '#features/products';
import { holdsUrl } from './addresses.js';
import { keyOf, meaningOf, type SheetField } from './headers.js';
import type { Mapping, Table } from './table.js';

const SAMPLE_CELLS = 20;
const MAX_SAMPLE_CHARS = 200;
const MAPPED = -1;
const LAST_RESORT = 1000;

export interface Column {
  index: number;
  /** Unique in its table. */
  header: string;
  field: SheetField | null;
  sample: string | null;
}

interface Draft extends Column {
  rank: number;
  hasUrls: boolean;
}

const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

const list = (columns: Column[]) => columns.map(({ header }) => quoted(header)).join(', ');

function draftsOf({ header, rows }: Table): Draft[] {
  const samples: Cell[][] = header.map(() => []);
  for (const { cells } of rows)
    for (const [index, cell] of cells.entries()) {
      if (index >= MAX_COLUMNS || isPlaceholder(cell)) continue;
      samples[index] ??= [];
      if (samples[index].length < SAMPLE_CELLS) samples[index].push(cell);
    }

  const drafts = [...samples].flatMap((cells = [], index): Draft[] => {
    const [title = '', first = EMPTY] = [header[index], cells[0]];
    if (title === '' && !isFilled(first)) return [];
    const hasUrls = cells.filter(holdsUrl).length * 2 >= Math.max(cells.length, 1);
    const unique = header.indexOf(title) === index ? title : `${title} (${letterOf(index)})`;
    const column = {
      index,
      header: title === '' ? `Column ${letterOf(index)}` : unique,
      sample: (first.link ?? first.text).slice(0, MAX_SAMPLE_CHARS) || null,
      hasUrls,
    };
    const { field = null, rank = 0 } = meaningOf(title) ?? {};
    if (field !== 'competitor') return [{ ...column, field, rank }];
    if (hasUrls || cells.length === 0) return [{ ...column, field: 'url', rank }];
    return [{ ...column, field: /\d|\b[A-Z]$/.test(title) ? null : 'label', rank: LAST_RESORT + rank }];
  });
  // A list of URLs needs no header.
  const isBare = header.length === 0 || drafts.length === 1;
  return drafts.map((one) => (isBare && one.hasUrls && !one.field ? { ...one, field: 'url' } : one));
}

function applyMapping(drafts: Draft[], mapping: Mapping): void {
  for (const [header, field] of Object.entries(mapping)) {
    const column =
      drafts.find((one) => one.header === header) ??
      drafts.find((one) => keyOf(one.header) === keyOf(header));
    if (!column)
      throw new SheetError(`The mapping names ${quoted(header)}, but the columns are ${list(drafts)}.`);
    Object.assign(column, { field, rank: MAPPED });
  }
}

/** Says which field each column is. `obstacle` is why no row can be read so; `notes` are what is passed over. */
export function assignColumns(table: Table, mapping: Mapping) {
  const drafts = draftsOf(table);
  applyMapping(drafts, mapping);
  const of = (field: SheetField | null) => drafts.filter((column) => column.field === field);
  const notes: string[] = [];
  const obstacles: string[] = [];

  if (of('sku').length === 0) {
    const orphans = DESCRIBED.flatMap(of).filter(({ rank }) => rank !== MAPPED);
    for (const column of orphans) {
      const isLabel = column.field === 'name' && of('label').length === 0;
      column.field = isLabel ? 'label' : null;
    }
    const ignored = orphans.filter(({ field }) => field === null);
    if (ignored.length > 0) notes.push(`Left out, since a product needs a sku column: ${list(ignored)}.`);
  }

  for (const field of new Set(drafts.map((column) => column.field))) {
    if (field === null || field === 'url') continue;
    const rivals = of(field).sort((a, b) => a.rank - b.rank);
    const tied = rivals.filter(({ rank }) => rank === rivals[0]?.rank);
    if (tied.length > 1)
      obstacles.push(`The columns ${list(tied)} all stand for ${field}. Map all but one away.`);
    for (const loser of rivals.slice(tied.length)) loser.field = null;
  }

  const unread = of(null).filter(({ hasUrls, rank }) => hasUrls && rank !== MAPPED);
  if (unread.length > 0)
    notes.push(`Left out, though they hold URLs; map them to url to watch them: ${list(unread)}.`);
  if (of('url').length + of('sku').length === 0)
    obstacles.push(`No column is known as url or sku. Rename or map one of ${list(drafts)}.`);

  const columns: Column[] = drafts.map(({ rank, hasUrls, ...column }) => column);
  return { columns, notes, obstacle: obstacles[0] ?? null };
}
