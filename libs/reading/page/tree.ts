import { Element } from './element.js';
import { depthGuardOf } from './limits.js';
import { type Attributes, type Listener, Scanner } from './scanner.js';
import { isPriceData } from './slots.js';
import type { Embedded, Source } from './source.js';
import type { Tag } from './tags.js';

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
  /** The elements of each tag name, in document order. */
  byTag: Map<string, Element[]>;
  attributeNames: Set<string>;
  runs: Run[];
  source: Source;
  /** The values of attributes that are JSON with a price. */
  priceData: Embedded[];
  styles: Embedded[];
  documentTitle: string;
}

const DIRECTION_MARKS = /[\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\u00ad]/g;
const LOOSE_SPACE = /\s{2,}|[\n\r\t]/g;
const UNTIDY = new RegExp(`${DIRECTION_MARKS.source}|${LOOSE_SPACE.source}`);

export function emptyTree(root: Element, source: Source): Tree {
  const byTag = new Map([[root.tagName, [root]]]);
  return { elements: [root], byTag, attributeNames: new Set(Object.keys(root.attribs)), runs: [], source, priceData: [], styles: [], documentTitle: '' };
}

/** Builds a flat, indexed tree. A general DOM would cost as much again to index, and its traversals recurse on depth. */
export function parseTree(html: string, source: Source): Tree {
  const builder = new TreeBuilder(html, source);
  new Scanner(html, builder).scan();
  return builder.finish(html.length);
}

export function tagged({ byTag }: Tree, ...tagNames: string[]): readonly Element[] {
  const lists = tagNames.map((name) => byTag.get(name) ?? []);
  return lists.length === 1
    ? (lists[0] as Element[])
    : ([] as Element[]).concat(...lists).sort((first, second) => first.index - second.index);
}

/** The elements that have one of these attributes. Most pages have none of the rarer ones, and are spared the walk. */
export function carrying({ elements, attributeNames }: Tree, ...names: string[]): Element[] {
  const present = names.filter((name) => attributeNames.has(name));
  return present.length > 0 ? elements.filter(({ attribs }) => present.some((name) => name in attribs)) : [];
}

class TreeBuilder implements Listener {
  readonly #tree: Tree;
  readonly #checkDepth: (depth: number) => void;
  #open = new Element('#document', Object.create(null));
  /** Of the open elements, outermost first. */
  readonly #tags: Tag[] = [];
  readonly #isForeign: boolean[] = [];
  #pending = '';
  #pendingStart = 0;
  #pendingEnd = 0;
  #gap: Run['gap'] = 'line';
  #gapDepth = 0;
  /** Of the tag that is being opened. */
  readonly #priceData: string[] = [];

  constructor(html: string, source: Source) {
    this.#tree = emptyTree(this.#open, source);
    this.#checkDepth = depthGuardOf(html);
  }

  text(text: string, start: number, end: number): void {
    if (!this.#pending) this.#pendingStart = start;
    this.#pendingEnd = end;
    this.#pending += text;
  }

  rawText(text: string, start: number, end: number): void {
    if (this.#open.tagName === 'script') this.#tree.source.addScript({ element: this.#open, text }, start);
    else this.text(text, start, end);
  }

  comment(start: number, end: number): void {
    this.#tree.source.addComment(start, end);
  }

  attributeName(name: string): void {
    this.#tree.attributeNames.add(name);
  }

  attribute(name: string, value: string, end: number): void {
    if (isPriceData(value)) this.#priceData.push(value);
    else this.#tree.source.addAttribute(name, value, end);
  }

  startTag(tag: Tag, attribs: Attributes, endsItself: boolean, start: number, end: number): void {
    while (tag.closes?.has(this.#open.tagName)) this.#close(start);
    this.#flushText();
    const { elements, byTag, runs, source, priceData } = this.#tree;
    const element = new Element(tag.name, attribs);
    element.index = elements.length;
    element.firstRun = runs.length;
    element.source.start = start;
    append(this.#open, element);
    this.#checkDepth(element.depth);
    elements.push(element);
    if (!byTag.get(tag.name)?.push(element)) byTag.set(tag.name, [element]);
    if (this.#priceData.length > 0)
      for (const text of this.#priceData.splice(0)) priceData.push({ element, text });
    source.addElement(element);
    this.#open = element;
    this.#tags.push(tag);
    if (tag.isBlock) this.#gap = 'line';
    if (tag.isForeign !== null) this.#isForeign.push(tag.isForeign);
    if (tag.isVoid || (endsItself && this.#isForeign.at(-1))) this.#close(end);
  }

  endTag(tag: Tag, start: number, end: number): void {
    if (tag.isForeign !== null) this.#isForeign.pop();
    let depth = this.#tags.length;
    while (depth > 0 && this.#tags[depth - 1]?.name !== tag.name) depth--;
    if (depth === 0) {
      // Of end tags without a start, these two stand for an empty element.
      if (tag.name !== 'p' && tag.name !== 'br') return;
      depth = this.#tags.length + 1;
      this.startTag(tag, Object.create(null), false, start, end);
    }
    while (this.#tags.length >= depth) this.#close(end);
  }

  finish(end: number): Tree {
    while (this.#open.parent) this.#close(end);
    this.#close(end);
    this.#tree.source.seal();
    return this.#tree;
  }

  #close(end: number): void {
    this.#flushText();
    const element = this.#open;
    element.lastIndex = this.#tree.elements.length - 1;
    element.endRun = this.#tree.runs.length;
    element.source.end = end;
    this.#open = element.parent ?? element;
    this.#gapDepth = Math.min(this.#gapDepth, this.#open.depth);
    if (this.#tags.pop()?.isBlock) this.#gap = 'line';
  }

  #flushText(): void {
    const text = this.#pending;
    if (!text) return;
    this.#pending = '';
    const element = this.#open;
    const { tagName } = element;
    if (tagName === 'script') this.#tree.source.addScript({ element, text }, null);
    else if (tagName === 'style') this.#tree.styles.push({ element, text });
    else if (tagName === 'title') {
      if (element.parent?.tagName !== 'svg') this.#tree.documentTitle ||= text.replace(/\s+/g, ' ').trim();
    } else if (tagName !== 'textarea') this.#addRun(text);
  }

  #addRun(raw: string): void {
    const text = raw === ' ' ? '' : raw.trim();
    if (this.#gap === 'none' && (!text || text.charCodeAt(0) !== raw.charCodeAt(0))) this.#gap = 'space';
    if (!text) return;
    this.#tree.runs.push({
      text: UNTIDY.test(text) ? text.replace(DIRECTION_MARKS, '').replace(LOOSE_SPACE, ' ') : text,
      element: this.#open,
      sourceStart: this.#pendingStart,
      sourceEnd: this.#pendingEnd,
      gap: this.#gap,
      gapDepth: this.#gapDepth,
    });
    this.#gap = text.charCodeAt(text.length - 1) === raw.charCodeAt(raw.length - 1) ? 'none' : 'space';
    this.#gapDepth = this.#open.depth;
  }
}

function append(parent: Element, element: Element) {
  element.parent = parent;
  element.depth = parent.depth + 1;
  const previous = parent.children.at(-1);
  if (previous) {
    element.prev = previous;
    previous.next = element;
    parent.children.push(element);
  } else {
    // Most elements have one child, and a push would make room for seventeen.
    parent.children = [element];
  }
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
