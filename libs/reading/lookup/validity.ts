import type { Validators } from '#reading/fetch';
import type { Price, Reading } from '#reading/model';
import type { Pattern } from '#reading/page';
import type { ScriptNote } from './scripted/note.js';

/** What is kept of a page between lookups, for everyone who asks about it. */
export interface PageRecord {
  reading: Reading;
  storedAt: Date;
  /** Proves that a page still shows `reading`; held only beside an `ok` one. */
  learned: { pattern: Pattern; madeAt: Date; uses: number; url: string; validators: Validators } | null;
  script?: ScriptNote;
  /** The last good price. It outlives failures, so that a change after one is still noticed. */
  lastPrice: Price | null;
  /** The reading's price is another than the one before, and may be a shop's passing mistake. */
  isChanged: boolean;
}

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

function isValid(
  { uses, madeAt }: { uses: number; madeAt: Date },
  untilMs: number | null,
  now: Date,
  validity: Validity,
) {
  return (
    uses < validity.patternUses &&
    now.getTime() < (untilMs ?? Infinity) &&
    now.getTime() - madeAt.getTime() < validity.patternMs
  );
}

/** Whether the record's reading may be given again, if the page or its data prove unchanged. */
export function hasValidPattern(
  { reading, learned, script }: PageRecord,
  now: Date,
  validity: Validity,
): boolean {
  if (script?.kind === 'replayed')
    return reading.status === 'ok' && isValid(script, script.replay.untilMs, now, validity);
  if (script?.kind === 'idle' && script.until <= now) return false;
  return learned !== null && isValid(learned, learned.pattern.untilMs, now, validity);
}
