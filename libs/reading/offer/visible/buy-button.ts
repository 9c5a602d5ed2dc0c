import { fold } from '#base/text';
import {
  type Element,
  isDisabled,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  type Page,
  shownText,
  startOf,
} from '#reading/page';
import { BUY, BUY_ALONE } from '../vocabulary/stock.js';
import type { Regions } from './regions.js';
import { distanceTo, elementsNear, type Title } from './title.js';

export interface BuyButton {
  element: Element;
  /** Its place in the visible text. */
  position: number;
  label: string;
  /** The label is one that invites to buy; otherwise only the markup's names say what the button is for. */
  saysBuy: boolean;
  isEnabled: boolean;
}

const BUY_NAME = namePattern(
  'add-(?:to|2)-(?:cart|basket|bag)',
  'buy-(?:now|button|btn)',
  'btn-(?:buy|cart)',
  'add-cart',
  'atc',
);
const MAX_LABEL_CHARS = 60;
const MAX_CONTROLS = 400;
const REACHES_IN_CHARS = [300, 1000, 3000, Number.POSITIVE_INFINITY];

function isControl({ tagName, attribs, hidden }: Element): boolean {
  if (hidden) return false;
  if (tagName === 'input') return /^(?:submit|button|image)$/i.test(attribs.type ?? '');
  if (tagName === 'button' || attribs.role === 'button' || attribs.onclick) return true;
  return tagName === 'a' || /btn|button|cart|buy/i.test(attribs.class ?? '');
}

/** It looks further only when asked for more, since the buy button is seldom far. */
function* controlsByDistance(page: Page, title: Title | null): Generator<Element> {
  const { visible } = page;
  const distanceOf = (element: Element) => distanceTo(title, startOf(visible, element));
  let searched = -1;
  for (const reach of REACHES_IN_CHARS) {
    yield* elementsNear(page, title, reach)
      .filter((one) => distanceOf(one) > searched && lengthOf(visible, one) <= MAX_LABEL_CHARS && isControl(one))
      .sort((first, second) => distanceOf(first) - distanceOf(second));
    searched = reach;
  }
}

/** The main product's buy button: the one nearest to the title that belongs to no other product. */
export function findBuyButton(page: Page, title: Title | null, regions: Regions): BuyButton | null {
  const { visible } = page;
  let tried = 0;
  for (const element of controlsByDistance(page, title)) {
    if (++tried > MAX_CONTROLS) break;
    const { value, alt, title: tooltip, 'aria-label': spoken } = element.attribs;
    const written =
      shownText(visible, element) || spoken || value || alt || tooltip || element.children[0]?.attribs.alt;
    const label = fold(written?.slice(0, MAX_LABEL_CHARS) ?? '');
    const saysBuy = BUY.within.test(label) || (BUY_ALONE.whole.test(label) && !isMenuLink(element));
    const isNamed = /^(?:button|input|a)$/.test(element.tagName) && BUY_NAME.test(namesOf(element));
    if (!(saysBuy || isNamed) || regions.of(element)) continue;
    const isWrapper =
      !/^(?:button|a)$/.test(element.tagName) &&
      page.elements
        .slice(element.index + 1, element.lastIndex + 1)
        .some((inner) => /^(?:button|a)$/.test(inner.tagName) && lengthOf(visible, inner) > 2);
    if (isWrapper) continue;
    const parts = [
      ...page.elements.slice(element.index, element.lastIndex + 1),
      ...lineage(element).slice(1, 2),
    ];
    return {
      element,
      position: startOf(visible, element),
      label,
      saysBuy,
      isEnabled: !parts.some(isDisabled),
    };
  }
  return null;
}

function isMenuLink(element: Element): boolean {
  return element.tagName === 'a' && element.parent?.tagName === 'li';
}
