import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { PageOptions } from '#extract';
import { failedReading } from './reading.js';
import type { ScratchResult } from './visit.js';

// Pages are read one at a time: each busy thread has its own heap and compiles its own code, and more
// throughput comes from more workers. The other threads take over while a heavy page holds one.
const THREADS = 3;
const HEAVY_AFTER_MS = 500;
const READ_TIMEOUT_MS = 20_000;
const THREAD_HEAP_MB = 512;
const IDLE_TIMEOUT_MS = 10 * 60_000;

/**
 * Reads pages from scratch on other threads, so that heartbeats and other jobs go on meanwhile. A
 * page that takes too much time or memory costs its thread, and is a reading without a price.
 */
export function createScratchPool(onRead: (durationMs: number) => void) {
  const pool = new Piscina({
    filename: new URL('./scratch-thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: IDLE_TIMEOUT_MS,
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  // Pages queue here rather than in the pool, so that the deadline counts only the reading.
  const whenFree = pLimit(THREADS);

  async function read(bytes: Buffer, options: PageOptions): Promise<ScratchResult> {
    const started = performance.now();
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    try {
      return await pool.run({ bytes, options }, { signal });
    } catch (error) {
      const cause = signal.aborted ? `it took over ${READ_TIMEOUT_MS / 1000} s` : (error as Error).message;
      const reason = `The page could not be read: ${cause}.`;
      const offer = { ...failedReading('no-price', reason, new Date()), status: 'no-price' as const };
      return { offer, explanation: { reason, candidates: [] }, pattern: null };
    } finally {
      onRead(performance.now() - started);
    }
  }

  const inTurn = pLimit(1);
  const readFromScratch = (bytes: Buffer, options: PageOptions) =>
    new Promise<ScratchResult>((resolve) => {
      inTurn(() => {
        const result = whenFree(read, bytes, options);
        resolve(result);
        return Promise.race([result, sleep(HEAVY_AFTER_MS, null, { ref: false })]);
      });
    });

  return {
    readFromScratch,
    close: () => pool.destroy(),
  };
}
