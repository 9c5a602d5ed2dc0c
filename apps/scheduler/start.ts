import type { RunOnce } from '#base/schedule';
import { createProgress, quietErrorLog } from '#base/telemetry';
import { createDuties, type SchedulerParts, type SchedulerSettings } from './duties.js';
import { everySecond } from './every-second.js';

/** How long a dead scheduler keeps a duty from the others. */
const DUTY_LOCK_MS = 4000;

/** Calls `tick` again and again, until the returned function is called. */
export type Ticker = (tick: () => Promise<unknown>) => () => Promise<void>;

/** Any number of schedulers may run: at each tick, each duty goes to whichever takes its lock. */
export function startScheduler(
  parts: SchedulerParts,
  settings: SchedulerSettings,
  ticker: Ticker = everySecond,
) {
  const { store, queues, log } = parts;
  const onError = quietErrorLog(log, 'A scheduler duty failed; it is tried again each second.');
  const { duties, idle } = createDuties(parts, settings, onError);
  const tracked = Object.entries(duties).map(([name, runOnce]) => ({
    name,
    runOnce,
    progress: createProgress(),
  }));
  const running = new Map<string, Promise<unknown>>();

  async function perform(name: string, runOnce: RunOnce): Promise<void> {
    const lock = await queues.tryLock(name, DUTY_LOCK_MS);
    if (!lock) return;
    let pauseMs: unknown;
    try {
      pauseMs = await runOnce();
    } finally {
      await lock.end(typeof pauseMs === 'number' ? pauseMs : 0);
    }
  }

  const stopTicking = ticker(async () => {
    if (!store.isUp() || !queues.isUp()) return;
    for (const { name, runOnce, progress } of tracked.filter((duty) => !running.has(duty.name))) {
      const outcome = perform(name, runOnce).then(progress.advanced, (error) => {
        progress.failed();
        onError(error);
      });
      running.set(
        name,
        outcome.finally(() => running.delete(name)),
      );
    }
    await Promise.all(running.values());
  });

  return {
    trouble(): string | null {
      const stalled = tracked.find(({ progress }) => progress.keepsFailing());
      if (stalled) return `The scheduler's duty "${stalled.name}" keeps failing.`;
      // The other duties may rightly take minutes.
      const isStuck = tracked.some(({ name, progress }) => name === 'dispatch' && progress.isStill());
      return isStuck ? 'The scheduler queues no checks.' : null;
    },
    async stop(deadline: Promise<unknown>): Promise<void> {
      await stopTicking();
      await Promise.race([Promise.all(running.values()).then(idle), deadline]);
    },
  };
}
