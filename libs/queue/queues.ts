import type { RobotsCache } from '#fetch';
import type { Flights } from '#lookup';
import { createJobQueue } from './job-queue.js';
import { createLocks } from './locks.js';
import { connectForCommands, orAway } from './redis.js';
import { createShopSlots } from './shop-slots.js';
import { createShopTurns, type ShopTerms } from './shop-turns.js';

const FLIGHT_LOCK_MS = 6000;

/** The watches of one page that were due at `asOfMs`. */
export interface CheckJob {
  pageKey: string;
  shop: string;
  watchIds: string[];
  asOfMs: number;
}

/** Send what is due for one webhook. */
export interface DeliveryJob {
  webhookId: string;
}

export interface QueueOptions {
  /** Keeps apart installations that share a Redis. */
  namespace: string;
  terms: ShopTerms;
  onError(error: Error): void;
}

/** Everything that is kept in Redis. Returns at once, and connects when Redis is there. */
export function openQueues(url: string, { namespace, terms, onError }: QueueOptions) {
  const redis = connectForCommands(url);
  redis.on('error', onError);
  // The braces keep all keys in one slot of a cluster.
  const prefix = `{${namespace}}`;
  const connection = { url, redis, prefix, onError };
  const checks = createJobQueue<CheckJob>('checks', connection);
  const deliveries = createJobQueue<DeliveryJob>('deliveries', connection);
  const repairs = createJobQueue<{ shop: string }>('repairs', connection);
  const discoveries = createJobQueue<{ id: string; index: number }>('discoveries', connection);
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
    /** One job for each webhook, so that a slow receiver holds up nothing but itself. */
    wakeWebhooks: (ids: string[]) => deliveries.add(ids.map((id) => ({ id, data: { webhookId: id } }))),
    slots: createShopSlots(redis, prefix, terms),
    paceFor: createShopTurns(redis, prefix, terms),
    flights,
    robotsCache,
    tryLock,
    /** True for the first caller after Redis has lost its data. */
    noticeWipe: async () => (await orAway(redis.set(`${prefix}:scheduled`, 1, 'NX'))) !== null,
    isUp: () => redis.status === 'ready',
    async close() {
      await Promise.all([checks, deliveries, repairs, discoveries].map((queue) => queue.close()));
      redis.disconnect();
    },
  };
}

export type Queues = ReturnType<typeof openQueues>;
