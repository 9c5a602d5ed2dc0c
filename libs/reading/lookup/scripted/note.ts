import { DAY_MS } from '#base/schedule';
import { isSamePrice, type Reading } from '#reading/model';
import type { Replay } from '#reading/replay';

/** What is known of a page that shows no price before its scripts have run. */
export type ScriptNote =
  /** Its scripts add nothing, so it is read without them. */
  | { kind: 'idle'; until: Date }
  /** Its data requests stand for it, on the terms of a pattern. */
  | { kind: 'replayed'; replay: Replay; madeAt: Date; uses: number }
  /** Each check renders it. */
  | { kind: 'rendered'; learnAfter: Date };

/** Finding out costs a rendering or two, so a no stands for this long. */
const retryAfter = (now: Date) => new Date(now.getTime() + DAY_MS);

export const idleNote = (now: Date): ScriptNote => ({ kind: 'idle', until: retryAfter(now) });
export const replayedNote = (replay: Replay, madeAt: Date): ScriptNote => ({
  kind: 'replayed',
  replay,
  madeAt,
  uses: 0,
});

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

/** Whether a page's rendering gives no reason to render it again. */
export function addsNothing(
  plain: Reading,
  shown: Reading,
  data: { isAskedFor: boolean; isReplayed: boolean },
): boolean {
  const isSameStock = shown.availability === null || shown.availability === plain.availability;
  if (shown.status === 'gone') return false;
  if (shown.status === 'ok') return isSamePrice(plain, shown) && isSameStock && !data.isReplayed;
  // The server has said what a price or its absence rests on.
  if (plain.status === 'ok' || plain.availability === 'OutOfStock') return isSameStock;
  return shown.status === 'no-price' && isSameStock && shown.title === plain.title && !data.isAskedFor;
}
