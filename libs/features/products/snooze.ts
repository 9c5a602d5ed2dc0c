import { compareAmounts } from '#base/money';
import { type Watch, withoutReview } from '#features/watches';
import type { Priced } from './position.js';
import type { Snooze, Standing } from './product.js';

/** Only a price ends a snooze, never the lack of one: a page that is paused, gone or in doubt keeps its last. */
export function isOver(
  { at, shop, price }: Snooze,
  before: Standing,
  cheapest: Priced | null,
  watches: Watch[],
): boolean {
  const rivals = watches.filter(({ own }) => !own).map(withoutReview);
  const isStillAsked = rivals.some(
    (rival) => rival.shop === shop && rival.latest && compareAmounts(rival.latest.price, price) === 0,
  );
  if (!isStillAsked) return true;
  if (!cheapest) return false;
  // While the snoozed offer is out of sight, the next one stands in for it.
  const change = rivals.find(({ id }) => id === cheapest.watchId)?.lastChange;
  const hasMoved =
    !!change && change.at > at && before.competitor === cheapest.shop && before.cheapest === change.from;
  return hasMoved || compareAmounts(cheapest.price, price) < 0;
}
