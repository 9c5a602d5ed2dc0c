import type { WatchChange } from '#features/watches';
import type { SignStore } from './store.js';

const AT_ONCE = 500;

/** Changes watches by their ids, in batches. */
export async function changeWatches(
  { watches }: Pick<SignStore, 'watches'>,
  changes: [id: string, change: WatchChange][],
): Promise<void> {
  for (let at = 0; at < changes.length; at += AT_ONCE)
    await Promise.all(
      changes.slice(at, at + AT_ONCE).map(async ([id, change]) => {
        const loaded = await watches.load(id);
        if (loaded) await watches.modifyLoaded(loaded, change);
      }),
    );
}
