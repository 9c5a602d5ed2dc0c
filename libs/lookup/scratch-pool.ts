import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { PageOptions } from '#extract';
import { failedReading } from './reading.js';
import type { ScratchResult } from './visit.js';

// Two, so that one heavy page leaves a thread for the rest. More throughput comes from more workers.
const THREADS = 2;
const READ_TIMEOUT_MS = 20_000;
const THREAD_HEAP_MB = 1024;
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

  return {
    readFromScratch: (bytes: Buffer, options: PageOptions) => whenFree(read, bytes, options),
    close: () => pool.destroy(),
  };
}
