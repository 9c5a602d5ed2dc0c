import type { Alert } from '../api/types.js';
import { countOf, formatMoney } from './numbers.js';

/** The conditions, any of which fires. `usualCurrency`, the watchlist's or else the page's, stands in if the alert names none. */
export function conditionsOf(alert: Alert | null, usualCurrency?: string | null): string[] {
  const { below, dropPercent, dropAmount, lowestInDays, currency = usualCurrency } = alert ?? {};
  return [
    below && `Below ${formatMoney(below, currency)}`,
    dropPercent && `Down ${dropPercent.toLocaleString()}%`,
    dropAmount && `Down ${formatMoney(dropAmount, currency)}`,
    lowestInDays && `Lowest in ${countOf(lowestInDays, 'day')}`,
  ].filter((condition) => typeof condition === 'string');
}

/** Those of a list's alert that a watch's own does not set itself. */
export function inheritedBy(own: Alert | null, listed: Alert | null): Alert {
  const kept = Object.entries(listed ?? {}).filter(
    ([field]) => field === 'currency' || !own?.[field as keyof Alert],
  );
  return Object.fromEntries(kept);
}
