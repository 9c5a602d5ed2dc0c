import type { Element, Span } from './element.js';
import { type SlotKind, withoutStamps } from './slots.js';
import type { SourceText } from './source-text.js';

export interface Embedded {
  element: Element;
  text: string;
}

export interface Slot extends Span {
  kind: SlotKind;
  /** The expressions that a script was tested against. */
  tests: RegExp[];
}

interface Attribute {
  name: string;
  value: string;
  quote: '"' | "'";
  end: number;
}

// These bound the size of a pattern, and the work of watching attributes. A nonce on each script makes 1,000 slots.
const MAX_SLOTS = 2500;
const MAX_UNUSUAL_SLOTS = 300;
// Where tokens and versions usually stand. Other attributes come by the hundred, and seldom differ.
const USUAL_TAG = /^(?:script|link|meta|input|form)$/;
const USUAL_NAME = /nonce|token|csrf/;
const VOLATILE_NAME = /nonce|token|csrf|^(?:value|content|integrity)$/;
const VOLATILE_VALUE = /\d{5}|\d[a-z]{1,3}\d|\d:\d\d|\.(?:js|css)\b|token/i;

/**
 * The one way from a rule to a page's source and scripts. It notes what the rules look at, so that a pattern
 * knows which slots cannot have had a say in the reading.
 */
export class Source {
  readonly #text: SourceText;
  readonly #scripts: (Embedded & { slot: Slot | null; unstamped?: string })[] = [];
  readonly #free = new Set<Slot>();
  readonly #maxSlots: number;
  #attributes: Attribute[] = [];
  readonly #waiting: [Element, Attribute][] = [];
  readonly #searches = new Set<RegExp>();
  readonly #fetchedMs: number;
  #wasReadWhole = false;
  #untilMs: number | null = null;

  /** Slots cost time, and only a pattern has a use for them. */
  constructor(text: SourceText, fetchedAt: Date, hasSlots: boolean) {
    this.#maxSlots = hasSlots ? MAX_SLOTS : 0;
    this.#text = text;
    this.#fetchedMs = fetchedAt.getTime();
  }

  /** Whether a time had come when the page was fetched. A pattern ends at the first that had not. */
  isPast(timeMs: number): boolean {
    if (timeMs > this.#fetchedMs) this.#untilMs = Math.min(timeMs, this.#untilMs ?? timeMs);
    return timeMs <= this.#fetchedMs;
  }

  /** All of it. After this, a pattern fits only the very same bytes. */
  whole(): string {
    this.#wasReadWhole = true;
    return this.#text.whole();
  }

  /** The text of each match of a global expression. Patterns rely on a match having no `<` or `>`, and 64 bytes at most. */
  search(expression: RegExp): string[] {
    this.#searches.add(expression);
    return this.#text.whole().match(expression) ?? [];
  }

  /**
   * The scripts that `marker` occurs in, without their stamps. The marker must be neither global nor sticky, and
   * match 64 bytes at most, or else within the first 256 characters.
   */
  scriptsWith(marker: RegExp, among: (element: Element) => boolean = () => true): Embedded[] {
    const found: Embedded[] = [];
    for (const script of this.#scripts) {
      const { element, text, slot } = script;
      if (!among(element)) continue;
      if (slot && !slot.tests.includes(marker)) slot.tests.push(marker);
      if (!marker.test(text)) continue;
      script.unstamped ??= withoutStamps(text);
      found.push({ element, text: script.unstamped });
    }
    return found;
  }

  /** What a pattern may leave open, after the reading. */
  unread(): { html: string; slots: Slot[]; searches: RegExp[]; untilMs: number | null } {
    const slots = this.#wasReadWhole
      ? []
      : [...this.#free].sort((first, second) => first.start - second.start);
    return { html: this.#text.whole(), slots, searches: [...this.#searches], untilMs: this.#untilMs };
  }

  /** `start` is null unless the script ends as a slot does. */
  addScript({ element, text }: Embedded, start: number | null): void {
    const slot = start === null ? null : this.#open('script', start, start + text.length);
    this.#scripts.push({ element, text, slot, unstamped: undefined });
  }

  addComment(start: number, end: number): void {
    if (this.#hasRoom && /\d/.test(this.#text.narrow.slice(start, end))) this.#open('comment', start, end);
  }

  /** Of the element that is added next. `end` is where the value ends. */
  addAttribute(name: string, value: string, end: number): void {
    if (!this.#hasRoom) return;
    const quote = this.#text.narrow[end];
    if (quote === '"' || quote === "'") this.#attributes.push({ name, value, quote, end });
  }

  /** A value that is likely to differ in the next response is a slot, until something reads it from `attribs`. */
  addElement(element: Element): void {
    if (this.#attributes.length === 0) return;
    const isUsualTag = USUAL_TAG.test(element.tagName);
    for (const attribute of this.#attributes) {
      const { name, value } = attribute;
      const isUsual = isUsualTag || USUAL_NAME.test(name) || value.startsWith('{');
      if (!(isUsual || this.#waiting.length < MAX_UNUSUAL_SLOTS) || !looksVolatile(name, value)) continue;
      if (isUsual) this.#watch(element, attribute);
      else this.#waiting.push([element, attribute]);
    }
    this.#attributes = [];
  }

  /** The parser has finished. The unusual attributes take the slots that are left. */
  seal(): void {
    for (const [element, attribute] of this.#waiting.splice(0)) this.#watch(element, attribute);
  }

  get #hasRoom(): boolean {
    return this.#free.size < this.#maxSlots;
  }

  #watch({ attribs }: Element, { name, value, quote, end }: Attribute): void {
    const slot = this.#open(quote, this.#text.narrow.lastIndexOf(quote, end - 1) + 1, end);
    if (!slot) return;
    const get = () => {
      this.#free.delete(slot);
      return value;
    };
    Object.defineProperty(attribs, name, { get, enumerable: true, configurable: true });
  }

  #open(kind: SlotKind, start: number, end: number): Slot | null {
    if (!this.#hasRoom) return null;
    const slot = { start, end, kind, tests: [] };
    this.#free.add(slot);
    return slot;
  }
}

/** A guess that costs only hits when it is wrong. */
function looksVolatile(name: string, value: string): boolean {
  return name !== 'class' && name !== 'id' && (VOLATILE_NAME.test(name) || VOLATILE_VALUE.test(value));
}
