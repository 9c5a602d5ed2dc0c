import { type JobsOptions, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { NewJob } from '#base/schedule';
import { type ConsumerOptions, RETRY_MS, startConsumer } from './consumer.js';
import { orAway } from './redis.js';

/** A BullMQ queue that keeps nothing of finished jobs: what is still to do is known from MongoDB. */
export function createJobQueue<Data>(name: string, redis: Redis, options: ConsumerOptions) {
  const { prefix, health, onError } = options;
  let consumer: ReturnType<typeof startConsumer> | undefined;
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
      const timestamp = Date.now() + health.aheadMs();
      const bulk = jobs.map(({ id, data, delayMs = 0, urgent = false }) => ({
        name,
        data,
        opts: { jobId: `${name}-${id}`, timestamp, delay: delayMs, lifo: urgent },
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
      consumer = startConsumer(name, handle, concurrency, options);
      return consumer.stop;
    },

    /** Why this process does not get on with the queue's jobs, if it runs them. */
    trouble: () => consumer?.trouble() ?? null,

    close: () => queue.close(),
  };
}
