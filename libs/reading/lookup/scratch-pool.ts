import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { builtPath } from '#base/package';
import { Refusal } from '#base/refusal';
import { shopOf } from '#base/urls';
import { MAX_PAGE_BYTES, ORDINARY_PAGE_BYTES, type Room } from '#reading/fetch';
import { bareExplanation, emptyOffer } from '#reading/model';
import type { Download } from './response.js';
import type { Tasks } from './scratch-thread.js';
import { createShopBudget } from './shop-budget.js';
import { createShopLine } from './shop-line.js';
import type { ScratchResult } from './visit.js';

const LANES = {
  // Pages are read one at a time: each busy thread has its own heap and compiles its own code, and more
  // throughput comes from more workers.
  ordinary: { minThreads: 1, maxThreads: 1 },
  // These take over while a heavy page holds that one. In its pool, one of them could outlive it and its compiled code.
  spare: { minThreads: 0, maxThreads: 2 },
  // A large page swells the heap of its thread, so all share one, which ends when it is idle.
  large: { minThreads: 0, maxThreads: 1 },
};
/** On the corpus, 12 instead of V8's 48 saves 45 MB, and makes a reading a seventh dearer. */
const YOUNG_MB = { ordinary: 12, spare: 12, large: 48 };
/** Real pages reach 5 MB. A thread for each of them would cost more to start than they do to read. */
const LARGE_LANE_BYTES = 3 * ORDINARY_PAGE_BYTES;
/** Both of time and of the process's CPU: on a machine that has none to spare, another thread would only take memory. */
const HEAVY_AFTER_MS = 2000;
/** A thread's first pages include loading and compiling its code. */
const WARMING = { pages: 10, heavyAfterMs: 4000 };
const HEAVY_POLL_MS = 100;
const SPARE_IDLE_MS = 5000;
// Pages that wait for a thread are most of a worker's memory.
const MAX_WAITING_PAGES = 4;
/** For large pages, from their download to the end of their reading. One shop gets half. */
const ROOM_BYTES = 4 * MAX_PAGE_BYTES;
/** A quarter of a worker's usual places. */
const CROWD = 32;

export interface ReadLimits {
  timeoutMs: number;
  heapMb: number;
}

const LIMITS: ReadLimits = { timeoutMs: 20_000, heapMb: 512 };

/** The page took too much time or memory, or is past a limit. */
export class UnreadablePage extends Refusal {
  constructor(cause: string) {
    super('unusable', `The page could not be read: ${cause}.`);
  }
}

export type RunTask = <Name extends keyof Tasks>(
  name: Name,
  ...args: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

/** Whose pages a task reads, and their size. It takes a page and its options first, or a list of both. */
function loadOf([first, second]: unknown[]): { shop: string; bytes: number } {
  const pages = (Array.isArray(first) ? first : [{ bytes: first, options: second }]) as Download[];
  const url = URL.parse(pages[0]?.options?.url ?? '');
  return { shop: url ? shopOf(url) : '', bytes: pages.reduce((sum, { bytes }) => sum + bytes.length, 0) };
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Resolves when `work` ends, or that much time has passed and the process has used that much CPU. */
function endOrLimit(work: Promise<unknown>, limitMs: number): Promise<void> {
  const [startMs, startCpuMs] = [performance.now(), cpuMs()];
  const isOver = () => Math.min(performance.now() - startMs, cpuMs() - startCpuMs) >= limitMs;
  return new Promise((resolve) => {
    const end = () => resolve(clearInterval(poll));
    const poll = setInterval(() => isOver() && end(), HEAVY_POLL_MS).unref();
    work.then(end, end);
  });
}

/**
 * Reads pages from scratch on other threads, so that heartbeats and other jobs go on meanwhile. A
 * page that takes too much time or memory costs its thread, and is a reading without a price.
 */
export function createScratchPool(onRead: (durationMs: number) => void, { timeoutMs, heapMb } = LIMITS) {
  const pools = new Map<keyof typeof LANES, Piscina>();
  // Pages queue here rather than in the pools, so that the deadline counts only the reading.
  const whenFree = pLimit(LANES.ordinary.maxThreads + LANES.spare.maxThreads);
  const turns = createShopBudget(1);
  const awaitingThread = createShopLine<{ shop: string; admit(): void }>();
  const decoding = createShopBudget(1);
  let onTurn: (() => void) | undefined;
  let started = 0;
  let isOrdinaryBusy = false;
  const largeTurns = createShopBudget(1);
  const largeBytes = createShopBudget(ROOM_BYTES, ROOM_BYTES / 2);

  async function onThread(lane: keyof typeof LANES, name: keyof Tasks, args: unknown[]) {
    const pool =
      pools.get(lane) ??
      new Piscina({
        ...LANES[lane],
        filename: builtPath('libs/reading/lookup/scratch-thread.js'),
        execArgv: [],
        idleTimeout: SPARE_IDLE_MS,
        resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: YOUNG_MB[lane] },
      });
    pools.set(lane, pool);
    const startedMs = performance.now();
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      return await pool.run({ name, args }, { signal });
    } catch (error) {
      const cause = signal.aborted ? `it took over ${timeoutMs / 1000} s` : (error as Error).message;
      throw new UnreadablePage(cause);
    } finally {
      if (name === 'read') onRead(performance.now() - startedMs);
    }
  }

  function onFreeThread(name: keyof Tasks, args: unknown[]) {
    if (isOrdinaryBusy) return onThread('spare', name, args);
    isOrdinaryBusy = true;
    return onThread('ordinary', name, args).finally(() => {
      isOrdinaryBusy = false;
    });
  }

  function admitDownloads(): void {
    let places = turns.waiting() === 0 ? Infinity : MAX_WAITING_PAGES - turns.waiting() - decoding.waiting();
    for (let next = awaitingThread.peek(); next && places-- > 0; next = awaitingThread.peek()) {
      awaitingThread.shift(next.shop);
      next.admit();
    }
  }

  const run: RunTask = async (name, ...args) => {
    const { shop, bytes } = loadOf(args);
    const leaveRoom = bytes > ORDINARY_PAGE_BYTES ? largeBytes.hold(shop, bytes) : null;
    if (bytes > LARGE_LANE_BYTES) {
      const endTurn = await largeTurns.take(shop, 1);
      return onThread('large', name, args).finally(endTurn).finally(leaveRoom);
    }
    const endTurn = await turns.take(shop, 1);
    admitDownloads();
    onTurn?.();
    const result = whenFree(onFreeThread, name, args);
    endOrLimit(result, started++ < WARMING.pages ? WARMING.heavyAfterMs : HEAVY_AFTER_MS).then(endTurn);
    return result.finally(leaveRoom);
  };

  async function readerInSight(shop: string): Promise<void> {
    const letNext = await decoding.take(shop, 1);
    while (turns.waiting() >= MAX_WAITING_PAGES)
      await new Promise<void>((resolve) => {
        onTurn = resolve;
      });
    // By then this page waits for the thread, and is counted.
    nextTurn().then(letNext);
  }

  const room: Room = {
    tryTake: largeBytes.tryTake,
    take: largeBytes.take,
    isCrowded: (shop) => largeBytes.waiting() >= CROWD && largeBytes.isWaiting(shop),
  };

  const readFromScratch = (...args: Parameters<Tasks['read']>): Promise<ScratchResult> =>
    run('read', ...args).catch(({ message: reason }: UnreadablePage) => ({
      offer: emptyOffer('no-price'),
      explanation: bareExplanation(reason),
      pattern: null,
    }));

  return {
    run,
    readFromScratch,
    room,
    /** For a page that is sure to be read from scratch. */
    scratchRoom: { ...room, readerInSight },

    /** Resolves when one more page would not have long to wait for a thread. */
    threadInSight: (shop: string) =>
      new Promise<void>((admit) =>
        turns.waiting() < MAX_WAITING_PAGES ? admit() : awaitingThread.push(shop, { shop, admit }),
      ),

    close: () => Promise.all([...pools.values()].map((pool) => pool.destroy())),
  };
}
