import { Parser } from 'htmlparser2';
import { Element } from './element.js';
import { depthLimitOf, PageLimitError } from './limits.js';
import { END_OF_SCRIPT, isPriceData } from './slots.js';
import { type Embedded, looksVolatile, Source } from './source.js';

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

export interface Tree {
  /** In document order, after a root that stands for the document. */
  elements: Element[];
  runs: Run[];
  source: Source;
  /** The values of attributes that are JSON with a price. */
  priceData: Embedded[];
  styles: Embedded[];
  documentTitle: string;
}

const BLOCK_TAGS = new Set(
  `address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
   figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section select summary table
   tbody td tfoot th thead tr ul`.split(/\s+/),
);
const RAW_TEXT_TAGS = new Set(['script', 'style', 'title', 'textarea']);
const OPENING_OF_CODE = /<(script|style)(?:\s[^<>]*)?(?<!\/\s?)>/g;
const CLOSING_OF_CODE = new Map([
  ['script', END_OF_SCRIPT],
  ['style', /<\/style[\t\n\f\r >]/gi],
]);
const DIRECTION_MARKS = /[\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\u00ad]/g;

/**
 * Builds a flat, indexed tree straight from htmlparser2's events. A general DOM would cost as much again to
 * index, and its traversals recurse on depth.
 */
export function parseTree(html: string, fetchedAt: Date): Tree {
  const root = new Element('#document', {});
  const source = new Source(html, fetchedAt);
  const tree: Tree = { elements: [root], runs: [], source, priceData: [], styles: [], documentTitle: '' };
  const maxDepth = depthLimitOf(html);
  let open = root;
  let pending = '';
  let pendingStart = 0;
  let pendingEnd = 0;
  let gap: Run['gap'] = 'line';
  let gapDepth = 0;
  // Where the pending code starts, if a search found its end.
  let codeStart: number | null = null;
  // Of the tag that is being opened.
  let priceData: string[] = [];
  let volatile: [name: string, quote: '"' | "'", end: number][] = [];
  // The parser's positions leave out what it was not fed.
  let skippedChars = 0;
  const start = () => parser.startIndex + skippedChars;
  const end = () => parser.endIndex + 1 + skippedChars;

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
    if (!RAW_TEXT_TAGS.has(open.tagName)) addRun(pending);
    else if (open.tagName === 'script') source.addScript({ element: open, text: pending }, codeStart);
    else if (open.tagName === 'style') tree.styles.push({ element: open, text: pending });
    else if (open.tagName === 'title' && open.parent?.tagName !== 'svg') {
      tree.documentTitle ||= pending.replace(/\s+/g, ' ').trim();
    }
    pending = '';
    codeStart = null;
  }

  function close(element: Element, sourceEnd: number) {
    element.lastIndex = tree.elements.length - 1;
    element.endRun = tree.runs.length;
    element.source.end = sourceEnd;
  }

  const parser: Parser = new Parser({
    onattribute(name, value, quote) {
      if (isPriceData(value)) priceData.push(value);
      else if ((quote === '"' || quote === "'") && looksVolatile(name, value))
        volatile.push([name, quote, parser.endIndex + skippedChars - 1]);
    },
    oncomment(text) {
      source.addComment(text, end() - '-->'.length);
    },
    onopentag(tagName, attribs) {
      flushText();
      const element = new Element(tagName, attribs);
      element.index = tree.elements.length;
      element.firstRun = tree.runs.length;
      element.source.start = start();
      append(open, element);
      if (element.depth > maxDepth)
        throw new PageLimitError(
          `The page nests elements deeper than ${maxDepth}, the limit for its number of tags.`,
        );
      tree.elements.push(element);
      for (const text of priceData) tree.priceData.push({ element, text });
      for (const attribute of volatile) source.addAttribute(element, ...attribute);
      priceData = [];
      volatile = [];
      open = element;
      if (BLOCK_TAGS.has(tagName)) gap = 'line';
    },
    ontext(text) {
      if (!pending) pendingStart = start();
      pendingEnd = end();
      pending += text;
    },
    onclosetag(tagName) {
      flushText();
      // A page cut off inside a tag closes an element that was never reported as open.
      if (!open.parent || open.tagName !== tagName) return;
      close(open, end());
      open = open.parent;
      gapDepth = Math.min(gapDepth, open.depth);
      if (BLOCK_TAGS.has(tagName)) gap = 'line';
    },
  });

  // Scripts and styles are half of a page. A search finds their end far faster than the parser steps to it.
  let fed = 0;
  for (const { 0: tag, 1: name = '', index } of html.matchAll(OPENING_OF_CODE)) {
    if (index < fed) continue;
    parser.write(html.slice(fed, index + tag.length));
    fed = index + tag.length;
    const closing = CLOSING_OF_CODE.get(name);
    // The tag may have stood in a comment or an attribute.
    if (!closing || open.source.start !== index || end() !== fed) continue;
    closing.lastIndex = fed;
    pending = html.slice(fed, closing.exec(html)?.index);
    codeStart = pending ? fed : null;
    skippedChars += pending.length;
    fed += pending.length;
  }
  parser.end(html.slice(fed));
  flushText();
  for (let left: Element | null = open; left; left = left.parent) close(left, html.length);
  source.seal();
  return tree;
}

function append(parent: Element, element: Element) {
  element.parent = parent;
  element.depth = parent.depth + 1;
  element.prev = parent.children.at(-1) ?? null;
  if (element.prev) element.prev.next = element;
  parent.children.push(element);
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
