export const BASES = ['gtin', 'model', 'title'] as const;

export interface Match {
  /** From 0 to 1. */
  score: number;
  basis: (typeof BASES)[number];
  reason: string;
  otherColour?: boolean;
}

export type Verdict = Match | { score: 0; basis: null; reason: string };

export const refused = (reason: string): Verdict => ({ score: 0, basis: null, reason });
