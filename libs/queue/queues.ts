import type { LaneJob } from '#features/discovery';
import type { DeliveryJob } from '#features/notify';
import type { CheckJob } from '#features/watches';
import type { RobotsCache, ShopTerms } from '#reading/fetch';
import type { Flights } from '#reading/lookup';
import { watchRedis } from './health.js';
import { createJobQueue } from './job-queue.js';
import { createLocks } from './locks.js';
import { connectForCommands, orAway } from './redis.js';
import { createShopSlots } from './shop-slots.js';
import { createShopTurns } from './shop-turns.js';

const FLIGHT_LOCK_MS = 6000;
const QUEUE_NAMES = [
  'checks',
  'deliveries',
  'repairs',
  'discoveries',
  'feeds',
  'assortments',
  'sweeps',
  'evidence',
];

export interface QueueOptions {
  /** Keeps apart installations that share a Redis. */
  namespace: string;
  terms: ShopTerms;
  /** A job that fails with such an error waits, however long it takes. */
  isStoreAway?(error: unknown): boolean;
  onError(error: Error): void;
}

/** Everything that is kept in Redis. Returns at once, and connects when Redis is there. */
export function openQueues(
  url: string,
  { namespace, terms, isStoreAway = () => false, onError }: QueueOptions,
) {
  const redis = connectForCommands(url);
  redis.on('error', onError);
  // The braces keep all keys in one shard, where a proxy spreads them over several.
  const prefix = `{${namespace}}`;
  // BullMQ's logs of events, which nothing reads, and the cache of robots.txt.
  const spare = {
    keys: QUEUE_NAMES.map((name) => `${prefix}:${name}:events`),
    pattern: `${prefix.replace(/[[\]]/g, '\\$&')}:robots:*`,
  };
  const health = watchRedis(redis, prefix, spare, onError);
  const options = { url, prefix, health, isStoreAway, onError };
  const checks = createJobQueue<CheckJob>('checks', redis, options);
  const deliveries = createJobQueue<DeliveryJob>('deliveries', redis, options);
  const repairs = createJobQueue<{ shop: string }>('repairs', redis, options);
  const discoveries = createJobQueue<LaneJob>('discoveries', redis, options);
  const feeds = createJobQueue<{ id: string }>('feeds', redis, options);
  const assortments = createJobQueue<{ id: string }>('assortments', redis, options);
  const sweeps = createJobQueue<{ id: string }>('sweeps', redis, options);
  const evidence = createJobQueue<{ id: string }>('evidence', redis, options);
  const all = [checks, deliveries, repairs, discoveries, feeds, assortments, sweeps, evidence];
  const tryLock = createLocks(redis, prefix);

  const flights: Flights = { begin: (key) => tryLock(`flight:${key}`, FLIGHT_LOCK_MS) };
  const robotsCache: RobotsCache = {
    get: (origin) => redis.get(`${prefix}:robots:${origin}`),
    async set(origin, text, ttlMs) {
      await redis.set(`${prefix}:robots:${origin}`, text, 'PX', ttlMs);
    },
  };

  return {
    checks,
    deliveries,
    repairs,
    discoveries,
    feeds,
    assortments,
    sweeps,
    evidence,
    /** One job for each webhook, so that a slow receiver holds up nothing but itself. */
    wakeWebhooks: (ids: string[]) => deliveries.add(ids.map((id) => ({ id, data: { webhookId: id } }))),
    slots: createShopSlots(redis, prefix, terms),
    paceFor: createShopTurns(redis, prefix, terms),
    flights,
    robotsCache,
    tryLock,
    noticeWipe: async () => (await orAway(redis.set(`${prefix}:scheduled`, 1, 'NX'))) !== null,
    ready: health.ready,
    isUp: () => health.trouble() === null,
    trouble: health.trouble,
    workerTrouble: () => all.map((queue) => queue.trouble()).find(Boolean) ?? null,
    async close() {
      health.stop();
      await Promise.all(all.map((queue) => queue.close()));
      redis.disconnect();
    },
  };
}

export type Queues = ReturnType<typeof openQueues>;
