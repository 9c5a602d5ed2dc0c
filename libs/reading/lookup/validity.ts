import type { PageRecord } from '../model/reading.js';

export interface Validity {
  socialMs: number;
  patternMs: number;
  patternUses: number;
}

/** A pattern is relearned after this many answers, however well it seems to hold. */
export const PATTERN_USES = 24;

export interface Need {
  askedAt: Date;
  /** A shared reading must have been observed later than this. Null takes none. */
  observedAfter: Date | null;
}

/** Whether the social tier may answer with the page's last reading. */
export function canShare(
  { reading, storedAt, isChanged }: PageRecord,
  need: Need,
  validity: Validity,
): boolean {
  if (need.observedAfter === null || reading.observedAt <= need.observedAfter) return false;
  if (need.askedAt.getTime() - reading.observedAt.getTime() >= validity.socialMs) return false;
  // A failure or a new price is shared only with those who were waiting for that very fetch.
  return (reading.status === 'ok' && !isChanged) || storedAt > need.askedAt;
}

export function hasValidPattern(record: PageRecord, now: Date, validity: Validity): boolean {
  const { learned } = record;
  return (
    learned !== null &&
    learned.uses < validity.patternUses &&
    now.getTime() - learned.madeAt.getTime() < validity.patternMs
  );
}
