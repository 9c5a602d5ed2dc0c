import { compareAmounts } from '#base/money';
import { parseDurationMs } from '#base/schedule';
import type { Baseline, Cooldown, Drop, Past } from './baseline.js';
import type { Alert } from './shape.js';

export interface Moved {
  baseline: Baseline;
  drop: Drop | null;
}

const endOf = ({ since }: Cooldown, alert: Alert) =>
  new Date(since.getTime() + (alert.cooldown ? (parseDurationMs(alert.cooldown) ?? 0) : 0));

/**
 * A move from `from`, as far as a cooldown lets it be told. While one runs, it holds a drop to under the
 * announced price and discards any other. At its end, the price is judged as it is by then.
 */
export function cooled(
  { baseline, drop }: Moved,
  from: Past | undefined,
  judge: (from: Past) => Drop | null,
  alert: Alert,
  now: Date,
): Moved {
  const { cooldown, previous: price } = baseline;
  const isLower = !!cooldown && compareAmounts(price, cooldown.announced) < 0;
  if (cooldown && endOf(cooldown, alert) > now) {
    const held = cooldown.held ?? (drop && isLower && from ? from : null);
    return { baseline: { ...baseline, cooldown: { ...cooldown, held } }, drop: null };
  }

  const held = cooldown?.held;
  const released = held && isLower ? judge({ ...held, lows: [...baseline.lows, ...held.lows] }) : null;
  const told = released ? { ...released, delayed: true as const } : drop;
  if (told) {
    const next = alert.cooldown ? { since: now, announced: price, held: null } : null;
    return { baseline: { ...baseline, high: price, cooldown: next }, drop: told };
  }
  // What was held has not been announced after all, so it has not used up the peak.
  const high = held && compareAmounts(held.high, baseline.high) > 0 ? held.high : baseline.high;
  return { baseline: { ...baseline, high, cooldown: null }, drop: null };
}

/** When the cooldowns that hold a drop end. */
export function releaseTimesOf(baselines: Baseline[], alert: Alert): Date[] {
  return baselines.flatMap(({ cooldown }) => (cooldown?.held ? endOf(cooldown, alert) : []));
}
