import { Redis } from 'ioredis';

const COMMAND_TIMEOUT_MS = 3000;
const RECONNECT_MS = 500;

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
    enableAutoPipelining: true,
    maxRetriesPerRequest: 0,
    commandTimeout: COMMAND_TIMEOUT_MS,
    retryStrategy: () => RECONNECT_MS,
  });
}

/** A connection that waits for Redis for as long as it takes, as BullMQ's workers need. */
export function connectForWorker(url: string): Redis {
  return new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
}

type Argument = string | number;

/** A Lua script as a function. Its source is sent again whenever Redis has forgotten it. */
export function defineScript<Result>(redis: Redis, name: string, numberOfKeys: number, lua: string) {
  redis.defineCommand(name, { numberOfKeys, lua });
  const commands = redis as unknown as Record<string, (...args: Argument[]) => Promise<Result>>;
  const command = commands[name]?.bind(redis) as (...args: Argument[]) => Promise<Result>;
  return (...args: Argument[]) => orAway(command(...args));
}
