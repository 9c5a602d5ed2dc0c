import {
  commonAncestor,
  contains,
  type Element,
  isGlued,
  type Layout,
  lengthOf,
  lineage,
  namesOf,
  type Page,
  plainText,
  runAt,
  startOf,
} from '#reading/page';
import type { Candidate } from '../price/candidate.js';
import type { Amount } from './amounts.js';
import { type InOption, optionAt } from './choices.js';
import { createFootnotes } from './footnotes.js';
import type { Region, Regions } from './regions.js';
import { distanceTo, type Title } from './title.js';
import { holdsOnly, type Wording, wordingOf } from './wording.js';

/** A price in the page's text, with the context that the rules judge. */
export interface Fragment extends Candidate, Wording, InOption {
  clue: string | null;
  /** The smallest element that holds all of the amount. */
  element: Element;
  /** The elements around it that hold no other amount, innermost first. */
  wrappers: Element[];
  /** What those elements are called; see `namesOf`. */
  names: string;
  isStruck: boolean;
  region: Region | null;
  /** The footnote that its mark points to, folded. */
  note: string;
  /** Two numbers that nothing parts were taken for its units and its cents. */
  isGlued: boolean;
  /** Its place in the visible text. */
  position: number;
}

// The price is among the amounts nearest to the title; the limit keeps a page of 50,000 prices cheap.
const MAX_FRAGMENTS = 120;
const MAX_WRAPPER_CHARS = 120;
const QUOTED_CHARS = 30;

export function makeFragments(
  page: Page,
  layout: Layout,
  amounts: Amount[],
  title: Title | null,
  regions: Regions,
): Fragment[] {
  const positionOf = ({ start }: Amount) =>
    layout === page.visible ? start : startOf(page.visible, runAt(layout, start).element);
  const nearest = amounts
    .map((amount, at) => ({ at, distance: distanceTo(title, positionOf(amount)) }))
    .sort((first, second) => first.distance - second.distance)
    .slice(0, MAX_FRAGMENTS)
    .sort((first, second) => first.at - second.at);

  const noteAt = createFootnotes(page, layout);
  return nearest.map(({ at }) => {
    const found = amounts[at] as Amount;
    const { amount, currency, clue, start, end } = found;
    const [first, last] = [runAt(layout, start), runAt(layout, end - 1)];
    const digits = runAt(
      layout,
      start + Math.max(0, layout.text.slice(start, end).search(/\p{Nd}/u)),
    ).element;
    const element = commonAncestor(first.element, last.element);
    const wrappers = lineage(
      digits,
      (box) =>
        lengthOf(layout, box) <= MAX_WRAPPER_CHARS &&
        !(title && contains(box, title.element)) &&
        holdsOnly(layout, box, amounts, at),
    );
    const lead = layout.text
      .slice(Math.max(0, start - QUOTED_CHARS), start)
      .split('\n')
      .at(-1);
    const tail = layout.text.slice(end, end + QUOTED_CHARS).split('\n')[0];
    return {
      amount,
      currency,
      clue,
      source: 'visible',
      text: plainText(`${lead}${layout.text.slice(start, end)}${tail}`),
      span: { start: first.sourceStart, end: last.sourceEnd },
      discardedBy: null,
      element,
      wrappers,
      names: wrappers.map(namesOf).join(''),
      isStruck: digits.struck,
      region: regions.of(element),
      ...optionAt(page, element, title),
      note: noteAt(end),
      isGlued: isGlued(layout, start, end),
      position: positionOf(found),
      ...wordingOf(layout, amounts, at, layout === page.visible ? title : null),
    };
  });
}
