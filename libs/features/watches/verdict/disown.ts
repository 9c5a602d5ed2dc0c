import { compareAmounts } from '#base/money';
import { afresh } from '../alerts/track.js';
import { withoutReview } from '../doubt/review.js';
import type { Watch } from '../watch.js';
import type { Watchlist } from '../watchlist.js';
import { announce } from './news.js';
import { ended, misreadingOf } from './spells.js';
import { hasMoved } from './way.js';

/** The watch without an amount that a person has marked as wrong, whether or not another can be read. */
export function disowned(shown: Watch, wrongPrice: string, watchlist: Watchlist, now: Date): Watch {
  const isWrong = (read: { price: string } | null) => !!read && compareAmounts(read.price, wrongPrice) === 0;
  const watch = {
    ...(isWrong(shown.latest) ? withoutReview(shown) : shown),
    unconfirmed: isWrong(shown.unconfirmed) ? null : shown.unconfirmed,
  };
  const sure = withoutReview(watch);
  if (!isWrong(sure.latest) || hasMoved(watch)) return watch;
  const after: Watch = {
    ...sure,
    spells: ended(sure, now),
    status: 'pending',
    latest: null,
    unconfirmed: null,
    basis: null,
    footing: null,
    lastChange: null,
    tracking: afresh(watch.tracking),
  };
  return announce(after, watchlist, { news: [], history: [], misreading: misreadingOf(after) }, now);
}
