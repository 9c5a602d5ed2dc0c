import type { Store } from '#store';
import { releaseHeldDrops } from '#watches';
import type { Relay } from '../worker/relay.js';

const BATCH_SIZE = 1000;

/** Announces the drops whose cooldown has ended, however far off their watches' next checks are. */
export async function releaseDueDrops(watches: Store['watches'], relay: Relay): Promise<void> {
  const now = new Date();
  await Promise.all(
    (await watches.dueForRelease(now, BATCH_SIZE)).map(async (id) => {
      const listing = await watches.load(id);
      const released =
        listing && (await watches.modifyLoaded(listing, (watch, list) => releaseHeldDrops(watch, list, now)));
      if (released) await relay(released);
    }),
  );
}
