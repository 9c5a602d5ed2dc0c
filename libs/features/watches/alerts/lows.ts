import { compareAmounts } from '#base/money';
import type { Low, Past } from './baseline.js';

const DAY_MS = 86_400_000;
export const MAX_LOWEST_IN_DAYS = 365;

/** The lowest price that held in the days before `now`, the previous one included. */
export function lowestIn({ lows, previous }: Past, days: number, now: Date): string {
  return lows.find(({ until }) => until.getTime() > now.getTime() - days * DAY_MS)?.price ?? previous;
}

/** The lows once the price has gone from `previous` to `price`. */
export function lowsAfter(lows: Low[], previous: string, price: string, now: Date): Low[] {
  return [...lows, { price: previous, until: now }].filter(
    (low) =>
      compareAmounts(low.price, price) < 0 &&
      low.until.getTime() > now.getTime() - MAX_LOWEST_IN_DAYS * DAY_MS,
  );
}
