import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { Words } from './words.js';
import { nameOf, type Tag, tagOf } from './tags.js';

export type Attributes = Record<string, string>;

/** Positions are offsets in the source. */
export interface Listener {
  text(text: string, start: number, end: number): void;
  /** The content of a script or the like, straight after its start tag. */
  rawText(text: string, start: number, end: number): void;
  /** Called at least once for each name that occurs. */
  attributeName(name: string): void;
  /** Of the start tag that comes next. `end` is where the value ends. */
  attribute(name: string, value: string, end: number): void;
  startTag(tag: Tag, attribs: Attributes, endsItself: boolean, start: number, end: number): void;
  endTag(tag: Tag, start: number, end: number): void;
  comment(start: number, end: number): void;
}

const codeOf = (character: string) => character.charCodeAt(0);
const SLASH = codeOf('/');
const GREATER = codeOf('>');
const EQUALS = codeOf('=');
const DOUBLE_QUOTE = codeOf('"');
const SINGLE_QUOTE = codeOf("'");
const BANG = codeOf('!');
const QUESTION_MARK = codeOf('?');

const isSpace = (code: number) =>
  code <= 32 && (code === 32 || code === 10 || code === 9 || code === 13 || code === 12);
const isLetter = (code: number) => (code | 32) >= 97 && (code | 32) <= 122;

/**
 * Cuts HTML into tags and text as htmlparser2 does. That steps through every character, but most of a page is
 * scripts, styles, drawings and addresses, whose ends a search finds many times faster.
 */
export class Scanner {
  readonly #html: string;
  readonly #listener: Listener;
  readonly #tags: Words<Tag>;
  readonly #names: Words<string>;
  #nextAmpersand = -1;

  constructor(html: string, listener: Listener) {
    this.#html = html;
    this.#listener = listener;
    this.#tags = new Words(html, tagOf);
    this.#names = new Words(html, (written) => {
 const name = nameOf(written);
 listener.attributeName(name);
 return name; });
  }

  scan(): void {
    const html = this.#html;
    let from = 0;
    for (let at = this.#find('<', 0); at < html.length; ) {
      const next = this.#codeAt(at + 1);
      if (isLetter(next) || next === SLASH || next === BANG || next === QUESTION_MARK) {
        this.#text(from, at);
        from = isLetter(next) ? this.#startTag(at) : next === SLASH ? this.#endTag(at) : this.#remark(at);
        at = this.#find('<', from);
      } else at = this.#find('<', at + 1);
    }
    this.#text(from, html.length);
  }

  /** The end of the source ends whatever is being read, as `>` would. */
  #codeAt(at: number): number {
    return at < this.#html.length ? this.#html.charCodeAt(at) : GREATER;
  }

  #find(text: string, from: number): number {
    const at = this.#html.indexOf(text, from);
    return at < 0 ? this.#html.length : at;
  }

  #skipSpace(from: number): number {
    let at = from;
    while (isSpace(this.#codeAt(at))) at++;
    return at;
  }

  /** Where white space, `>` or one of two more characters comes next. */
  #endOfWord(from: number, stop = GREATER, otherStop = GREATER): number {
    for (let at = from; ; at++) {
      const code = this.#codeAt(at);
      if (code <= GREATER && (code === GREATER || code === stop || code === otherStop || isSpace(code))) return at;
    }
  }

  #decoded(start: number, end: number, decode: (written: string) => string): string {
    if (this.#nextAmpersand < start) this.#nextAmpersand = this.#find('&', start);
    const written = this.#html.slice(start, end);
    return this.#nextAmpersand < end ? decode(written) : written;
  }

  #text(start: number, end: number): void {
    if (start >= end) return;
    this.#listener.text(this.#skipSpace(start) >= end ? ' ' : this.#decoded(start, end, decodeHTML), start, end);
  }

  /** This and the methods below return where to read on. */
  #startTag(start: number): number {
    const html = this.#html;
    let at = this.#endOfWord(start + 1, SLASH);
    const tag = this.#tags.at(start + 1, at);
    // Without a prototype it is a hash table. Objects would come in thousands of shapes, and be slow to read.
    const attribs: Attributes = Object.create(null);
    let endsItself = false;
    for (let code = this.#codeAt(at); code !== GREATER; code = this.#codeAt(at)) {
      if (!isSpace(code)) endsItself = code === SLASH;
      at = code === SLASH || isSpace(code) ? at + 1 : this.#attribute(at, attribs);
    }
    if (at >= html.length) return html.length;
    this.#listener.startTag(tag, attribs, endsItself, start, ++at);
    if (!tag.endOfRawText || endsItself) return at;

    tag.endOfRawText.lastIndex = at;
    const end = tag.endOfRawText.exec(html)?.index ?? html.length;
    const text = tag.name === 'title' ? this.#decoded(at, end, decodeHTML) : html.slice(at, end);
    if (text) this.#listener.rawText(text, at, end);
    return end;
  }

  #attribute(start: number, attribs: Attributes): number {
    let end = this.#endOfWord(start + 1, SLASH, EQUALS);
    const name = this.#names.at(start, end);
    const equals = this.#skipSpace(end);
    if (this.#codeAt(equals) !== EQUALS) {
      attribs[name] ??= '';
      return equals;
    }
    const first = this.#skipSpace(equals + 1);
    const code = this.#codeAt(first);
    const quotes = code === DOUBLE_QUOTE || code === SINGLE_QUOTE ? 1 : 0;
    end = quotes ? this.#find(code === DOUBLE_QUOTE ? '"' : "'", first + 1) : this.#endOfWord(first);
    if (attribs[name] === undefined) {
      const value = this.#decoded(first + quotes, end, decodeHTMLAttribute);
      attribs[name] = value;
      this.#listener.attribute(name, value, end);
    }
    return end + quotes;
  }

  #endTag(start: number): number {
    const first = this.#skipSpace(start + 2);
    const last = this.#endOfWord(first);
    const end = (this.#codeAt(last) === GREATER ? last : this.#find('>', last)) + 1;
    if (isLetter(this.#codeAt(first)) && end <= this.#html.length)
      this.#listener.endTag(this.#tags.at(first, last), start, end);
    return end;
  }

  /** A comment, a doctype or the like. */
  #remark(start: number): number {
    if (this.#html.startsWith('<![CDATA[', start)) return this.#find(']]>', start) + ']]>'.length;
    if (!this.#html.startsWith('<!--', start)) return this.#find('>', start) + 1;
    // The dashes that open a comment can also close it, as in `<!-->`.
    const end = this.#find('-->', start + '<!'.length);
    this.#listener.comment(start + '<!--'.length, end);
    return end + '-->'.length;
  }
}
