import { compareAmounts } from '#base/money';
import { DAY_MS } from '#base/schedule';
import type { HistoryRow } from '#features/events';

/** The period of Article 6a of the EU's Price Indication Directive. */
export const PRIOR_MS = 30 * DAY_MS;

/** Our lowest price in a currency that held at any time of the 30 days before `at`. `rows` are oldest first. */
export function lowestBefore(rows: HistoryRow[], at: Date, currency: string | null) {
  const start = new Date(at.getTime() - PRIOR_MS);
  const earlier = rows.filter(({ observedAt }) => observedAt < at);
  const held = earlier.slice(
    Math.max(
      0,
      earlier.findLastIndex(({ observedAt }) => observedAt <= start),
    ),
  );
  const alike = held.filter((row) => (row.currency ?? currency) === currency);
  const [lowestPrice = null] = alike.map(({ price }) => price).sort(compareAmounts);
  return {
    lowestPrice,
    isComplete: alike.length === held.length && !!held[0] && held[0].observedAt <= start,
  };
}
