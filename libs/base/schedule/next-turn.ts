import { LRUCache } from 'lru-cache';
import { firingsAfter, type Schedule } from './schedule.js';

// Someone who asks for 09:00 means it, so cron checks are spread over a minute at most.
const MAX_CRON_SPREAD_MS = 60_000;
// The parser allows for a change of the clocks only if it steps over it. Started in the hour after
// one, it loses a time that the clocks skipped and fires again at one that they repeated.
const CLOCK_CHANGE_MS = 3_600_000;

const FIRINGS_KEPT = 64;

/** By schedule, firings with the earliest time that each is known to follow. Finding one takes half a millisecond. */
const known = new LRUCache<string, Map<number, number>>({ max: 1000, memoMethod: () => new Map() });

function firingAfter(cron: string, timezone: string, gapMs: number, afterMs: number): number {
  const found = known.memo(`${cron} ${timezone}`);
  for (const [firingMs, fromMs] of found) if (fromMs <= afterMs && afterMs < firingMs) return firingMs;

  // More frequent firings are too many to step through, and the next of them is near anyway.
  const runUpMs = gapMs >= CLOCK_CHANGE_MS ? CLOCK_CHANGE_MS : 0;
  const firings = firingsAfter(cron, timezone, new Date(afterMs - runUpMs));
  let firingMs = firings.next().getTime();
  while (firingMs <= afterMs) firingMs = firings.next().getTime();
  if (found.size >= FIRINGS_KEPT) found.clear();
  found.set(firingMs, afterMs);
  return firingMs;
}

/**
 * A page's first turn later than `after`. Turns are placed by the page's key (a hex hash), so the
 * load is even and all watches of a page fall due together, also when one interval is a multiple
 * of another.
 */
export function nextTurn(schedule: Schedule, pageKey: string, after: Date): Date {
  const hash = Number.parseInt(pageKey.slice(0, 12), 16);
  const { cron, timezone, gapMs } = schedule;

  if (cron !== null) {
    const offsetMs = hash % Math.min(MAX_CRON_SPREAD_MS, Math.floor(gapMs / 2));
    return new Date(firingAfter(cron, timezone ?? 'UTC', gapMs, after.getTime() - offsetMs) + offsetMs);
  }

  const phaseMs = hash % gapMs;
  return new Date((Math.floor((after.getTime() - phaseMs) / gapMs) + 1) * gapMs + phaseMs);
}

/** The schedule's own next time, not spread. */
export function nextFiring(schedule: Schedule, after: Date): Date {
  return nextTurn(schedule, '0', after);
}
