import type { PageReader } from '#lookup';
import type { ShopProfile } from '#profiles';
import { type CheckJob, type Queues, ShopBusy } from '#queue';
import type { Listing, Store } from '#store';
import type { Logger, Metrics } from '#telemetry';
import { applyReading, type Checked, needOf, planned, type Watch } from '#watches';
import { groupByRecipe, type Recipes } from './recipes.js';
import type { Relay } from './relay.js';
import { createShopShares } from './shop-share.js';

/** A job comes at its planned slot. If its turn is further off than this, it gives up its place. */
const PATIENCE_MS = 1500;
/** Check-now comes ahead of its slot, and is worth a longer wait. */
const URGENT_PATIENCE_MS = 5000;

export interface CheckParts {
  store: Pick<Store, 'watches' | 'agenda' | 'checkLog' | 'shops'>;
  queues: Pick<Queues, 'paceFor' | 'slots'>;
  reader: Pick<PageReader, 'readPage'>;
  relay: Relay;
  metrics: Metrics;
  log: Logger;
}

/** Reads one page for all of its due watches. It is safe to run twice, or late. */
export function createCheck(
  { store, queues, reader, relay, metrics, log }: CheckParts,
  { checksPerShop, logRetentionMs }: { checksPerShop: number; logRetentionMs: number },
) {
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

  async function record(listing: Listing, answer: Checked, now: Date): Promise<void> {
    const { pageKey, dueAt } = listing.watch;
    const watch = await store.watches.modifyLoaded(listing, (current, watchlist) =>
      current.pageKey === pageKey ? applyReading(current, watchlist, answer, now) : null,
    );
    if (!watch) return;
    metrics.checks.inc({ tier: answer.tier ?? 'none', status: answer.status });
    metrics.latenessSeconds.observe(Math.max(0, now.getTime() - (dueAt ?? now).getTime()) / 1000);
    await relay(watch);
  }

  async function read(
    { pageKey, shop }: CheckJob,
    { due, ...recipes }: Recipes & { due: Listing[] },
  ): Promise<void> {
    const { urgent, ...need } = needOf(due, new Date());
    const pace = queues.paceFor({ urgent, patienceMs: urgent ? URGENT_PATIENCE_MS : PATIENCE_MS });
    const answer = { ...(await reader.readPage({ ...need, ...recipes, pace })), recipe: recipes.recipe };

    const now = new Date();
    const { status, reason, tier, price, currency } = answer;
    const expiresAt = new Date(now.getTime() + logRetentionMs);
    const outcome = { status, reason, tier, price, currency };
    const watchIds = due.map(({ watch }) => watch.id);
    const isPrivate = due.some(({ watch, watchlist }) => watch.rules || watchlist.market);
    const logged = { pageKey, ...(isPrivate && { watchIds }), ...outcome, checkedAt: now, expiresAt };
    await Promise.all([
      ...due.map((listing) => record(listing, answer, now)),
      logRetentionMs > 0 && store.checkLog.append(logged),
    ]);
    log.debug({ shop, watchIds, ...outcome }, 'check');
  }

  async function checkDue(job: CheckJob, due: Listing[], shop: ShopProfile): Promise<void> {
    async function readAll() {
      for (const group of await groupByRecipe(store.shops, due, shop)) await read(job, group);
    }
    const ids = due.map(({ watch }) => watch.id);
    const asOf = new Date(job.asOfMs);
    try {
      if (await withinShare(job.shop, readAll)) return;
    } catch (error) {
      if (!(error instanceof ShopBusy)) throw error;
      // The line of the page's own shop would not hold it back from a shop that it redirects to.
      if (error.underWay) return store.agenda.lease(ids, asOf, new Date(Date.now() + error.waitMs));
    }
    await store.agenda.park(ids, asOf, job.shop);
  }

  return async function check(job: CheckJob): Promise<void> {
    try {
      const [due, shop] = await Promise.all([stillDue(job), store.shops.profile(job.shop)]);
      if (due.length > 0) await checkDue(job, due, shop);
    } finally {
      await queues.slots.release(job.shop, job.pageKey);
    }
  };
}
