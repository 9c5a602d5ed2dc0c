import type { PageOptions } from '#reading/model';
import type { Page } from '../page.js';
import { endOfSlot, SLOT_KINDS } from '../slots.js';
import { digestOf, digestOfPage } from './digest.js';
import { type Expression, type Pattern, packSlots } from './pattern.js';

const written = ({ source, flags }: RegExp): Expression => [source, flags];

/** Call it last: what is read from the page afterwards is not in the pattern. */
export function learnPattern(bytes: Uint8Array, { contentType }: PageOptions, page: Page): Pattern {
  const { html, searches, untilMs, slots: unread } = page.source.unread();
  const slots = unread.filter(({ kind, start, end }) => endOfSlot(html, kind, start) === end);
  const tests = [...new Set(slots.flatMap((slot) => slot.tests))];
  const steps = slots.map((slot, at) => ({
    gap: slot.start - (slots[at - 1]?.end ?? 0),
    kind: SLOT_KINDS.indexOf(slot.kind),
    testBits: slot.tests.reduce((bits, test) => bits | (1 << tests.indexOf(test)), 0),
  }));
  const shape = { slots: packSlots(steps), tests: tests.map(written), searches: searches.map(written) };
  return {
    ...shape,
    untilMs,
    exact: digestOf(bytes),
    digest: digestOfPage(html, shape),
    contentType: contentType ?? null,
    depth: page.elements.reduce((most, { depth }) => Math.max(most, depth), 0),
  };
}
