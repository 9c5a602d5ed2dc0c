import { DelayedError, type Job, Worker } from 'bullmq';
import { createProgress } from '#base/telemetry';
import { createWorkerBackend } from './backend.js';
import type { Health } from './health.js';
import { connectForWorker, LONGEST_BLOCK_SECONDS, RedisAway } from './redis.js';

// A dead or frozen worker's jobs go to another within the first, and up to twice the second.
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 1000;
export const RETRY_MS = 2000;

export interface ConsumerOptions {
  url: string;
  prefix: string;
  health: Health;
  isStoreAway(error: unknown): boolean;
  onError(error: Error): void;
}

/** Runs the jobs of one queue, from when Redis is there. */
export function startConsumer<Data>(
  name: string,
  handle: (data: Data) => Promise<void>,
  concurrency: number,
  { url, prefix, health, isStoreAway, onError }: ConsumerOptions,
) {
  const connection = connectForWorker(url);
  const running = new Set<Promise<void>>();
  const [asking, finishing] = [createProgress(), createProgress()];

  async function run(job: Job<Data>, token?: string): Promise<void> {
    const work = handle(job.data);
    running.add(work);
    try {
      await work;
      finishing.advanced();
    } catch (error) {
      finishing.failed();
      if (!(error instanceof RedisAway || isStoreAway(error))) throw error;
      // An outage costs no attempt: a check that is given up would wait for its lease to run out.
      onError(error as Error);
      await job.moveToDelayed(Date.now() + RETRY_MS, token);
      throw new DelayedError();
    } finally {
      running.delete(work);
    }
  }

  const worker = new Worker<Data>(
    name,
    run,
    {
      connection,
      prefix,
      concurrency,
      autorun: false,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: RETRY_MS,
      drainDelay: LONGEST_BLOCK_SECONDS,
    },
    createWorkerBackend(health.aheadMs, asking.advanced),
  );
  worker.on('error', onError);
  worker.on('failed', (_, error) => onError(error));
  // Whoever opened the queues hears of a refusal.
  health.ready.then(
    () => worker.run().catch(onError),
    () => null,
  );

  return {
    trouble(): string | null {
      if (finishing.keepsFailing()) return `The jobs of the ${name} queue keep failing.`;
      // A worker with room asks for a job every few seconds, also while there is none.
      const isStuck = running.size < concurrency && asking.isStill();
      return isStuck ? `The worker cannot take jobs from the ${name} queue.` : null;
    },

    /** Lets the jobs under way end by the deadline. */
    async stop(deadline: Promise<unknown>): Promise<void> {
      // BullMQ's own close waits for Redis, which may be away for good.
      const drained = connection.status === 'ready' ? worker.close() : worker.close(true);
      await Promise.race([Promise.allSettled([drained, ...running]), deadline]);
      connection.disconnect();
    },
  };
}
