import { AsyncLocalStorage } from 'node:async_hooks';
import type { Deed } from '#features/access';
import type { Heading } from '#features/audit';

/** A deed that is under way. */
export interface Act {
  deed: Deed;
  /** That of its entry, which is dated by its first write: a download or a file's reading may come before. */
  heading(): Heading;
  isOver: boolean;
}

// Before Node 24, following a flow slows every promise of the process, so it is on only while there is one to follow.
const flows = new AsyncLocalStorage<Act | null>();
let followed = 0;

/** The act that the caller is part of. A timer that an act has left behind is part of none. */
export function currentAct(): Act | null {
  const act = flows.getStore();
  return act && !act.isOver ? act : null;
}

export async function within<Result>(act: Act | null, work: () => Promise<Result>): Promise<Result> {
  if (!act && followed === 0) return work();
  followed += 1;
  try {
    return await flows.run(act, work);
  } finally {
    followed -= 1;
    if (followed === 0) flows.disable();
  }
}
