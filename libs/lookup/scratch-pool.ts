import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { emptyOffer } from '#extract';
import type { Tasks } from './scratch-thread.js';
import type { Readers } from './visit.js';

// Pages are read one at a time: each busy thread has its own heap and compiles its own code, and more
// throughput comes from more workers. The spare threads take over while a heavy page holds one.
const THREADS = 3;
const HEAVY_AFTER_MS = 1000;
const SPARE_IDLE_MS = 5000;
// Pages that wait for a thread are most of a worker's memory.
const MAX_WAITING_PAGES = 8;

export interface ReadLimits {
  timeoutMs: number;
  heapMb: number;
}

const LIMITS: ReadLimits = { timeoutMs: 20_000, heapMb: 512 };

/** The page took too much time or memory, or is past a limit. */
export class UnreadablePage extends Error {}

export type RunTask = <Name extends keyof Tasks>(
  name: Name,
  ...args: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

/**
 * Reads pages from scratch on other threads, so that heartbeats and other jobs go on meanwhile. A
 * page that takes too much time or memory costs its thread, and is a reading without a price.
 */
export function createScratchPool(onRead: (durationMs: number) => void, { timeoutMs, heapMb } = LIMITS) {
  let pool: Piscina | undefined;
  // Pages queue here rather than in the pool, so that the deadline counts only the reading.
  const whenFree = pLimit(THREADS);
  const inTurn = pLimit(1);
  const awaitingRoom: (() => void)[] = [];

  async function onThread(name: keyof Tasks, args: unknown[]) {
    pool ??= new Piscina({
      filename: new URL('./scratch-thread.js', import.meta.url).href,
      execArgv: [],
      minThreads: 1,
      maxThreads: THREADS,
      idleTimeout: SPARE_IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: heapMb },
    });
    const started = performance.now();
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      return await pool.run({ name, args }, { signal });
    } catch (error) {
      const cause = signal.aborted ? `it took over ${timeoutMs / 1000} s` : (error as Error).message;
      throw new UnreadablePage(`The page could not be read: ${cause}.`);
    } finally {
      if (name === 'read') onRead(performance.now() - started);
    }
  }

  const run: RunTask = (name, ...args) =>
    new Promise((resolve) => {
      inTurn(() => {
        const room = inTurn.pendingCount === 0 ? Infinity : MAX_WAITING_PAGES - inTurn.pendingCount;
        for (const admit of awaitingRoom.splice(0, room)) admit();
        const result = whenFree(onThread, name, args);
        resolve(result);
        return Promise.race([Promise.allSettled([result]), sleep(HEAVY_AFTER_MS, null, { ref: false })]);
      });
    });

  const readFromScratch: Readers['readFromScratch'] = (...args) =>
    run('read', ...args).catch(({ message: reason }: UnreadablePage) => ({
      offer: emptyOffer('no-price'),
      explanation: { reason, candidates: [] },
      pattern: null,
    }));

  return {
    run,
    readFromScratch,

    /** Resolves when one more page would not have long to wait for a thread. */
    room: () =>
      new Promise<void>((resolve) =>
        inTurn.pendingCount < MAX_WAITING_PAGES ? resolve() : awaitingRoom.push(resolve),
      ),

    close: async () => pool?.destroy(),
  };
}
