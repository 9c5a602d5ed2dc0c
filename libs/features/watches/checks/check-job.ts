import { ShopBusy } from '#reading/fetch';
import { planned } from '../plan.js';
import type { WatchStore } from '../store.js';
import type { Watch, WatchOnList } from '../watch.js';
import type { CheckWatches } from './check-watches.js';
import type { CheckJob, CheckQueues } from './queues.js';
import { createShopShares } from './shop-share.js';

/** A job comes at its planned slot. If its turn is further off than this, it gives up its place. */
const PATIENCE_MS = 1500;
/** Check-now comes ahead of its slot, and is worth a longer wait. */
const URGENT_PATIENCE_MS = 5000;

interface JobParts {
  store: Pick<WatchStore, 'watches' | 'agenda' | 'now'>;
  queues: Pick<CheckQueues, 'paceFor' | 'slots'>;
  checkWatches: CheckWatches;
}

/** Reads one page for all of its due watches. It is safe to run twice, or late. */
export function createCheck({ store, queues, checkWatches }: JobParts, checksPerShop: number) {
  const withinShare = createShopShares(checksPerShop);

  async function stillDue({ watchIds, pageKey, asOfMs }: CheckJob): Promise<WatchOnList[]> {
    const isDue = ({ dueAt }: Watch) => dueAt !== null && dueAt.getTime() <= asOfMs;
    const due: WatchOnList[] = [];
    for (const onList of await Promise.all(watchIds.map(store.watches.load))) {
      if (onList?.watch.pageKey !== pageKey || !isDue(onList.watch)) continue;
      if (isDue(planned(onList.watch, onList.watchlist))) due.push(onList);
      // Its list was paused or slowed, which the scheduler has yet to pass on.
      else await store.watches.modifyLoaded(onList, planned);
    }
    return due;
  }

  async function checkDue(job: CheckJob, due: WatchOnList[]): Promise<void> {
    const readAll = () =>
      checkWatches(due, (urgent) =>
        queues.paceFor({ urgent, patienceMs: urgent ? URGENT_PATIENCE_MS : PATIENCE_MS }),
      );
    const ids = due.map(({ watch }) => watch.id);
    const asOf = new Date(job.asOfMs);
    try {
      if (await withinShare(job.shop, readAll)) return;
    } catch (error) {
      if (!(error instanceof ShopBusy)) throw error;
      // The line of the page's own shop would not hold it back from a shop that it redirects to.
      if (error.underWay)
        return store.agenda.lease(ids, asOf, new Date(store.now().getTime() + error.waitMs));
    }
    await store.agenda.park(ids, asOf, job.shop);
  }

  return async function check(job: CheckJob): Promise<void> {
    try {
      const due = await stillDue(job);
      if (due.length > 0) await checkDue(job, due);
    } finally {
      await queues.slots.release(job.shop, job.pageKey);
    }
  };
}
