import { compareAmounts } from '#money';
import { parseDurationMs } from '#schedule';
import type { Alert, Drop } from './alert.js';

export interface PricedDrop extends Drop {
  price: string;
  currency: string | null;
}

/** The quiet time after a drop was announced. A watch has at most one for each currency. */
export interface Cooldown<D extends PricedDrop> {
  currency: string | null;
  since: Date;
  announced: string;
  /** The lowest drop since, if any was under the announced price. */
  held: D | null;
}

export interface Cooled<D extends PricedDrop> {
  cooldowns: Cooldown<D>[];
  /** To announce now. */
  drops: D[];
}

const endMsOf = ({ since }: { since: Date }, alert: Alert | null) =>
  since.getTime() + (alert?.cooldown ? (parseDurationMs(alert.cooldown) ?? 0) : 0);

function startedBy<D extends PricedDrop>(drops: D[], alert: Alert | null, now: Date): Cooldown<D>[] {
  if (!alert?.cooldown) return [];
  return drops.map(({ currency, price }) => ({ currency, since: now, announced: price, held: null }));
}

/** Ends the cooldowns whose time is up. What one held is announced, and starts the next. */
export function endCooldowns<D extends PricedDrop>(
  cooldowns: Cooldown<D>[],
  alert: Alert | null,
  now: Date,
): Cooled<D> {
  const running = cooldowns.filter((cooldown) => endMsOf(cooldown, alert) > now.getTime());
  const drops = cooldowns.flatMap((one) => (one.held && !running.includes(one) ? [one.held] : []));
  return { cooldowns: [...running, ...startedBy(drops, alert, now)], drops };
}

/** Announces a drop, unless a cooldown runs: that holds a new low, and discards any other drop. */
export function admitDrop<D extends PricedDrop>(
  running: Cooldown<D>[],
  drop: D,
  alert: Alert | null,
  now: Date,
): Cooled<D> {
  const cooldown = running.find(({ currency }) => currency === drop.currency);
  if (!cooldown) return { cooldowns: [...running, ...startedBy([drop], alert, now)], drops: [drop] };
  if (compareAmounts(drop.price, cooldown.held?.price ?? cooldown.announced) >= 0)
    return { cooldowns: running, drops: [] };
  // One event stands for all that were held, so it tells the whole fall.
  const held = { ...drop, previousPrice: (cooldown.held ?? drop).previousPrice };
  return { cooldowns: running.map((one) => (one === cooldown ? { ...one, held } : one)), drops: [] };
}

/** When the first held drop is due; null if none is held. */
export function releaseAtOf(cooldowns: Cooldown<PricedDrop>[], alert: Alert | null): Date | null {
  const ends = cooldowns.filter(({ held }) => held).map((cooldown) => endMsOf(cooldown, alert));
  return ends.length > 0 ? new Date(Math.min(...ends)) : null;
}
