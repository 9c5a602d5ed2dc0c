import { compareAmounts } from '#base/money';
import { type Watch, withoutReview } from '#features/watches';
import type { Priced } from './position.js';
import type { Snooze } from './product.js';

/** Only a price ends a snooze, never the lack of one: a page that is paused, gone or in doubt keeps its last. */
export function isOver({ at, shop, price }: Snooze, cheapest: Priced | null, watches: Watch[]): boolean {
  const rivals = watches.filter(({ own }) => !own).map(withoutReview);
  const isStillAsked = rivals.some(
    (rival) => rival.shop === shop && rival.latest && compareAmounts(rival.latest.price, price) === 0,
  );
  if (!isStillAsked) return true;
  if (!cheapest) return false;
  const order = compareAmounts(cheapest.price, price);
  const changedAt = rivals.find(({ id }) => id === cheapest.watchId)?.lastChange?.at;
  return order < 0 || (order > 0 && !!changedAt && changedAt > at);
}
