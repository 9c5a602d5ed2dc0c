import type { Redis } from 'ioredis';
import type { Bookings } from '#features/signs';
import { type CheckQueues, LEASE_MS } from '#features/watches';
import type { ShopTerms } from '#reading/fetch';
import { defineScript } from './redis.js';
import { BOOK, RESERVE } from './shop-scripts.js';

/** Two ticks: slots planned further ahead would only keep urgent checks waiting. */
const HORIZON_MS = 2000;
/** A shop has at most this many seconds' worth of jobs in Redis, also while no worker runs. */
const MAX_QUEUED_SECONDS = 8;
const MAX_JOBS_PER_SHOP = 512;

export function createShopSlots(
  redis: Redis,
  prefix: string,
  terms: ShopTerms,
): CheckQueues['slots'] & Bookings {
  const book = defineScript<[number, number]>(redis, 'book', 1, BOOK);
  const reserve = defineScript<number[]>(redis, 'reserve', 2, RESERVE);
  const jobsKey = (shop: string) => `${prefix}:jobs:${shop}`;

  async function limitsOf(shop: string) {
    const rate = await terms.rateOf(shop);
    const maxJobs = Math.min(Math.ceil(rate * MAX_QUEUED_SECONDS) + 1, MAX_JOBS_PER_SHOP);
    return {
      gapMs: 1000 / rate,
      maxJobs,
      perTick: Math.min(Math.ceil((rate * HORIZON_MS) / 1000) + 1, maxJobs),
    };
  }

  return {
    perTick: async (shop) => (await limitsOf(shop)).perTick,

    async reserve(shop, pageKeys) {
      const { gapMs, maxJobs, perTick } = await limitsOf(shop);
      return reserve(
        `${prefix}:shop:${shop}`,
        jobsKey(shop),
        gapMs,
        HORIZON_MS,
        maxJobs,
        LEASE_MS,
        ...pageKeys.slice(0, perTick),
      );
    },

    async book(shop) {
      const [delayMs, gapMs] = await book(`${prefix}:shop:${shop}`, (await limitsOf(shop)).gapMs);
      return { delayMs, gapMs };
    },

    async release(shop, pageKey) {
      // If Redis is away, the slot runs out with its lease.
      await redis.zrem(jobsKey(shop), pageKey).catch(() => null);
    },
  };
}
