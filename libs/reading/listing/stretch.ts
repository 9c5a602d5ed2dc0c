import { type Element, lengthOf, type Page } from '#reading/page';

const MAX_RECORD_CHARS = 2500;
const MAX_RECORD_ELEMENTS = 1000;
const MAX_LEADING = 4;
const MAX_COLUMNS = 30;

/** One product's stretch of the page: a tile, or neighbours such as two rows of a table. */
export type Stretch = [Element, ...Element[]];

export const insideOf = ({ elements }: Page, stretch: Stretch) =>
  stretch.flatMap(({ index, lastIndex }) => elements.slice(index, lastIndex + 1));

export const isRecordSized = ({ visible }: Page, element: Element) =>
  lengthOf(visible, element) <= MAX_RECORD_CHARS && element.lastIndex - element.index <= MAX_RECORD_ELEMENTS;

/** The cell of `row` that is in a cell's column. */
export function cellIn(row: Element | null | undefined, cell: Element): Element | null {
  const cells = cell.tagName === 'td' ? cell.parent?.children : undefined;
  return (cells && cells.length <= MAX_COLUMNS && row?.children[cells.indexOf(cell)]) || null;
}

const before = (element: Element) => element.prev as Element | null;
const above = (cell: Element) => cellIn(cell.parent && before(cell.parent), cell);

/** In flat markup and in tables, the link may stand before the price's box, or in the cells above it. */
export function stretchOf(
  element: Element,
  hasLink: (element: Element) => boolean,
  mayLead: (element: Element) => boolean,
): Stretch {
  if (hasLink(element)) return [element];
  for (const step of [before, above]) {
    let stretch: Stretch = [element];
    for (let at = step(element); at && mayLead(at) && stretch.length <= MAX_LEADING; at = step(at)) {
      stretch = [at, ...stretch];
      if (hasLink(at)) return stretch;
    }
  }
  return [element];
}
