import { Parser } from 'htmlparser2';
import type { Element } from './element.js';

/** Text between two tags, with its white space collapsed. */
export interface Run {
  text: string;
  element: Element;
  sourceStart: number;
  sourceEnd: number;
  /** What parts it from the run before. */
  gap: 'none' | 'space' | 'line';
  /** Depth of the innermost element that holds both runs: the smaller, the less they belong together. */
  gapDepth: number;
}

export interface Embedded {
  element: Element;
  text: string;
}

export interface Tree {
  /** In document order, after a root that stands for the document. */
  elements: Element[];
  runs: Run[];
  scripts: Embedded[];
  styles: Embedded[];
  documentTitle: string;
}

const BLOCK_TAGS = new Set(
  `address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
   figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section select summary table
   tbody td tfoot th thead tr ul`.split(/\s+/),
);
const RAW_TEXT_TAGS = new Set(['script', 'style', 'title', 'textarea']);
const DIRECTION_MARKS = /[\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\u00ad]/g;

/**
 * Builds a flat, indexed tree straight from htmlparser2's events. A general DOM would cost as much again to
 * index, and its traversals recurse on depth.
 */
export function parseTree(html: string): Tree {
  const root = createElement('#document', {}, null, 0, 0, 0);
  const tree: Tree = { elements: [root], runs: [], scripts: [], styles: [], documentTitle: '' };
  let open = root;
  let pending = '';
  let pendingStart = 0;
  let pendingEnd = 0;
  let gap: Run['gap'] = 'line';
  let gapDepth = 0;

  function addRun(raw: string) {
    const text = raw.trim();
    if (gap === 'none' && text.charCodeAt(0) !== raw.charCodeAt(0)) gap = 'space';
    if (!text) return;
    tree.runs.push({
      text: text.replace(DIRECTION_MARKS, '').replace(/\s{2,}|[\n\r\t]/g, ' '),
      element: open,
      sourceStart: pendingStart,
      sourceEnd: pendingEnd,
      gap,
      gapDepth,
    });
    gap = /\s/.test(raw.slice(-1)) ? 'space' : 'none';
    gapDepth = open.depth;
  }

  function flushText() {
    if (!pending) return;
    if (!RAW_TEXT_TAGS.has(open.tag)) addRun(pending);
    else if (open.tag === 'script') tree.scripts.push({ element: open, text: pending });
    else if (open.tag === 'style') tree.styles.push({ element: open, text: pending });
    else if (open.tag === 'title' && open.parent?.tag !== 'svg') {
      tree.documentTitle ||= pending.replace(/\s+/g, ' ').trim();
    }
    pending = '';
  }

  function close(element: Element, sourceEnd: number) {
    element.lastIndex = tree.elements.length - 1;
    element.endRun = tree.runs.length;
    element.source.end = sourceEnd;
  }

  const parser = new Parser({
    onopentag(tag, attributes) {
      flushText();
      const element = createElement(tag, attributes, open, tree.elements.length, tree.runs.length, parser.startIndex);
      open.children.push(element);
      tree.elements.push(element);
      open = element;
      if (BLOCK_TAGS.has(tag)) gap = 'line';
    },
    ontext(text) {
      if (!pending) pendingStart = parser.startIndex;
      pendingEnd = parser.endIndex + 1;
      pending += text;
    },
    onclosetag(tag) {
      flushText();
      // A page cut off inside a tag closes an element that was never reported as open.
      if (!open.parent || open.tag !== tag) return;
      close(open, parser.endIndex + 1);
      open = open.parent;
      gapDepth = Math.min(gapDepth, open.depth);
      if (BLOCK_TAGS.has(tag)) gap = 'line';
    },
  });
  parser.end(html);
  flushText();
  for (let left: Element | null = open; left; left = left.parent) close(left, html.length);
  return tree;
}

function createElement(
  tag: string,
  attributes: Record<string, string>,
  parent: Element | null,
  index: number,
  firstRun: number,
  sourceStart: number,
): Element {
  return {
    tag,
    attributes,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    index,
    lastIndex: index,
    firstRun,
    endRun: firstRun,
    source: { start: sourceStart, end: sourceStart },
    hidden: false,
    struck: false,
    names: undefined,
  };
}

const MAX_TEXT_CHARS = 400;

/** The start of an element's text, hidden or not. */
export function writtenText(tree: Tree, element: Element): string {
  let text = '';
  for (let at = element.firstRun; at < element.endRun && text.length < MAX_TEXT_CHARS; at++) {
    const run = tree.runs[at] as Run;
    text += text && run.gap !== 'none' ? ` ${run.text}` : run.text;
  }
  return text.slice(0, MAX_TEXT_CHARS);
}
