import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { builtPath } from '#base/package';
import { SheetError } from '#base/tables';
import type { ReadOptions } from './read.js';
import type read from './read-thread.js';
import type { ProductWish, WatchWish } from './wishes.js';

const HEAP_MB = 1536;
const TIMEOUT_MS = 120_000;
const IDLE_MS = 10_000;

function* unpacked<T>(batches: string[]): Generator<T[]> {
  for (const batch of batches) yield JSON.parse(batch);
}

/** Reads files on another thread, one at a time, so that the process goes on answering meanwhile. */
export function createSheetReader() {
  let pool: Piscina<Parameters<typeof read>[0], Awaited<ReturnType<typeof read>>> | undefined;
  const inTurn = pLimit(1);

  async function run(bytes: Buffer, options: ReadOptions) {
    pool ??= new Piscina({
      filename: builtPath('libs/features/catalogue/sheet/read-thread.js'),
      execArgv: [],
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      return await pool.run({ bytes, options }, { signal });
    } catch (error) {
      if (!signal.aborted && (error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY')
        throw error;
      throw new SheetError(
        'Reading the file takes too much time or memory. Split it, or save it as CSV.',
        'too-large',
      );
    }
  }

  return {
    async read(bytes: Buffer, options: ReadOptions) {
      const { sheet, refusal } = await inTurn(run, bytes, options);
      if (!sheet) throw new SheetError(refusal.message, refusal.kind);
      const { products, watches, ...rest } = sheet;
      return {
        ...rest,
        wishes: {
          total: products.count + watches.count,
          products: unpacked<ProductWish>(products.batches),
          watches: unpacked<WatchWish>(watches.batches),
        },
      };
    },
    close: async () => pool?.destroy(),
  };
}

/** Each in batches, to be gone through once. */
export type Wishes = Awaited<ReturnType<SheetReader['read']>>['wishes'];
export type SheetReader = ReturnType<typeof createSheetReader>;
