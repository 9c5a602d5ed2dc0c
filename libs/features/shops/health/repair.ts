import { createHash } from 'node:crypto';
import type { JobQueue, RunOnce } from '#base/schedule';
import type { Logger } from '#base/telemetry';
import { currentRecipe, type Watch, withoutReview } from '#features/watches';
import { type PaceFor, ShopBusy } from '#reading/fetch';
import { MIN_LOST_PAGES, type Repair, type Witness } from '#reading/locators';
import { type PageReader, UnreadablePage } from '#reading/lookup';
import { recipeOf, recipesOf } from '../profile/recipe.js';
import type { ShopStore } from '../store.js';
import { afterRepair, needsRepair, recovered, type Shop } from './health.js';

const SAMPLED_PAGES = 18;
const PATIENCE_MS = 60_000;
const SWEEP_PAUSE_MS = 2000;

interface RepairParts {
  store: ShopStore;
  queues: { paceFor: PaceFor };
  reader: PageReader;
  log: Logger;
}

/** Fetches some pages of a shop whose locators miss, and adopts the new ones that they agree on. */
export function createRepair({ store, queues, reader, log }: RepairParts, stopping: AbortSignal) {
  /** Half are lost already. The others tell how far the damage goes. */
  async function sampleOf(shop: string): Promise<Watch[]> {
    const [lost = [], found = []] = await Promise.all(
      (['lost', 'found'] as const).map((locating) =>
        store.shopWatches.sample(shop, SAMPLED_PAGES, { locating }),
      ),
    );
    const preferred = [...lost.slice(0, SAMPLED_PAGES / 2), ...found, ...lost];
    return [...new Map(preferred.map((watch) => [watch.pageKey, watch])).values()].slice(0, SAMPLED_PAGES);
  }

  async function witnessesOf(shop: Shop, watches: Watch[]): Promise<Witness[]> {
    const witnesses: Witness[] = [];
    for (const watch of watches) {
      stopping.throwIfAborted();
      const { latest, watchlistId } = withoutReview(watch);
      const watchlist = await store.watchlists.get(watchlistId);
      if (!watchlist) continue;
      const { way, recipe } = currentRecipe({ watch, watchlist }, recipesOf(shop));
      // It goes ahead of the shop's checks, which would only fail.
      const page = await reader.downloadShown(
        way.url,
        recipe,
        queues.paceFor({ urgent: true, patienceMs: PATIENCE_MS }),
      );
      if ('bytes' in page && latest)
        witnesses.push({ ...page, price: latest.variant?.shownPrice ?? latest.price, title: latest.title });
    }
    return witnesses;
  }

  /** Null if the shop gives no turn, as when its budget is spent: that waits for the next hourly try. */
  async function attempt(shop: Shop, watches: Watch[]): Promise<Repair | null> {
    try {
      return await reader.run('repair', await witnessesOf(shop, watches), recipeOf(shop).guide);
    } catch (error) {
      if (error instanceof ShopBusy) return null;
      if (error instanceof UnreadablePage) return { kind: 'broken', reason: error.message, lostShare: 1 };
      throw error;
    }
  }

  return async function repair({ shop: id }: { shop: string }): Promise<void> {
    const [shop, counts, watches] = await Promise.all([
      store.shops.get(id),
      store.shopWatches.lostCounts(),
      sampleOf(id),
    ]);
    const lost = counts.find((count) => count.id === id)?.lost ?? 0;
    if (!watches[0] || !needsRepair(shop, lost, store.now())) return;

    const result = await attempt(shop, watches);
    const damage = { lost, url: watches[0].url, watchlistIds: await store.shopWatches.watchlistIds(id) };
    // A user's edit meanwhile makes the result void.
    await store.shops.modify(id, (current) =>
      current.version === shop.version ? afterRepair(current, result, damage, store.now()) : null,
    );
    log.info({ shop: id, outcome: result?.kind ?? 'postponed', pages: watches.length }, 'repair');
    if (result && result.kind !== 'broken') await store.shopWatches.recheck(id, 'lost', store.now());
  };
}

/** Queues a repair for each shop whose locators have broken, and clears those that are read again. */
export const createRepairSweep =
  ({ shops, shopWatches, now }: ShopStore, repairs: JobQueue<{ shop: string }>): RunOnce =>
  async () => {
    const damaged = (await shopWatches.lostCounts()).filter(({ lost }) => lost >= MIN_LOST_PAGES);
    for (const { id, lost } of damaged) {
      if (needsRepair(await shops.get(id), lost, now()))
        await repairs.add([{ id: createHash('sha1').update(id).digest('base64url'), data: { shop: id } }]);
    }
    for (const id of await shops.underRepair())
      if (!damaged.some((shop) => shop.id === id)) await shops.modify(id, recovered);
    return SWEEP_PAUSE_MS;
  };
