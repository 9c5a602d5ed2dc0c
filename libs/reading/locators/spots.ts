import { exec, type JsonValue } from 'jsonpath-rfc9535';
import { RE2JS } from 're2js';
import { jsonLdDocuments } from '#reading/offer';
import {
  type Element,
  endOf,
  openingTag,
  type Page,
  type Span,
  type StateDocument,
  select,
  startOf,
  stateDocuments,
  writtenText,
} from '#reading/page';
import type { Locator } from '#reading/rules';
import { saleIn } from './sale-keys.js';

const MAX_SPOTS = 40;

/** A piece of text that a locator points at. */
export interface Spot {
  text: string;
  element: Element | null;
  /** Where it starts in the visible text; null if it is data. */
  position: number | null;
  span: Span;
  /** Of data: the sale price in the same object or element. */
  sale?: string | undefined;
}

/** Runs locators on one page, each selector once. */
export function createFinder(page: Page) {
  const selected = new Map<string, Element[]>();
  let parsed: StateDocument[] | undefined;
  const documents = () => (parsed ??= [...jsonLdDocuments(page), ...stateDocuments(page)]);

  function elementsOf(css: string): Element[] {
    const found = selected.get(css) ?? select(page, css);
    selected.set(css, found);
    return found;
  }

  function inElement(element: Element, attribute: string | undefined): Spot | [] {
    if (attribute === undefined) {
      const position = startOf(page.visible, element);
      const text = page.visible.text.slice(position, endOf(page.visible, element));
      return text ? { text, element, position, span: element.source } : [];
    }
    const isText = attribute === 'textContent';
    const text = isText ? writtenText(page, element) : element.attribs[attribute.toLowerCase()];
    const span = isText ? element.source : openingTag(element);
    return text ? { text, element, position: null, span, sale: saleIn(element.attribs) } : [];
  }

  function inJson(path: string): Spot[] {
    const spots: Spot[] = [];
    for (const { root, span } of documents())
      exec((root ?? null) as JsonValue, path, (value, keys) => {
        if (typeof value === 'object' || spots.length === MAX_SPOTS) return;
        const owner = keys.slice(0, -1).reduce((node, key) => Object(node)[key], root);
        spots.push({ text: String(value), element: null, position: null, span, sale: saleIn(Object(owner)) });
      });
    return spots;
  }

  function spotsOf({ css, attribute, json, regex }: Locator): Spot[] {
    const whole = css
      ? elementsOf(css).flatMap((element) => inElement(element, attribute))
      : json
        ? inJson(json)
        : null;
    if (!regex) return (whole ?? []).slice(0, MAX_SPOTS);
    const expression = RE2JS.compile(regex);
    if (!whole)
      return matchesOf(expression, page.source.whole()).map(({ text, span }) => ({
        text,
        span,
        element: null,
        position: null,
      }));
    return whole.slice(0, MAX_SPOTS).flatMap((spot) =>
      matchesOf(expression, spot.text).map(({ text, offset }) => ({
        ...spot,
        text,
        position: spot.position === null ? null : spot.position + offset,
      })),
    );
  }

  return { spotsOf, elementsOf, documents };
}

export type Finder = ReturnType<typeof createFinder>;

function matchesOf(expression: RE2JS, text: string) {
  const matcher = expression.matcher(text);
  const group = Math.min(1, matcher.groupCount());
  const found = [];
  for (let tries = 0; tries < MAX_SPOTS && matcher.find(); tries++) {
    const value = matcher.group(group);
    const span = { start: matcher.start(), end: matcher.end() };
    if (value) found.push({ text: value, offset: matcher.start(group), span });
  }
  return found;
}
