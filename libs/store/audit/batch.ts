import type { Deed, Trail } from '#features/access';
import { batched } from '../batch.js';
import { type Act, currentAct, within } from './acts.js';

/** For writes outside any act that are somebody's doing all the same. */
export interface Unasked<Write> {
  trail: Trail;
  deedOf(write: Write): Deed | null;
}

/** As `batched`, but each act's writes go together, and apart from all others. So do those of one author on one list. */
export function batchedByAct<Write extends { after: object }, Outcome>(
  run: (writes: readonly Write[]) => Promise<Outcome[]>,
  unasked?: Unasked<Write>,
): (write: Write) => Promise<Outcome> {
  const inBatch = batched(async (all: readonly { write: Write; act: Act | null }[]) => {
    const groups = new Map<
      unknown,
      { act: Act | null; deed?: Deed | null; writes: Write[]; places: number[] }
    >();
    for (const [place, { write, act }] of all.entries()) {
      const deed = act ? null : unasked?.deedOf(write);
      const key = deed ? `${Reflect.get(write.after, 'watchlistId')} ${deed.author.name}` : act;
      const group = groups.get(key) ?? { act, deed, writes: [], places: [] };
      groups.set(key, group);
      group.writes.push(write);
      group.places.push(place);
    }
    const outcomes: Outcome[] = [];
    await Promise.all(
      [...groups.values()].map(async ({ act, deed, writes, places }) => {
        const work = () => run(writes);
        const sent = deed && unasked ? unasked.trail.during(deed, work) : within(act, work);
        // An error in the place of an outcome fails only that call.
        const some = await sent.catch((error) => writes.map(() => error));
        for (const [at, place] of places.entries()) outcomes[place] = some[at];
      }),
    );
    return outcomes;
  });
  return (write) => inBatch({ write, act: currentAct() });
}
