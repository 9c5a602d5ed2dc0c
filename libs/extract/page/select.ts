import { load } from 'cheerio/slim';
import type { Element } from './element.js';
import type { Tree } from './tree.js';

/** The elements that a CSS selector finds, in document order. The tree has no text nodes for `:contains`. */
export function select(tree: Tree, selector: string): Element[] {
  return load('')(selector, tree.elements[0]).toArray() as Element[];
}
