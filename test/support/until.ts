import { setTimeout as sleep } from 'node:timers/promises';

// In tests the pauses grow, since a probe takes its time from the work that it waits for. The benchmarks and
// the fault run time their waits, so theirs stay short.
const LONGEST_PAUSE_MS = process.env.VITEST ? 250 : 40;

const waiters = new Set<() => void>();

/** Calls `listener` whenever a test waits, until the returned function is called. */
export function onEachWait(listener: () => void) {
  waiters.add(listener);
  return () => waiters.delete(listener);
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeoutMs = 120_000) {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 30; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    for (const listener of waiters) listener();
    await sleep(pauseMs);
  }
}
