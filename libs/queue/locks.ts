import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { TryLock } from '#base/schedule';
import { defineScript } from './redis.js';

/**
 * Locks that only save work: nothing is wrong if two processes hold one, as after a wipe. A lock is
 * renewed while its holder lives, and is free `ttlMs` after the holder dies.
 */
export function createLocks(redis: Redis, prefix: string): TryLock {
  const take = defineScript<'OK' | null>(
    redis,
    'takeLock',
    1,
    `return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2], 'NX')`,
  );
  const expireIfMine = defineScript<number>(
    redis,
    'expireIfMine',
    1,
    `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('PEXPIRE', KEYS[1], ARGV[2]) end`,
  );

  return async function tryLock(name, ttlMs) {
    const key = `${prefix}:lock:${name}`;
    const holder = randomUUID();
    if (!(await take(key, holder, ttlMs))) return null;

    // If Redis is away, the lock runs out by itself.
    const expireIn = (ms: number) => expireIfMine(key, holder, Math.round(ms)).catch(() => null);
    const renewal = setInterval(() => expireIn(ttlMs), ttlMs / 3);
    return {
      async end(afterMs = 0) {
        clearInterval(renewal);
        await expireIn(afterMs);
      },
    };
  };
}
