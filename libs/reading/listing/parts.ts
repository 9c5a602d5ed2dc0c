import { fold } from '#base/text';
import { type Element, lineage, namesOf, type Page, shownText } from '#reading/page';
import { MAX_TITLE_CHARS, type Part } from './item.js';
import { cellIn, type Stretch } from './stretch.js';

const MAX_PARTS = 40;
// A caption, column groups and `thead` may come before the first row.
const MAX_ELEMENTS_BEFORE_HEAD = 20;

function columnHeadingOf({ elements }: Page, cell: Element): Element | null {
  const table = cell.tagName === 'td' && lineage(cell).find(({ tagName }) => tagName === 'table');
  if (!table) return null;
  const head = elements
    .slice(table.index, table.index + MAX_ELEMENTS_BEFORE_HEAD)
    .find(({ tagName }) => tagName === 'tr');
  const heading = head === cell.parent ? null : cellIn(head, cell);
  return heading && (heading.tagName === 'th' || head?.parent?.tagName === 'thead') ? heading : null;
}

/** What the markup, a term or a column's heading calls an element. */
export function calledOf(page: Page, element: Element): string {
  const term = element.prev as Element | null;
  const label = element.tagName === 'dd' && term?.tagName === 'dt' ? term : columnHeadingOf(page, element);
  return `${namesOf(element)} ${label ? fold(shownText(page.visible, label)) : ''} `;
}

export function partsOf(page: Page, stretch: Stretch): Part[] {
  return stretch
    .flatMap(({ firstRun, endRun }) => page.runs.slice(firstRun, endRun))
    .filter(({ element }) => !element.hidden)
    .slice(0, MAX_PARTS)
    .map(({ element, text }) => ({
      name: lineage(element, (box) => box === element || box.endRun - box.firstRun === 1)
        .map((box) => calledOf(page, box))
        .join(''),
      text: text.slice(0, MAX_TITLE_CHARS),
    }));
}
