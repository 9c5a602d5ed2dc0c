import { compareAmounts } from '#money';
import type { Baseline, Low } from './alert.js';

const DAY_MS = 86_400_000;
export const MAX_LOWEST_IN_DAYS = 365;
const MAX_LOWS = 24;

/** The lowest price that held in the days before `now`, the previous one included. */
export function lowestIn({ lows, previous }: Baseline, days: number, now: Date): string {
  return lows.find(({ until }) => until.getTime() > now.getTime() - days * DAY_MS)?.price ?? previous;
}

/** The lows once the price has gone from `previous` to `price`. */
export function lowsAfter(lows: Low[], previous: string, price: string, now: Date): Low[] {
  const kept = [...lows, { price: previous, until: now }].filter(
    (low) =>
      compareAmounts(low.price, price) < 0 &&
      low.until.getTime() > now.getTime() - MAX_LOWEST_IN_DAYS * DAY_MS,
  );
  return kept.length > MAX_LOWS ? mergeBriefest(kept) : kept;
}

/** The lower of two neighbours is taken to have lasted as long as the other, so no false low can follow. */
function mergeBriefest(lows: Low[]): Low[] {
  const merges = lows.flatMap(({ price }, index) => {
    const [earlier, next] = [lows[index - 1], lows[index + 1]];
    if (!earlier || !next) return [];
    return { index, spanMs: next.until.getTime() - earlier.until.getTime(), low: { ...next, price } };
  });
  const { index, low } = merges.reduce((a, b) => (b.spanMs < a.spanMs ? b : a));
  return lows.toSpliced(index, 2, low);
}
