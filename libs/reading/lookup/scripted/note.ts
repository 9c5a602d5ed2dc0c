import { DAY_MS } from '#base/schedule';
import { isSamePrice, type Reading } from '#reading/model';
import type { Replay } from '#reading/replay';

/** What is known of a page that shows no price before its scripts have run. */
export type ScriptNote =
  /** Its scripts add nothing, or the shop does not let them, so it is read without them. */
  | { kind: 'idle'; until: Date; isRefused: boolean }
  /** Its data requests stand for it, on the terms of a pattern. */
  | { kind: 'replayed'; replay: Replay; madeAt: Date; uses: number }
  /** Each check renders it. */
  | { kind: 'rendered'; learnAfter: Date }
  /** Its replay stands for it no more, but tells what it is to get. */
  | { kind: 'refused'; replay: Replay };

/** Finding out costs a rendering or two, so a no stands for this long. */
const retryAfter = (now: Date, forMs = DAY_MS) => new Date(now.getTime() + forMs);

export const idleNote = (now: Date, isRefused: boolean, forMs?: number) => ({
  kind: 'idle' as const,
  until: retryAfter(now, forMs),
  isRefused,
});
export const replayedNote = (replay: Replay, madeAt: Date): ScriptNote => ({
  kind: 'replayed',
  replay,
  madeAt,
  uses: 0,
});

export const replayIn = (note: ScriptNote | null) => (note && 'replay' in note ? note.replay : null);

export const mayLearn = (note: ScriptNote | null, now: Date) =>
  note?.kind !== 'rendered' || note.learnAfter <= now;

/** `replay` is null if none could be learned, and undefined if that was not tried. */
export function noteAfter(
  note: ScriptNote | null,
  replay: Replay | null | undefined,
  madeAt: Date,
): ScriptNote {
  if (replay) return replayedNote(replay, madeAt);
  // A replay that has worked may have met a change between two requests, so it gets a second try.
  if (replay === null && note?.kind !== 'replayed')
    return { kind: 'rendered', learnAfter: retryAfter(madeAt) };
  return note?.kind === 'rendered' ? note : { kind: 'rendered', learnAfter: madeAt };
}

/** Whether a page's rendering gives no reason to render it again: it has asked for nothing, and shows nothing new. */
export function addsNothing(plain: Reading, shown: Reading, hasAskedForData: boolean): boolean {
  const isSameStock = shown.availability === null || shown.availability === plain.availability;
  if (hasAskedForData || !isSameStock || shown.status !== plain.status) return false;
  return shown.status === 'ok' ? isSamePrice(plain, shown) : shown.title === plain.title;
}
