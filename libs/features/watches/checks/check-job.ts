import { type CheckParts, createCheckWatches } from '#checks';
import { type CheckJob, type Queues, ShopBusy } from '#queue';
import type { Listing, Store } from '#store';
import { planned, type Watch } from '#watches';
import { createShopShares } from './shop-share.js';

/** A job comes at its planned slot. If its turn is further off than this, it gives up its place. */
const PATIENCE_MS = 1500;
/** Check-now comes ahead of its slot, and is worth a longer wait. */
const URGENT_PATIENCE_MS = 5000;

interface JobParts extends CheckParts {
  store: CheckParts['store'] & Pick<Store, 'agenda'>;
  queues: Pick<Queues, 'paceFor' | 'slots'>;
}

/** Reads one page for all of its due watches. It is safe to run twice, or late. */
export function createCheck(
  parts: JobParts,
  { checksPerShop, logRetentionMs }: { checksPerShop: number; logRetentionMs: number },
) {
  const { store, queues } = parts;
  const checkWatches = createCheckWatches(parts, logRetentionMs);
  const withinShare = createShopShares(checksPerShop);

  async function stillDue({ watchIds, pageKey, asOfMs }: CheckJob): Promise<Listing[]> {
    const isDue = ({ dueAt }: Watch) => dueAt !== null && dueAt.getTime() <= asOfMs;
    const due: Listing[] = [];
    for (const listing of await Promise.all(watchIds.map(store.watches.load))) {
      if (listing?.watch.pageKey !== pageKey || !isDue(listing.watch)) continue;
      if (isDue(planned(listing.watch, listing.watchlist))) due.push(listing);
      // Its list was paused or slowed, which the scheduler has yet to pass on.
      else await store.watches.modifyLoaded(listing, planned);
    }
    return due;
  }

  async function checkDue(job: CheckJob, due: Listing[]): Promise<void> {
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
