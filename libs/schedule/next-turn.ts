import { firingsAfter, type Schedule } from './schedule.js';

// Someone who asks for 09:00 means it, so cron checks are spread over a minute at most.
const MAX_CRON_SPREAD_MS = 60_000;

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
    const firing = firingsAfter(cron, timezone ?? 'UTC', new Date(after.getTime() - offsetMs)).next();
    return new Date(firing.getTime() + offsetMs);
  }

  const phaseMs = hash % gapMs;
  return new Date((Math.floor((after.getTime() - phaseMs) / gapMs) + 1) * gapMs + phaseMs);
}
