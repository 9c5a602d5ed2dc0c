import { compareAmounts } from '#base/money';
import type { Position } from './position.js';
import type { Snooze, Standing } from './product.js';

/** Only a price ends a snooze, never the lack of one or an exchange rate: a page that is paused, gone or in doubt keeps its last. */
export function isOver(
  { shop, price, asked }: Snooze,
  before: Standing,
  { competitors, cheapest }: Position,
): boolean {
  const snoozed = competitors.filter(
    (one) => one.shop === shop && one.asked && compareAmounts(one.asked.amount, asked) === 0,
  );
  if (snoozed.length === 0) return true;
  if (!cheapest || snoozed.includes(cheapest)) return false;
  // While the snoozed offer is out of sight, the next one stands in for it.
  const hasMoved = before.cheapestId === cheapest.watchId && before.asked !== cheapest.asked?.amount;
  return hasMoved || compareAmounts(cheapest.comparablePrice, price) < 0;
}
