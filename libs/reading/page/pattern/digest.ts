import { createCipheriv, createHash, hash } from 'node:crypto';
import type { Span } from '../element.js';
import { isWrittenPriceData, withoutStamps } from '../slots.js';
import { between, endOfSlot, feed, surroundings } from './bytes.js';
import type { Expression, LongScript, Pattern, Step } from './pattern.js';

const DIGEST_CHARS = 22;
/** GMAC takes a quarter of the time of SHA-256 for each byte, but longer to set up. */
const MIN_GMAC_BYTES = 32 * 1024;
const NONCE = Buffer.alloc(12);
/** A marker that is anchored to the start of a script looks no further. */
const HEAD_BYTES = 768;
const OPENINGS_OF_JSON = new Set(Buffer.from('{&'));

const hashOf = (data: string) => hash('sha256', data, 'base64url').slice(0, DIGEST_CHARS);

/** The rules have only a few expressions, and V8 would forget their code between two pages. */
const expressions = new Map<string, RegExp>();

function compiled([source, flags]: Expression): RegExp {
  const key = `${flags}/${source}`;
  const expression = expressions.get(key) ?? new RegExp(source, flags);
  expressions.set(key, expression);
  return expression;
}

/** Digests of a page that is held as UTF-8. They are equal only where a reading would learn the same. */
export function createDigests(page: Buffer, pattern: Pick<Pattern, 'key' | 'tests' | 'searches'>) {
  const [tests, searches] = [pattern.tests.map(compiled), pattern.searches.map(compiled)];
  const key = Buffer.from(pattern.key, 'base64url');
  const textOf = ({ start, end }: Span) => page.toString('utf8', start, end);
  const answersOf = (text: string, bits: number) =>
    tests.reduce(
      (answers, test, bit) => (bits & (1 << bit) && test.test(text) ? answers | (1 << bit) : answers),
      0,
    );
  const foundIn = (texts: string[]) => searches.map((search) => texts.map((text) => text.match(search) ?? 0));

  /** Of the bytes outside the holes, and of where the holes are among them. */
  function digestAround(holes: Span[], whole: Span): string {
    const parts = between(holes, whole);
    const lengths = parts.map(({ start, end }) => end - start);
    if (lengths.reduce((sum, length) => sum + length) < MIN_GMAC_BYTES) {
      const sha = createHash('sha256');
      feed(page, parts, (piece) => sha.update(piece));
      return `${lengths} ${sha.digest('base64url')}`;
    }
    const cipher = createCipheriv('aes-128-gcm', key, NONCE);
    feed(page, parts, (piece) => cipher.setAAD(piece));
    cipher.final();
    return `${lengths} ${cipher.getAuthTag().toString('base64url')}`;
  }

  /** All that a reading can learn of a script without closing its slot. */
  function seenOfScript(code: string, testBits: number): string {
    const answers = answersOf(code, testBits);
    return answers === 0 ? '' : `${answers},${withoutStamps(code)}`;
  }

  function ofScript(span: Span, testBits: number): string {
    const code = textOf(span);
    return hashOf(JSON.stringify(foundIn([code])) + seenOfScript(code, testBits));
  }

  /** Takes the script to differ in its stamps alone, so that only their surroundings need be read. */
  function ofStampedScript(start: number, gaps: number[], testBits: number) {
    const stamps: Span[] = [];
    let end = start + (gaps[0] ?? 0);
    for (const gap of gaps.slice(1)) {
      if (end > page.length) break;
      const stamp = { start: end, end: endOfSlot(page, 'stamp', end) };
      stamps.push(stamp);
      end = stamp.end + gap;
    }
    if (end > page.length) return { end, digest: '' };
    const whole = { start, end };
    const fixed = digestAround(stamps, whole);
    if (stamps.length === 0) return { end, digest: hashOf(fixed) };
    const texts = surroundings(page, [{ start, end: start + HEAD_BYTES }, ...stamps], whole);
    const code = texts.join('\0');
    const seen = JSON.stringify([fixed, answersOf(code, testBits), foundIn(texts)]) + withoutStamps(code);
    return { end, digest: hashOf(seen) };
  }

  /** Where a long script ends, if it says what it did. */
  function endOfLong(start: number, testBits: number, known: LongScript): number {
    const { end, digest } = ofStampedScript(start, known.gaps, testBits);
    if (digest === known.stamped) return end;
    const span = { start, end: endOfSlot(page, 'script', start) };
    return ofScript(span, testBits) === known.seen ? span.end : -1;
  }

  /**
   * Two pages with one digest differ only inside slots, so they parse alike; and each question that the reading
   * asked of the one has the same answer in the other, so it would take the same course. Empty if the slots do not fit.
   */
  function ofPage(steps: Step[]): string {
    const [holes, short]: [Span[], Span[]] = [[], []];
    let seen = '';
    let at = 0;
    for (const { gap, kind, testBits, long } of steps) {
      const start = at + gap;
      if (start > page.length) return '';
      const span = { start, end: long ? endOfLong(start, testBits, long) : endOfSlot(page, kind, start) };
      if (span.end < start) return '';
      at = span.end;
      holes.push(span);
      if (long) continue;
      short.push(span);
      let content = '';
      if (kind === 'script') content = seenOfScript(textOf(span), testBits);
      else if (
        kind !== 'comment' &&
        OPENINGS_OF_JSON.has(page[start] ?? 0) &&
        isWrittenPriceData(textOf(span))
      )
        content = textOf(span);
      if (content) seen += `${holes.length},${content.length},${content}`;
    }
    const whole = { start: 0, end: page.length };
    const found = searches.length > 0 ? foundIn(surroundings(page, short, whole)) : [];
    return hashOf(JSON.stringify([digestAround(holes, whole), found]) + seen);
  }

  return { ofPage, ofScript, ofStampedScript };
}
