import { Redis } from 'ioredis';

const ANSWER_MS = 3000;
const RECONNECT_MS = 500;
/** A wait for a job must end before its connection counts as silent. */
export const LONGEST_BLOCK_SECONDS = 1;

const RECONNECTING = {
  connectTimeout: ANSWER_MS,
  // A connection that owes an answer for this long is replaced: a network can drop one without a word.
  socketTimeout: ANSWER_MS,
  retryStrategy: () => RECONNECT_MS,
  // After a failover, the name leads to the new primary.
  reconnectOnError: ({ message }: Error) => message.includes('READONLY'),
};

/**
 * A full Redis stops a script only at its first write, and lets a deletion pass. A script that begins with
 * one therefore runs there too, as those must that work off the jobs with which it is filled.
 */
const evenWhenFull = (lua: string) => `redis.call('DEL', KEYS[1] .. ':nothing') ${lua}`;

/** Redis did not answer; the same call can succeed later. */
export class RedisAway extends Error {
  constructor(cause: Error) {
    super(`Redis is unavailable: ${cause.message}`, { cause });
  }
}

export function orAway<T>(command: Promise<T>): Promise<T> {
  return command.catch((error: Error) => Promise.reject(new RedisAway(error)));
}

/** A connection whose commands fail at once while Redis is away, rather than pile up. */
export function connectForCommands(url: string): Redis {
  return new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: ANSWER_MS,
    ...RECONNECTING,
  });
}

/** A connection that waits for Redis for as long as it takes, as BullMQ's workers need. */
export function connectForWorker(url: string): Redis {
  const redis = new Redis(url, { maxRetriesPerRequest: null, ...RECONNECTING });
  const define = redis.defineCommand.bind(redis);
  redis.defineCommand = (name, script) => define(name, { ...script, lua: evenWhenFull(script.lua) });
  return redis;
}

type Argument = string | number;

/** A Lua script as a function, for small keys that expire. Its source is sent again whenever Redis has forgotten it. */
export function defineScript<Result>(redis: Redis, name: string, numberOfKeys: number, lua: string) {
  redis.defineCommand(name, { numberOfKeys, lua: evenWhenFull(lua) });
  const commands = redis as unknown as Record<string, (...args: Argument[]) => Promise<Result>>;
  const command = commands[name]?.bind(redis) as (...args: Argument[]) => Promise<Result>;
  return (...args: Argument[]) => orAway(command(...args));
}
