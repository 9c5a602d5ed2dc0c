import { createHash } from 'node:crypto';
import { UNTRACKED } from '#alerts';
import { canonicalUrl, shopOf } from '#urls';
import { planned } from './plan.js';
import type { Page, Watch, Watchlist, WatchSettings } from './watch.js';

export type WatchEdit = Partial<WatchSettings> & { url?: string };

export function pageOf(url: string): Page {
  const canonical = canonicalUrl(url);
  return {
    url,
    canonicalUrl: canonical,
    pageKey: createHash('sha256').update(canonical).digest('hex').slice(0, 32),
    shop: shopOf(canonical),
  };
}

/** A watch that is due at once. */
export function newWatch(
  id: string,
  request: WatchEdit & { url: string },
  watchlist: Watchlist,
  now: Date,
): Watch {
  const {
    url,
    label = null,
    alert = null,
    paused = false,
    priority = false,
    productId = null,
    own = false,
  } = request;
  return planned(
    {
      id,
      watchlistId: watchlist.id,
      ...pageOf(url),
      label,
      alert,
      paused,
      priority,
      productId,
      own,
      createdAt: now,
      version: 0,
      status: 'pending',
      reason: null,
      checkedAt: null,
      checkRequestedAt: null,
      failures: 0,
      observedAt: null,
      latest: null,
      lastChange: null,
      tracking: UNTRACKED,
      stock: null,
      failing: false,
      cooldowns: [],
      releaseAt: null,
      moved: false,
      sequence: 0,
      outbox: [],
    },
    watchlist,
  );
}

export function editWatch(watch: Watch, { url, ...settings }: WatchEdit, watchlist: Watchlist): Watch {
  const edited = { ...watch, ...settings, ...(url === undefined ? {} : pageOf(url)) };
  edited.own &&= edited.productId !== null;
  if (edited.pageKey === watch.pageKey) return planned(edited, watchlist);
  return planned({ ...edited, moved: true, status: 'pending', reason: null, failures: 0 }, watchlist);
}

/** Makes the watch due now, also while it is paused. */
export function requestCheck(watch: Watch, watchlist: Watchlist, now: Date): Watch {
  return planned({ ...watch, checkRequestedAt: now }, watchlist);
}
