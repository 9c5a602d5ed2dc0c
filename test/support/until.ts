import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeoutMs = 45_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(40);
  }
}
