import { type JobsOptions, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { connectForWorker, orAway } from './redis.js';

// A dead or frozen worker's jobs go to another within the sum of these two.
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 5000;
const RETRY_MS = 2000;

export interface NewJob<Data> {
  /** While a job with this id is queued or running, another is dropped. */
  id: string;
  data: Data;
  delayMs?: number;
  /** Goes to the head of the queue. */
  urgent?: boolean;
}

export interface Connection {
  url: string;
  redis: Redis;
  prefix: string;
  onError(error: Error): void;
}

/** A BullMQ queue that keeps nothing of finished jobs: what is still to do is known from MongoDB. */
export function createJobQueue<Data>(name: string, { url, redis, prefix, onError }: Connection) {
  const defaultJobOptions: JobsOptions = {
    removeOnComplete: true,
    removeOnFail: true,
    attempts: 3,
    backoff: RETRY_MS,
  };
  const queue = new Queue(name, {
    connection: redis,
    prefix,
    defaultJobOptions,
    skipWaitingForReady: true,
    skipVersionCheck: true,
    skipMetasUpdate: true,
  });
  queue.on('error', onError);

  return {
    async add(jobs: NewJob<Data>[]): Promise<void> {
      if (jobs.length === 0) return;
      const bulk = jobs.map(({ id, data, delayMs = 0, urgent = false }) => ({
        name,
        data,
        opts: { jobId: `${name}-${id}`, delay: delayMs, lifo: urgent },
      }));
      await orAway(queue.addBulk(bulk));
    },

    async depth() {
      const {
        waiting = 0,
        delayed = 0,
        active = 0,
      } = await orAway(queue.getJobCounts('waiting', 'delayed', 'active'));
      return { waiting, delayed, active };
    },

    /** Runs jobs until the returned function is called, which lets those under way end by its deadline. */
    consume(handle: (data: Data) => Promise<void>, concurrency: number) {
      const connection = connectForWorker(url);
      const running = new Set<Promise<void>>();
      const run = (data: Data) => {
        const job = handle(data).finally(() => running.delete(job));
        running.add(job);
        return job;
      };
      const worker = new Worker<Data>(name, (job) => run(job.data), {
        connection,
        prefix,
        concurrency,
        lockDuration: LOCK_MS,
        stalledInterval: STALL_CHECK_MS,
        runRetryDelay: RETRY_MS,
      });
      worker.on('error', onError);
      worker.on('failed', (_, error) => onError(error));

      return async function stop(deadline: Promise<unknown>): Promise<void> {
        // BullMQ's own close waits for Redis, which may be away for good.
        const drained = connection.status === 'ready' ? worker.close() : worker.close(true);
        await Promise.race([Promise.allSettled([drained, ...running]), deadline]);
        connection.disconnect();
      };
    },

    close: () => queue.close(),
  };
}
