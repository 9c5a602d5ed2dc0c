import { SLOT_KINDS, type SlotKind } from '../slots.js';

/** A regular expression as plain data. */
export type Expression = [source: string, flags: string];

/** A page as its reading saw it: a digest of everything but the slots that the reading did not look into. */
export interface Pattern {
  digest: string;
  /** Of the digests. It is random, so no shop can make two pages that have the same. */
  key: string;
  charset: string;
  contentType: string | null;
  /** See `packSlots`. */
  slots: string;
  /** What scripts were tested against. */
  tests: Expression[];
  /** What the whole source was searched for. */
  searches: Expression[];
  /** How deep the elements nest. The limit to that falls with every `<`, even one in a slot. */
  depth: number;
  /** When a price that the markup dates begins or ends, so that the same bytes are read otherwise. */
  untilMs: number | null;
}

/** A script with digests of its own, so that it need be read only if it has changed. */
export interface LongScript {
  /** The bytes before, between and after the values of its stamps. */
  gaps: number[];
  /** Holds while nothing but those values changes. */
  stamped: string;
  /** Holds while a reading would learn the same of it. */
  seen: string;
}

/** A slot, by the bytes between it and the one before. */
export interface Step {
  gap: number;
  kind: SlotKind;
  /** A bit for each of the pattern's tests that the slot's script was put to. */
  testBits: number;
  long: LongScript | null;
}

const RADIX = 36;

/**
 * `gap.kind.testBits` for each slot, without trailing zeros: a pattern is stored for every page.
 * A long script goes on with `.stamped.seen` and its gaps.
 */
export function packSlots(steps: Step[]): string {
  const digits = (numbers: number[]) => numbers.map((number) => number.toString(RADIX)).join('.');
  return steps
    .map(({ gap, kind, testBits, long }) => {
      const step = digits([gap, SLOT_KINDS.indexOf(kind), testBits]);
      return long
        ? [step, long.stamped, long.seen, digits(long.gaps)].join('.')
        : step.replace(/(?:\.0)+$/, '');
    })
    .join(' ');
}

export function unpackSlots(packed: string): Step[] {
  const numberOf = (digits: string) => Number.parseInt(digits, RADIX);
  return (packed ? packed.split(' ') : []).map((step) => {
    // Most are attributes in double quotes.
    if (!step.includes('.')) return { gap: numberOf(step), kind: SLOT_KINDS[0], testBits: 0, long: null };
    const [gap = '', kind = '', testBits = '0', stamped, seen = '', ...gaps] = step.split('.');
    return {
      gap: numberOf(gap),
      kind: SLOT_KINDS[numberOf(kind)] as SlotKind,
      testBits: numberOf(testBits),
      long: stamped ? { gaps: gaps.map(numberOf), stamped, seen } : null,
    };
  });
}
