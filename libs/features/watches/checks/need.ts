import { needsScratch, sharesAfter } from '../plan.js';
import type { WatchOnList } from '../watch.js';

/** What one lookup must give to serve all of a page's due watches: the strictest of their needs. */
export function needOf(due: WatchOnList[], now: Date) {
  const limits = due.map(({ watch, watchlist }) => sharesAfter(watch, watchlist, now).getTime());
  return {
    observedAfter: new Date(limits.reduce((a, b) => Math.max(a, b))),
    fromScratch: due.some(({ watch }) => needsScratch(watch, now)),
  };
}
