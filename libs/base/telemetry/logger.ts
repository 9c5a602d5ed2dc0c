import { LRUCache } from 'lru-cache';
import { type DestinationStream, type LevelWithSilent, type Logger, type LoggerOptions, pino } from 'pino';

export type { Logger };

const REPEAT_AFTER_MS = 30_000;

/** JSON lines, by default on standard output. */
export function createLogger(level: LevelWithSilent, role: string, destination?: DestinationStream): Logger {
  const options: LoggerOptions = {
    level,
    base: { role, pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    // Drivers hang commands and documents on their errors, and those can hold passwords and secrets.
    serializers: { err: ({ name, message, stack }: Error) => ({ name, message, stack }) },
  };
  return pino(options, destination);
}

/** Logs an error unless the same one was logged a moment ago: an outage fails every job alike. */
export function quietErrorLog(log: Logger, what: string): (error: Error) => void {
  const recent = new LRUCache<string, true>({ max: 100, ttl: REPEAT_AFTER_MS });
  return (error) => {
    if (recent.has(error.message)) return;
    recent.set(error.message, true);
    log.warn({ err: error }, what);
  };
}
