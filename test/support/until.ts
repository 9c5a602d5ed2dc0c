import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeoutMs = 120_000) {
  const deadline = Date.now() + timeoutMs;
  // The pauses grow, since a probe takes its time from the work that it waits for.
  for (let pauseMs = 30; ; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(pauseMs);
  }
}
