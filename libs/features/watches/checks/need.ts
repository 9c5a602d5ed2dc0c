import { needsScratch, sharesAfter } from '../plan.js';
import type { Watch, Watchlist } from '../watch.js';

/** What one lookup must give to serve all of a page's due watches: the strictest of their needs. */
export function needOf(due: { watch: Watch; watchlist: Watchlist }[], now: Date) {
  const limits = due.map(({ watch, watchlist }) => sharesAfter(watch, watchlist, now).getTime());
  return {
    observedAfter: new Date(limits.reduce((a, b) => Math.max(a, b))),
    fromScratch: due.some(({ watch }) => needsScratch(watch, now)),
  };
}
