import type { Pace } from '#fetch';
import type { PageReader } from '#lookup';
import { marketFor, type ProfileVersion } from '#profiles';
import type { Listing, Store } from '#store';
import type { Logger, Metrics } from '#telemetry';
import { applyReading, type Checked, hasMoved, isSameWay, type Watch } from '#watches';
import { type Group, readBothWays } from './both-ways.js';
import { currentRecipe, storedRecipe } from './recipes.js';

export interface CheckParts {
  store: Pick<Store, 'watches' | 'checkLog' | 'shops' | 'markets' | 'now'>;
  reader: Pick<PageReader, 'readPage'>;
  relay(watch: Watch): Promise<void>;
  metrics: Metrics;
  log: Logger;
}

/** Checks watches of one page. `paceOf` is asked once for each group of them that is read alike. */
export type CheckWatches = (listings: Listing[], paceOf: (urgent: boolean) => Pace) => Promise<void>;

/** The one path from a page to its watches. It is safe to run twice, or late. */
export function createCheckWatches(
  { store, reader, relay, metrics, log }: CheckParts,
  logRetentionMs: number,
): CheckWatches {
  async function groupOf(listing: Listing, shop: ProfileVersion): Promise<Group> {
    const { watch, watchlist } = listing;
    const current = currentRecipe(listing, shop);
    // Before any price is read by it, since the list's market may be another by the next check.
    await store.markets.keep(watchlist.id, marketFor(watchlist.market, watch.shop));
    const way = hasMoved(watch) ? null : watch.basis?.way;
    const edit =
      way && !isSameWay(way, current.way) ? { way, former: await storedRecipe(store, listing) } : null;
    return { ...current, due: [listing], edit };
  }

  async function groupsOf(listings: Listing[], shop: ProfileVersion): Promise<Group[]> {
    const groups = new Map<string, Group>();
    for (const group of await Promise.all(listings.map((listing) => groupOf(listing, shop)))) {
      const key = JSON.stringify([group.way, group.edit?.way, !group.edit?.former]);
      if (groups.has(key)) groups.get(key)?.due.push(...group.due);
      else groups.set(key, group);
    }
    return [...groups.values()];
  }

  async function record(listing: Listing, read: Checked, now: Date): Promise<void> {
    const { dueAt } = listing.watch;
    const watch = await store.watches.modifyLoaded(listing, (current, watchlist) =>
      applyReading(current, watchlist, read, now),
    );
    if (!watch) return;
    metrics.checks.inc({ tier: read.tier ?? 'none', status: read.status });
    metrics.latenessSeconds.observe(Math.max(0, now.getTime() - (dueAt ?? now).getTime()) / 1000);
    await relay(watch);
  }

  async function check(group: Group, pace: Pace): Promise<void> {
    const { due, way } = group;
    const read = await readBothWays(reader.readPage, group, pace, store.now());

    const now = store.now();
    const { status, reason, tier, price, currency } = read;
    const outcome = { status, reason, tier, price, currency };
    const watchIds = due.map(({ watch }) => watch.id);
    const isPrivate = way.rules || way.marketId || way.url !== due[0]?.watch.canonicalUrl;
    const times = { checkedAt: now, expiresAt: new Date(now.getTime() + logRetentionMs) };
    const logged = { pageKey: way.pageKey, ...(isPrivate && { watchIds }), ...outcome, ...times };
    await Promise.all([
      ...due.map((listing) => record(listing, read, now)),
      logRetentionMs > 0 && store.checkLog.append(logged),
    ]);
    log.debug({ shop: due[0]?.watch.shop, watchIds, ...outcome }, 'check');
  }

  return async function checkWatches(listings, paceOf) {
    if (!listings[0]) return;
    for (const group of await groupsOf(listings, await store.shops.profile(listings[0].watch.shop)))
      await check(group, paceOf(group.due.some(({ watch }) => watch.checkRequestedAt !== null)));
  };
}
