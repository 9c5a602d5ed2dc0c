import { randomBytes } from 'node:crypto';
import type { PageOptions } from '#reading/model';
import type { Span } from '../element.js';
import type { Page } from '../page.js';
import { stampsIn } from '../slots.js';
import type { Slot } from '../source.js';
import { between, endOfSlot } from './bytes.js';
import { createDigests } from './digest.js';
import { type Expression, type LongScript, type Pattern, packSlots } from './pattern.js';
import { utf8Of } from './utf8.js';

/** Below this, to read a script costs no more than to digest it apart. */
const LONG_SCRIPT_BYTES = 3000;
/** Of one script, to bound the size of a pattern. A change in a later stamp costs a reading of the script. */
const MAX_STAMPS = 100;

const written = ({ source, flags }: RegExp): Expression => [source, flags];

/** The slots by their offsets in UTF-8. */
function inBytes(html: string, slots: Slot[]): Slot[] {
  let [chars, bytes] = [0, 0];
  function offsetOf(index: number): number {
    bytes += Buffer.byteLength(html.slice(chars, index));
    chars = index;
    return bytes;
  }
  return slots.map((slot) => ({ ...slot, start: offsetOf(slot.start), end: offsetOf(slot.end) }));
}

function gapsOf(utf8: Buffer, script: Span): number[] {
  const stamps = stampsIn(utf8.toString('latin1', script.start, script.end))
    .map(({ start, end }) => ({ start: script.start + start, end: script.start + end }))
    .filter(({ start, end }) => endOfSlot(utf8, 'stamp', start) === end)
    .filter(({ start }, at, all) => start >= (all[at - 1]?.end ?? 0));
  return between(stamps.slice(0, MAX_STAMPS), script).map(({ start, end }) => end - start);
}

/** Call it last: what is read from the page afterwards is not in the pattern. */
export function learnPattern(bytes: Uint8Array, { contentType }: PageOptions, page: Page): Pattern | null {
  const { utf8, charset } = utf8Of(bytes, contentType);
  if (!utf8) return null;
  const { html, searches, untilMs, slots: unread } = page.source.unread();
  const slots = inBytes(html, unread).filter(({ kind, start, end }) => endOfSlot(utf8, kind, start) === end);
  const tests = [...new Set(slots.flatMap((slot) => slot.tests))];
  const key = randomBytes(16).toString('base64url');
  const shape = { key, tests: tests.map(written), searches: searches.map(written) };
  const digests = createDigests(utf8, shape);

  function longScriptOf(slot: Slot, testBits: number): LongScript | null {
    if (slot.kind !== 'script' || slot.end - slot.start < LONG_SCRIPT_BYTES) return null;
    const gaps = gapsOf(utf8 as Buffer, slot);
    const stamped = digests.ofStampedScript(slot.start, gaps, testBits).digest;
    return { gaps, stamped, seen: digests.ofScript(slot, testBits) };
  }

  const steps = slots.map((slot, at) => {
    const testBits = slot.tests.reduce((bits, test) => bits | (1 << tests.indexOf(test)), 0);
    const gap = slot.start - (slots[at - 1]?.end ?? 0);
    return { gap, kind: slot.kind, testBits, long: longScriptOf(slot, testBits) };
  });
  return {
    ...shape,
    slots: packSlots(steps),
    untilMs,
    digest: digests.ofPage(steps),
    charset,
    contentType: contentType ?? null,
    depth: page.elements.reduce((most, { depth }) => Math.max(most, depth), 0),
  };
}
