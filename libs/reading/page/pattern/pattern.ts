/** A regular expression as plain data. */
export type Expression = [source: string, flags: string];

/** A page as its reading saw it: a digest of everything but the slots that the reading did not look into. */
export interface Pattern {
  /** The digest of the very bytes, which spares an unchanged page the decoding. */
  exact: string;
  digest: string;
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

/** A slot, by the characters between it and the one before. */
export interface Step {
  gap: number;
  /** An index of `SLOT_KINDS`. */
  kind: number;
  /** A bit for each of the pattern's tests that the slot's script was put to. */
  testBits: number;
}

const RADIX = 36;

/** `gap.kind.testBits` for each slot, without trailing zeros: a pattern is stored for every page. */
export function packSlots(steps: Step[]): string {
  return steps
    .map(({ gap, kind, testBits }) =>
      [gap, kind, testBits]
        .map((number) => number.toString(RADIX))
        .join('.')
        .replace(/(?:\.0)+$/, ''),
    )
    .join(' ');
}

export function unpackSlots(packed: string): Step[] {
  return (packed.match(/\S+/g) ?? []).map((step) => {
    const [gap = 0, kind = 0, testBits = 0] = step.split('.').map((digits) => Number.parseInt(digits, RADIX));
    return { gap, kind, testBits };
  });
}
