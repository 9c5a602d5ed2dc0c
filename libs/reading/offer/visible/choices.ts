import { fold } from '#base/text';
import {
  contains,
  type Element,
  isDisabled,
  isOfOneKind,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  type Page,
  shownText,
} from '#reading/page';
import { BUY, BUY_ALONE } from '../vocabulary/stock.js';
import { PRICE_NAME } from './amounts.js';
import type { Title } from './title.js';

/** The state of the option, swatch or tick box in which an amount stands. */
export type Choice = 'selected' | 'unselected';

export interface InOption {
  choice: Choice | null;
  /** The option's box. */
  option: Element | null;
}

const CHOICE_NAME = namePattern('swatch', '(?:variant|variation|size)s?-(?:option|button|btn|tile|choice)');
const SELECTED_CLASS = /(?<!un|not-|in)(?:selected|active|checked|current)(?![a-z:]|-price)/i;
const STATE_ATTRIBUTES = ['aria-checked', 'aria-selected', 'aria-pressed', 'aria-current', 'data-selected'];
// One option among several is a small box.
const MAX_CHOICE_CHARS = 120;
const MAX_CHOICE_ELEMENTS = 30;
const MAX_PICKER_ELEMENTS = 200;

function isTickable({ tagName, attribs }: Element): boolean {
  return tagName === 'input' && /^(?:radio|checkbox)$/i.test(attribs.type ?? '');
}

export function isMarkedSelected({ attribs }: Element): boolean {
  return (
    attribs.selected !== undefined ||
    attribs.checked !== undefined ||
    STATE_ATTRIBUTES.some((name) => attribs[name] === 'true' || attribs[name] === 'page') ||
    /^(?:checked|active|selected|on)$/.test(attribs['data-state'] ?? '') ||
    SELECTED_CLASS.test(attribs.class ?? '')
  );
}

function hasTwin(box: Element, isAlike: (twin: Element) => boolean): boolean {
  return [box.prev, box.next].some(
    (twin) => twin && (twin as Element).tagName === box.tagName && isAlike(twin as Element),
  );
}

/** Boxes of one class, each with a name and a number, of which one is marked as selected. */
function isInPicker(page: Page, box: Element): boolean {
  if (!box.attribs.class || box.endRun - box.firstRun < 2) return false;
  const options = (box.parent?.children ?? [])
    .slice(0, MAX_CHOICE_ELEMENTS)
    .filter((twin) => twin.endRun - twin.firstRun >= 2 && isOfOneKind(twin, box));
  return (
    options.length > 1 &&
    !PRICE_NAME.test(namesOf(box)) &&
    options.filter(isMarkedSelected).length === 1 &&
    options.every((option) => /\p{Nd}/u.test(shownText(page.visible, option)))
  );
}

/** Buttons side by side that each carry a name and a number, and do not buy. */
function isAmongButtons(page: Page, box: Element): boolean {
  const isOption = (button: Element) => {
    const words = fold(shownText(page.visible, button));
    return /\p{Nd}/u.test(words) && !BUY.within.test(words) && !BUY_ALONE.starting.test(words);
  };
  return box.tagName === 'button' && hasTwin(box, isOption) && isOption(box);
}

/** Whether a radio button is the only one of its kind that can be chosen. */
function isOnlyOneLeft(page: Page, tick: Element): boolean {
  if (tick.attribs.type !== 'radio' || isDisabled(tick)) return false;
  const others = page.elements
    .slice(Math.max(0, tick.index - MAX_PICKER_ELEMENTS), tick.index + MAX_PICKER_ELEMENTS)
    .filter((other) => other !== tick && isTickable(other) && other.attribs.name === tick.attribs.name);
  return others.length > 0 && others.every((other) => isDisabled(other) && !isMarkedSelected(other));
}

export function optionAt(page: Page, element: Element, title: Title | null): InOption {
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
      isInPicker(page, box) ||
      isAmongButtons(page, box) ||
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
    const isSelected = parts.some(isMarkedSelected) || ticks.some((tick) => isOnlyOneLeft(page, tick));
    return { choice: isSelected ? 'selected' : 'unselected', option: box };
  }
  return { choice: null, option: null };
}

/** Whether another option of this one's picker is selected, with a price or without. */
export function hasSelectedSibling(option: Element): boolean {
  const box = lineage(option)
    .slice(0, 3)
    .find((one) => hasTwin(one, () => true));
  const isSelected = (twin: Element) =>
    [twin, ...twin.children.slice(0, 2)].some(isMarkedSelected) && twin.firstRun < twin.endRun;
  return !!box?.parent?.children
    .slice(0, MAX_PICKER_ELEMENTS)
    .some((twin) => twin.tagName === box.tagName && isSelected(twin));
}
