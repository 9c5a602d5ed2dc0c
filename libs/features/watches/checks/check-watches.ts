import type { Logger, Metrics } from '#base/telemetry';
import type { Pace } from '#reading/fetch';
import type { PageReader } from '#reading/lookup';
import { TIERS } from '#reading/model';
import { knownOf } from '../doubt/known.js';
import { hashOf, marketFor } from '../market/market.js';
import { FAILING_STATUSES } from '../shapes.js';
import type { WatchStore } from '../store.js';
import { needsCodes, readingFor } from '../variants/follow.js';
import { applyReading } from '../verdict/apply-reading.js';
import { type Checked, hasMoved, isSameWay } from '../verdict/way.js';
import type { WatchOnList } from '../watch.js';
import { type Group, readBothWays } from './both-ways.js';
import { currentRecipe, type Profiles, type ShopRecipes, storedRecipe } from './recipes.js';

interface CheckParts {
  store: Pick<WatchStore, 'watches' | 'products' | 'checkLog' | 'markets' | 'now'>;
  profiles: Profiles;
  reader: Pick<PageReader, 'readPage'>;
  metrics: Metrics;
  log: Logger;
}

/** Checks watches of one page. `paceOf` is asked once for each group of them that is read alike. */
export type CheckWatches = (all: WatchOnList[], paceOf: (urgent: boolean) => Pace) => Promise<void>;

/** The one path from a page to its watches. It is safe to run twice, or late. */
export function createCheckWatches(
  { store, profiles, reader, metrics, log }: CheckParts,
  logRetentionMs: number,
): CheckWatches {
  const checks = metrics.counter('checks_total', 'Checks of watches.', [
    ...TIERS.map((tier) => ({ tier, status: 'ok' })),
    ...FAILING_STATUSES.map((status) => ({ tier: 'none', status })),
  ]);
  const latenessSeconds = metrics.histogram(
    'check_lateness_seconds',
    "Time from a watch's turn to its stored result.",
    [0.5, 1, 2, 5, 15, 60, 300, 900, 3600, 21_600],
  );

  async function groupOf(onList: WatchOnList, shop: ShopRecipes): Promise<Group> {
    const { watch, watchlist } = onList;
    const current = currentRecipe(onList, shop);
    // Before any price is read by it, since the list's market may be another by the next check.
    await store.markets.keep(watchlist.id, marketFor(watchlist.market, watch.shop));
    const way = hasMoved(watch) ? null : watch.basis?.way;
    const edit =
      way && !isSameWay(way, current.way)
        ? { way, former: await storedRecipe({ store, profiles }, onList) }
        : null;
    return { ...current, due: [onList], edit };
  }

  async function groupsOf(all: WatchOnList[], shop: ShopRecipes): Promise<Group[]> {
    const groups = new Map<string, Group>();
    for (const group of await Promise.all(all.map((onList) => groupOf(onList, shop)))) {
      const key = JSON.stringify([group.way, group.edit?.way, !group.edit?.former]);
      if (groups.has(key)) groups.get(key)?.due.push(...group.due);
      else groups.set(key, group);
    }
    return [...groups.values()];
  }

  async function takenFor({ watch }: WatchOnList, page: Checked): Promise<Checked> {
    const { productId: id } = watch;
    const codes = id && needsCodes(watch, page) ? await store.products.codesOf(id) : null;
    const old = page.old && {
      ...page.old,
      reading: page.old.reading && readingFor(watch, page.old.reading, codes),
    };
    return { ...readingFor(watch, page, codes), old, product: { id, codes } };
  }

  async function record(onList: WatchOnList, read: Checked, now: Date): Promise<void> {
    const { dueAt, checkRequestedAt: requestedAt } = onList.watch;
    const known = await knownOf(store, onList, read);
    const watch = await store.watches.modifyLoaded(onList, (current, watchlist) =>
      applyReading(current, watchlist, { ...read, known, requestedAt }, now),
    );
    if (!watch) return;
    checks.inc({ tier: read.tier ?? 'none', status: read.status });
    latenessSeconds.observe(Math.max(0, now.getTime() - (dueAt ?? now).getTime()) / 1000);
  }

  async function check(group: Group, pace: Pace): Promise<void> {
    const { due, way, recipe } = group;
    const answer = await readBothWays(reader.readPage, group, pace, store.now());
    // Under another URL, cookie or proxy, the same place holds another price.
    const place = answer.footing?.place && hashOf([answer.footing.place, way.url, recipe.requestKey]);
    const read = { ...answer, footing: answer.footing && { ...answer.footing, place } };

    const taken = await Promise.all(
      due.map(async (onList) => ({ onList, own: await takenFor(onList, read) })),
    );

    const now = store.now();
    const { status, reason, tier, price, currency } = read;
    const outcome = { status, reason, tier, price, currency };
    const watchIds = due.map(({ watch }) => watch.id);
    const isPrivate = way.rules || way.marketId || way.url !== due[0]?.watch.canonicalUrl;
    const times = { checkedAt: now, expiresAt: new Date(now.getTime() + logRetentionMs) };
    const variants = taken
      .filter(({ own }) => own.price !== price)
      .map(({ onList, own }) => [
        onList.watch.id,
        { status: own.status, reason: own.reason, price: own.price },
      ]);
    const logged = {
      pageKey: way.pageKey,
      ...(isPrivate && { watchIds }),
      ...(variants.length > 0 && { variants: Object.fromEntries(variants) }),
      ...outcome,
      ...times,
    };
    await Promise.all([
      ...taken.map(({ onList, own }) => record(onList, own, now)),
      logRetentionMs > 0 && store.checkLog.append(logged),
    ]);
    log.debug({ shop: due[0]?.watch.shop, watchIds, ...outcome }, 'check');
  }

  return async function checkWatches(all, paceOf) {
    if (!all[0]) return;
    for (const group of await groupsOf(all, await profiles.current(all[0].watch.shop)))
      await check(group, paceOf(group.due.some(({ watch }) => watch.checkRequestedAt !== null)));
  };
}
