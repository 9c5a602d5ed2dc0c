// A pattern works on a page's UTF-8, since decoding a page costs more than all the rest of a match.
import type { Span } from '../element.js';
import type { SlotKind } from '../slots.js';

const bytesWhere = (test: RegExp) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(test.test(String.fromCharCode(byte))));

// A value stops being a slot at an angle bracket, for the search for scripts takes no notice of quotes.
const WITHIN = { '"': bytesWhere(/[^"<>]/), "'": bytesWhere(/[^'<>]/), stamp: bytesWhere(/[\w+/=.:\\ -]/) };
const END_OF_SCRIPT = /^<\/script[\t\n\f\r >]/i;
const [LESS_THAN, GREATER_THAN, SLASH] = [0x3c, 0x3e, 0x2f];
/** Past this, three native searches are faster than a loop. */
const LONG_VALUE_BYTES = 96;
const END_OF_COMMENT = Buffer.from('-->');

function endOfScript(page: Buffer, start: number): number {
  let at = page.indexOf(LESS_THAN, start);
  while (at >= 0 && !(page[at + 1] === SLASH && END_OF_SCRIPT.test(page.toString('latin1', at, at + 9))))
    at = page.indexOf(LESS_THAN, at + 1);
  return at;
}

/** Where the content that starts at `start` ends. */
export function endOfSlot(page: Buffer, kind: SlotKind | 'stamp', start: number): number {
  if (kind === 'script' || kind === 'comment') {
    // The dashes that open a comment can also close it, as in `<!-->`.
    const end = kind === 'script' ? endOfScript(page, start) : page.indexOf(END_OF_COMMENT, start - 2);
    return end < 0 ? page.length : end;
  }
  const within = WITHIN[kind];
  const limit = kind === 'stamp' ? page.length : Math.min(page.length, start + LONG_VALUE_BYTES);
  for (let at = start; at < limit; at++) if (within[page[at] as number] === 0) return at;
  let rest = page.subarray(limit);
  for (const byte of [kind.charCodeAt(0), LESS_THAN, GREATER_THAN]) {
    const at = rest.indexOf(byte);
    if (at >= 0) rest = rest.subarray(0, at);
  }
  return limit + rest.length;
}

/** To digest a piece costs as much as to copy this many bytes. */
const MIN_PIECE_BYTES = 8192;
const workspace = Buffer.allocUnsafeSlow(8 * MIN_PIECE_BYTES);

/** Hands over the spans' bytes in order, the short ones gathered. A piece is valid only during the call. */
export function feed({ buffer, byteOffset }: Buffer, spans: Span[], take: (piece: Uint8Array) => void): void {
  let gathered = 0;
  for (const { start, end } of spans) {
    const piece = new Uint8Array(buffer, byteOffset + start, end - start);
    const isLong = piece.length >= MIN_PIECE_BYTES;
    if (gathered > 0 && (isLong || gathered + piece.length > workspace.length)) {
      take(workspace.subarray(0, gathered));
      gathered = 0;
    }
    if (isLong) take(piece);
    else {
      workspace.set(piece, gathered);
      gathered += piece.length;
    }
  }
  if (gathered > 0) take(workspace.subarray(0, gathered));
}

/** The parts of `whole` that lie outside the holes. */
export function between(holes: Span[], whole: Span): Span[] {
  const parts = holes.map(({ start }, at) => ({ start: holes[at - 1]?.end ?? whole.start, end: start }));
  parts.push({ start: holes.at(-1)?.end ?? whole.start, end: whole.end });
  return parts;
}

/** No match of a script's marker or of a search is longer. */
const REACH_BYTES = 64;

/** The texts in which any match lies that touches one of the spans. */
export function surroundings(page: Buffer, spans: Span[], whole: Span): string[] {
  const windows: Span[] = [];
  for (const span of spans) {
    const start = Math.max(span.start - REACH_BYTES, whole.start);
    const end = Math.min(span.end + REACH_BYTES, whole.end);
    const last = windows.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else windows.push({ start, end });
  }
  return windows.map(({ start, end }) => page.toString('utf8', start, end));
}
