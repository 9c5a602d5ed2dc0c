import { load } from 'cheerio/slim';
import type { Element } from './element.js';
import { type Tree, writtenText } from './tree.js';

function cheerioOf(tree: Tree) {
  // The tree has no text nodes, which the built-in `:contains` would look for.
  const contains = (element: unknown, text?: string | null) =>
    writtenText(tree, element as Element).includes(text ?? '');
  return load('', { pseudos: { contains } });
}

/** The elements that a CSS selector finds, in document order. */
export function select(tree: Tree, selector: string): Element[] {
  return cheerioOf(tree)(selector, tree.elements[0]).toArray() as Element[];
}

export function selectAmong(tree: Tree, elements: Element[], selector: string): Element[] {
  return cheerioOf(tree)(elements).filter(selector).toArray() as Element[];
}
