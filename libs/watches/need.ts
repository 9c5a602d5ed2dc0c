import { sharesAfter } from './plan.js';
import type { Watch, Watchlist } from './watch.js';

/** What one lookup must give to serve all of a page's due watches: the strictest of their needs. */
export function needOf(due: { watch: Watch; watchlist: Watchlist }[], now: Date) {
  const limits = due.map(({ watch, watchlist }) => sharesAfter(watch, watchlist, now)?.getTime() ?? Infinity);
  const limitMs = limits.reduce((a, b) => Math.max(a, b), 0);
  return {
    canonicalUrl: due[0]?.watch.canonicalUrl ?? '',
    observedAfter: limitMs === Infinity ? null : new Date(limitMs),
    knownPrices: due.flatMap(({ watch }) =>
      watch.tracking.baselines.map(({ previous, currency }) => ({ amount: previous, currency })),
    ),
    urgent: due.some(({ watch }) => watch.checkRequestedAt !== null),
  };
}
