import { isAscii, transcode } from 'node:buffer';

const WIDE = '\xff';

/** The library's types must not need Node's. */
const bufferOf = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);

/**
 * A page's decoded source. One `€` makes a string take two bytes for each character, and so every piece that is
 * cut from it, which is then slower to search, compare and parse. So a page is read in its `narrow` form.
 */
export class SourceText {
  /** It has the offsets and the markup of the source, but may have `ÿ` for a character beyond Latin-1. */
  readonly narrow: string;
  readonly #utf16: Buffer | null;
  #whole: string | undefined;
  /** There is no stand-in between these two. */
  #plainStart = 0;
  #plainEnd = 0;

  constructor(narrow: string, utf16: Uint8Array | null = null) {
    this.narrow = narrow;
    this.#utf16 = utf16 && bufferOf(utf16);
  }

  /** The bytes must be well-formed. */
  static fromUtf8(bytes: Uint8Array): SourceText {
    if (isAscii(bytes)) return new SourceText(bufferOf(bytes).toString('latin1'));
    const utf16 = transcode(bytes, 'utf8', 'utf16le');
    const clamped = new Uint8ClampedArray(new Uint16Array(utf16.buffer, utf16.byteOffset, utf16.length / 2));
    return new SourceText(Buffer.from(clamped.buffer).toString('latin1'), utf16);
  }

  /** Meant for reading from front to back. */
  slice(start: number, end: number): string {
    if (!this.#utf16) return this.narrow.slice(start, end);
    if (start < this.#plainStart || start > this.#plainEnd) {
      this.#plainStart = start;
      this.#plainEnd = indexOrEnd(this.narrow, WIDE, start);
    }
    return end <= this.#plainEnd
      ? this.narrow.slice(start, end)
      : this.#utf16.toString('utf16le', 2 * start, 2 * end);
  }

  whole(): string {
    this.#whole ??= this.#utf16?.toString('utf16le') ?? this.narrow;
    return this.#whole;
  }
}

export function indexOrEnd(text: string, sought: string, from: number): number {
  const at = text.indexOf(sought, from);
  return at < 0 ? text.length : at;
}
