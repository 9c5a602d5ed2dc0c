import { batchesOf } from '#base/paging';
import type { RunOnce } from '#base/schedule';
import { planned } from '../plan.js';
import type { WatchStore } from '../store.js';

/** Plans anew the watches of each list whose schedule was changed, paused or resumed. */
export function createReplan(
  { watchlists, watches }: Pick<WatchStore, 'watchlists' | 'watches'>,
  stopping: AbortSignal,
): RunOnce {
  return async function replan() {
    for (let edit = await watchlists.nextToReplan(); edit; edit = await watchlists.nextToReplan()) {
      const watchlist = await watchlists.get(edit.id);
      if (!watchlist) continue;
      for await (const batch of batchesOf((paging) => watches.list({ watchlistId: watchlist.id }, paging))) {
        if (stopping.aborted) return;
        // Every watch is written, changed or not: a check that read the old list must fail its write.
        await Promise.all(batch.map((watch) => watches.modifyLoaded({ watch, watchlist }, planned)));
      }
      await edit.done();
    }
  };
}
