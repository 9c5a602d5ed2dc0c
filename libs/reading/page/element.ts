import { Element as DomElement } from 'domhandler';

/** Offsets in the decoded source of a page. */
export interface Span {
  start: number;
  end: number;
}

/** A domhandler element, so that cheerio can select it, with the indexes that the rules need. Text is in runs. */
export class Element extends DomElement {
  declare parent: Element | null;
  declare children: Element[];
  depth = 0;
  /** Position in document order, and that of the last descendant: containment is two comparisons. */
  index = 0;
  lastIndex = 0;
  /** The element's text is in runs `firstRun` up to, but not including, `endRun`. */
  firstRun = 0;
  endRun = 0;
  source: Span = { start: 0, end: 0 };
  hidden = false;
  struck = false;
  /** Filled on first use by `namesOf`. */
  names: string | undefined;
  /** Its classes and id as a selector writes them, filled on first use by the stylesheet. */
  selectorNames: string[] | undefined;
}

export function contains(outer: Element, inner: Element): boolean {
  return outer.index <= inner.index && inner.index <= outer.lastIndex;
}

export function commonAncestor(first: Element, second: Element): Element {
  let ancestor = first;
  while (ancestor.parent && !contains(ancestor, second)) ancestor = ancestor.parent;
  return ancestor;
}

// Real pages nest some 30 deep. The limit keeps the work for each price constant on any page.
const MAX_ANCESTORS = 60;

/** The element and its ancestors, innermost first, for as long as `accepts` holds. */
export function lineage(element: Element, accepts: (ancestor: Element) => boolean = () => true): Element[] {
  const found: Element[] = [];
  for (let at: Element | null = element; at?.parent && found.length < MAX_ANCESTORS; at = at.parent) {
    if (!accepts(at)) break;
    found.push(at);
  }
  return found;
}

/** The elements and all of their ancestors. */
export function withAncestors(elements: readonly Element[]): Set<Element> {
  const found = new Set<Element>();
  for (const element of elements)
    for (let at: Element | null = element; at && !found.has(at); at = at.parent) found.add(at);
  return found;
}

const NAMING_ATTRIBUTES = [
  'class',
  'id',
  'itemprop',
  'data-testid',
  'data-test-id',
  'data-test',
  'data-qa',
  'data-cy',
  'data-automation',
  'data-automation-id',
  'data-component',
  'data-price-type',
  'data-hook',
  'data-role',
];
// `has-discount` tells the state of a box and `md:hidden` a look on some screens; neither says what the box is.
const NOT_A_NAME = /(?:^|\s)(?:(?:has|no|not|non|with|without|show)[-_]|\S{0,40}[:[])\S*/g;
const MAX_NAME_CHARS = 600;

/** What the page's author calls an element, in lower-case kebab: `oldPrice js_x` gives ` old-price js-x `. */
export function namesOf(element: Element): string {
  if (element.names !== undefined) return element.names;
  let written = element.tagName.includes('-') ? element.tagName : '';
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.attribs[attribute];
    if (value) written += ` ${value.slice(0, MAX_NAME_CHARS)}`;
  }
  const lower = /[^ -@[-~]/.test(written) ? written.replace(/([a-z])(?=[A-Z])/g, '$1-').toLowerCase() : written;
  const kebab = lower && lower.replace(NOT_A_NAME, ' ').replace(/[-_.]{2,}|[_.]/g, '-');
  element.names = ` ${kebab} `;
  return element.names;
}

/** A test for whole words in `namesOf`'s result. A hyphen in `alternatives` is optional in the name. */
export function namePattern(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![a-z])(?:${alternatives.join('|').replaceAll('-', '-?')})(?![a-z])`);
}

export function isDisabled(element: Element): boolean {
  const { attribs } = element;
  return (
    (attribs.disabled !== undefined && attribs.disabled !== 'false') ||
    attribs['aria-disabled'] === 'true' ||
    /(?:^|\s|--|is-|btn-|button-)disabled(?:\s|$)/i.test(attribs.class ?? '')
  );
}

/** An element's source up to its first child. */
export function openingTag({ source, children }: Element): Span {
  return { start: source.start, end: children[0]?.source.start ?? source.end };
}
