import { createHash } from 'node:crypto';
import { endOfSlot, isWrittenPriceData, SLOT_KINDS, type SlotKind, withoutStamps } from '../slots.js';
import { type Pattern, unpackSlots } from './pattern.js';

const DIGEST_CHARS = 22;

export function digestOf(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('base64url').slice(0, DIGEST_CHARS);
}

/** All that a reading can learn of a slot's content without closing the slot. */
function seenOf(kind: SlotKind, content: string, tests: RegExp[]): string {
  if (kind === 'comment') return '';
  if (kind !== 'script') return isWrittenPriceData(content) ? content : '';
  const answers = tests.map((test) => Number(test.test(content)));
  return answers.join('') + (answers.includes(1) ? withoutStamps(content) : '');
}

/**
 * Two pages with one digest differ only inside slots, so they parse alike; and each question that the reading
 * asked of the one has the same answer in the other, so it would take the same course.
 */
export function digestOfPage(html: string, pattern: Pick<Pattern, 'slots' | 'tests' | 'searches'>): string {
  const tests = pattern.tests.map(([source, flags]) => new RegExp(source, flags));
  const parts = pattern.searches.map(([source, flags]) =>
    JSON.stringify(html.match(new RegExp(source, flags))),
  );
  let at = 0;
  for (const step of unpackSlots(pattern.slots)) {
    const kind = SLOT_KINDS[step.kind] as SlotKind;
    const start = at + step.gap;
    const end = endOfSlot(html, kind, start);
    if (end < start) return '';
    const asked = tests.filter((_, bit) => step.testBits & (1 << bit));
    parts.push(html.slice(at, start), seenOf(kind, html.slice(start, end), asked));
    at = end;
  }
  parts.push(html.slice(at));
  return digestOf(`${parts.map(({ length }) => length).join()};${parts.join('')}`);
}
