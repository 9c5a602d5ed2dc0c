import { type Encoding, gridsOf, namedRows, quoted, SheetError, spoolOf, unpacked } from '#base/tables';
import { createNotes } from '../notes.js';
import { withoutAsides } from './asides.js';
import { createCells, type ReadingHints } from './cells.js';
import { assignColumns, fieldOf, linesOf } from './columns.js';
import { createEditReader } from './edits.js';
import { gather, pricingOf } from './gather.js';
import { isShopLayout } from './layouts/known.js';
import type { Line } from './layouts/layout.js';
import { createMoney } from './money.js';
import { createPastReader } from './past.js';
import { ORDER_OF_DATES } from './question.js';
import { createRowReader } from './row.js';
import { findTable, type Mapping } from './table.js';
import { type Said, saidBy } from './wishes.js';

export interface ReadOptions extends ReadingHints {
  /** An export of this watchlist is read for its edits. */
  watchlistId?: string;
  isDownloaded?: boolean;
  mapping?: Mapping | undefined;
  /** By default the one whose header fits best. */
  sheet?: string | undefined;
  /** Of text without a BOM. */
  encoding?: Encoding | undefined;
}

/** What it returns holds none of the unpacked bytes. */
async function openTable(file: Buffer, { mapping = {}, sheet, encoding }: ReadOptions) {
  const bytes = unpacked(file);
  const grids = gridsOf(bytes, encoding);
  const { table, otherSheets, endsShort } = await findTable(grids, mapping, sheet);
  const passedOver = `Only the sheet ${quoted(table.sheet ?? '')} was read, not ${otherSheets.map(quoted).join(', ')}.`;
  return {
    table,
    endsShort,
    endsLine: table.format === 'text' ? /[\r\n]\0?$/.test(bytes.toString('latin1', bytes.length - 2)) : null,
    sheets: grids.flatMap(({ name }) => name ?? []),
    remarks: [grids[0]?.note ?? [], otherSheets.length > 0 ? passedOver : []].flat(),
  };
}

/** The products, watches and past prices that a file asks for. Throws a SheetError. */
export async function readSheet(file: Buffer, options: ReadOptions) {
  const { mapping = {}, watchlistId = '', ...hints } = options;
  const { table, sheets, endsLine, endsShort, remarks } = await openTable(file, options);
  const { layout, name, columns, ...assigned } = assignColumns(table, mapping);
  const notes = [...assigned.notes, ...remarks];

  const { rows, asides, endsInAside } = withoutAsides(table.rows, columns, !!layout?.products);
  const lines = linesOf({ ...table, rows }, columns);
  const { note, all: rowNotes } = createNotes();
  const isShops = isShopLayout(name);
  if ((isShops || options.isDownloaded) && endsShort && !endsLine)
    throw new SheetError('The file is cut off in the middle of its last row.');
  const cells = createCells(lines, columns, hints, note);
  const money = createMoney(cells, hints, [
    'cost',
    'map',
    'observedPrice',
    ...(isShops ? (['price', 'salePrice'] as const) : []),
  ]);
  const readRow = createRowReader(cells, money, columns);
  const question =
    assigned.question ?? (name === 'history' && cells.orderOf('date') === 'open' ? ORDER_OF_DATES : null);
  const obstacle = assigned.obstacle ?? question?.text ?? null;

  function readPlain(line: Line): Said {
    const read = readRow(line);
    const said = saidBy(read, line.row);
    if (said.product && line.shopKey) said.product.shopKey = line.shopKey;
    const isFree = read.product.price === null && !!line.cells.price?.text;
    if (said.product && line.listing)
      said.product.listing = { ...line.listing, ...read.listed, ...(isFree && { regular: '0' }) };
    if (!isShops || !said.product || read.product.price !== null) return said;
    // The shop has the last word on whether it sells a thing for anything.
    note('The shop gives no price above zero, so the product has none', line.row);
    said.product.values.price = null;
    return said;
  }
  const readerOf = () =>
    name === 'history'
      ? createPastReader(cells, money, readRow, { ...hints, format: table.format })
      : name === 'export'
        ? createEditReader(lines, readRow, { format: table.format, watchlistId })
        : readPlain;
  const gathered = obstacle
    ? gather([], readPlain)
    : gather(layout?.products?.(lines, note) ?? lines(), readerOf());

  const { products, edits, watches, rejected, unreadSkus } = gathered;
  const { priced, notes: ofProducts } = pricingOf(gathered, columns, name === 'history');
  notes.push(...ofProducts);
  if (asides.size > 0)
    notes.push(
      `Left out, as a total or a row with nothing beside its SKU: ${namedRows([...asides.keys()])}.`,
    );
  if (money.uncheckedSign())
    notes.push(
      `The amounts are in ${money.uncheckedSign()}, but the watchlist has no currency. Set it: an amount whose sign does not name one currency is compared with nothing.`,
    );
  // An export for another watchlist says all of its values.
  if (name === 'export' && edits.count === 0 && !products.some(({ id }) => id))
    for (const wish of products) wish.values = { ...wish.defaults, ...wish.values };
  return {
    layout: name,
    sheet: table.sheet,
    sheets,
    columns: columns.map(({ header, role, sample }) => ({ header, field: fieldOf(role), sample })),
    notes: [...(obstacle ? [obstacle] : []), ...notes, ...rowNotes()],
    obstacle,
    question: assigned.obstacle ? null : question,
    rejected,
    priced,
    wishes: {
      products: spoolOf(products),
      edits,
      watches,
      /** The file names them, but could not be read for them. */
      unreadSkus: [...unreadSkus, ...asides.values()],
      /** Its last row is one of the table's, with its line break. Null unless the file is text. */
      endsWhole: endsLine && !endsInAside(),
    },
  };
}

export type Sheet = Awaited<ReturnType<typeof readSheet>>;
