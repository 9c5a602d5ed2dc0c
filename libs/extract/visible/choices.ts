import { contains, type Element, lineage, namePattern, namesOf } from '../page/element.js';
import { lengthOf } from '../page/layout.js';
import type { Page } from '../page/page.js';
import type { Title } from './title.js';

/** The state of the option, swatch or tick box in which an amount stands. */
export type Choice = 'selected' | 'unselected';

const CHOICE_NAME = namePattern('swatch', '(?:variant|variation|size)s?-(?:option|button|btn|tile|choice)');
const SELECTED_CLASS = /(?<!un|not-|in)(?:selected|active|checked|current)(?![a-z:]|-price)/i;
const STATE_ATTRIBUTES = ['aria-checked', 'aria-selected', 'aria-pressed', 'aria-current', 'data-selected'];
// One option among several is a small box.
const MAX_CHOICE_CHARS = 120;
const MAX_CHOICE_ELEMENTS = 30;

function isTickable({ tagName, attribs }: Element): boolean {
  return tagName === 'input' && /^(?:radio|checkbox)$/i.test(attribs.type ?? '');
}

function isMarkedSelected({ attribs }: Element): boolean {
  return (
    attribs.selected !== undefined ||
    attribs.checked !== undefined ||
    STATE_ATTRIBUTES.some((name) => attribs[name] === 'true') ||
    SELECTED_CLASS.test(attribs.class ?? '')
  );
}

function hasTwin(box: Element, isAlike: (twin: Element) => boolean): boolean {
  return [box.prev, box.next].some(
    (twin) => twin && (twin as Element).tagName === box.tagName && isAlike(twin as Element),
  );
}

export function choiceAt(page: Page, element: Element, title: Title | null): Choice | null {
  const boxes = lineage(
    element,
    (box) =>
      lengthOf(page.visible, box) <= MAX_CHOICE_CHARS &&
      box.lastIndex - box.index <= MAX_CHOICE_ELEMENTS &&
      !(title && contains(box, title.element)),
  );
  for (const [level, box] of boxes.entries()) {
    const { tagName, attribs } = box;
    const before = box.prev as Element | null;
    const ticks = [...box.children, ...(tagName === 'label' && before ? [before] : [])].filter(isTickable);
    const isChoice =
      tagName === 'option' ||
      ticks.length === 1 ||
      /^(?:radio|option)$/.test(attribs.role ?? '') ||
      (CHOICE_NAME.test(namesOf(box)) && hasTwin(box, (twin) => CHOICE_NAME.test(namesOf(twin)))) ||
      (/^(?:button|label|a|li)$/.test(tagName) &&
        (box.parent?.children ?? [])
          .slice(0, MAX_CHOICE_ELEMENTS)
          .some((twin) => twin.tagName === tagName && isMarkedSelected(twin)));
    if (!isChoice) continue;
    // A button is often wrapped in the list item that carries its state.
    const outer = boxes
      .slice(level + 1)
      .filter(
        (wrapper) =>
          wrapper.firstRun === box.firstRun && (wrapper.endRun === box.endRun || wrapper.tagName === 'li'),
      );
    const parts = [box, ...ticks, ...box.children.slice(0, 1), ...outer];
    return parts.some(isMarkedSelected) ? 'selected' : 'unselected';
  }
  return null;
}
