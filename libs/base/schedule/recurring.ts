import { conflict } from '#base/refusal';
import type { JobQueue, RunOnce } from './jobs.js';
import { nextFiring } from './next-turn.js';
import { parseSchedule, type Schedule, type ScheduleRequest } from './schedule.js';

/** Something that a worker does on a schedule, and when a person asks. */
export interface Recurring extends Schedule {
  paused: boolean;
  /** It stays in the past until the work has ended. Null while paused. */
  dueAt: Date | null;
  requestedAt: Date | null;
}

type Asked = ScheduleRequest & { paused?: boolean | undefined };

export const isRunning = ({ dueAt }: Recurring, now: Date) => dueAt !== null && dueAt <= now;

/** Due at once, also while it is paused. */
export const requested = <Work extends Recurring>(work: Work, now: Date): Work => ({
  ...work,
  requestedAt: now,
  dueAt: now,
});

export function nextDueAt(work: Recurring, now: Date, retryAt: Date | null = null): Date | null {
  if (work.requestedAt || work.paused) return work.requestedAt;
  const turn = work.cron ? nextFiring(work, now) : new Date(now.getTime() + work.gapMs);
  return retryAt && retryAt < turn ? retryAt : turn;
}

/** It is due at once, unless it is paused. */
export function newRecurring(
  { paused = false, ...asked }: Asked,
  minIntervalMs: number,
  now: Date,
): Recurring {
  return {
    ...parseSchedule(asked, minIntervalMs, now),
    paused,
    requestedAt: null,
    dueAt: paused ? null : now,
  };
}

/** After an edit, in which `every` or `cron` replaces the other. A run that is due stays so, unless it is paused. */
export function rescheduled(work: Recurring, edit: Asked, minIntervalMs: number, now: Date): Recurring {
  const { dueAt, paused: wasPaused } = work;
  const requestedAt = edit.paused && !wasPaused ? null : work.requestedAt;
  const replaced = edit.every ? { cron: null, timezone: null } : edit.cron ? { every: null } : {};
  const schedule = parseSchedule({ ...work, ...replaced, ...edit }, minIntervalMs, now);
  const edited = { ...schedule, paused: edit.paused ?? wasPaused, requestedAt, dueAt };
  const next = nextDueAt(edited, now);
  return { ...edited, dueAt: next && (wasPaused ? now : dueAt && dueAt < next ? dueAt : next) };
}

/** Stores a watchlist's work at an address, unless it has that already or too many. A retry gets what it made before. */
export async function addOnce<Work extends { id: string; watchlistId: string; url: string }>(
  stored: {
    list(watchlistId: string, paging: { limit: number }): Promise<{ items: Work[] }>;
    insert(work: Work): Promise<unknown>;
  },
  work: Work,
  { noun, most }: { noun: string; most: number },
): Promise<Work> {
  const { items } = await stored.list(work.watchlistId, { limit: most });
  const same = items.find(({ url }) => url === work.url);
  if (same?.id === work.id) return same;
  if (same) throw conflict(`The watchlist has this ${noun} already.`);
  if (items.length === most) throw conflict(`A watchlist has at most ${most} ${noun}s.`);
  await stored.insert(work);
  return work;
}

/** Queues what is due. What has a job gets no second one. A job's id may hold no colon, as a shop with a port does. */
export const createDueSweep =
  (dueIds: (now: Date) => Promise<string[]>, queue: JobQueue<{ id: string }>, now: () => Date): RunOnce =>
  async () =>
    queue.add((await dueIds(now())).map((id) => ({ id: encodeURIComponent(id), data: { id } })));
