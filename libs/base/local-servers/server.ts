import { closeSync, existsSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { spawnContainer } from './container.js';
import type { Image } from './engine.js';
import { spawnTethered, type Tethered } from './tether.js';

const host = '127.0.0.1';
// Replaying a large journal after a crash can take minutes on a slow disk.
const readyTimeoutMs = 300_000;
// A replica set member lingers for 15 s on SIGTERM.
const stopTimeoutMs = 20_000;
const pollMs = 25;
// A free port can be taken between choosing and binding it.
const portTries = 3;
const quotedLogLines = 5;

/** The path of `redis-server` or `mongod`, or an image that holds it. */
export type Program = string | Image;

export interface ServerOptions {
  program: Program;
  /** Holds the data and `server.log`; created if missing. */
  dir: string;
  /** By default a free one. */
  port?: number;
  extraArgs?: string[];
  /** Called as soon as the process exists, before it is ready. */
  onSpawn?: (pid: number) => void;
}

export interface Server {
  /** For a container, that of the engine's client. */
  pid: number;
  port: number;
  url: string;
  /** Resolves with a sentence when the process ends, for any reason. */
  exited: Promise<string>;
  /** Resolves once the process is gone. Safe to call twice, or after it died. */
  stop(signal?: 'SIGTERM' | 'SIGKILL'): Promise<void>;
}

interface ServerKind {
  name: string;
  scheme: string;
  args(dir: string, address: string, port: number): string[];
  env?: Record<string, string>;
  /** The data folder of its official image. */
  mountedAt: string;
  /** Read from the log, since an open port could be another program's. */
  readyLine: RegExp;
}

const redis: ServerKind = {
  name: 'redis-server',
  scheme: 'redis',
  // Redis is only a queue that is refilled from MongoDB: it needs no disk, but BullMQ cannot bear eviction.
  args: (dir, address, port) => [
    ...['--bind', address, '--port', String(port), '--dir', dir],
    ...['--save', '', '--appendonly', 'no', '--maxmemory-policy', 'noeviction'],
  ],
  mountedAt: '/data',
  readyLine: /ready to accept connections/i,
};

const mongod: ServerKind = {
  name: 'mongod',
  scheme: 'mongodb',
  args: (dir, address, port) => [
    '--bind_ip',
    address,
    '--port',
    String(port),
    '--dbpath',
    dir,
    '--nounixsocket',
    '--quiet',
  ],
  // With rseq=0, which MongoDB's guides advise, mongod 8 refuses to start or crashes on some kernels from 6.19.
  env: { GLIBC_TUNABLES: 'glibc.pthread.rseq=1' },
  mountedAt: '/data/db',
  readyLine: /waiting for connections/i,
};

/** Starts one redis-server on loopback, without a password, and resolves when it accepts connections. */
export const startRedis = (options: ServerOptions): Promise<Server> => startServer(redis, options);

/** Starts one mongod on loopback, without a password, and resolves when it accepts connections. */
export const startMongod = (options: ServerOptions): Promise<Server> => startServer(mongod, options);

async function startServer(kind: ServerKind, options: ServerOptions): Promise<Server> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await launch(kind, options, options.port ?? (await getPort({ host })));
    } catch (error) {
      const lostItsPort =
        options.port === undefined && /address already in use|port is already allocated/i.test(String(error));
      if (!lostItsPort || attempt === portTries) throw error;
    }
  }
}

async function spawnServer(
  { name, args, env = {}, mountedAt }: ServerKind,
  { program, dir, extraArgs = [] }: ServerOptions,
  port: number,
  log: number,
): Promise<Tethered> {
  const argsFor = (address: string) => [...args(dir, address, port), ...extraArgs];
  if (typeof program === 'string') return spawnTethered(program, argsFor(host), log, env);
  // A published port does not lead to the container's own loopback.
  return spawnContainer(program, { program: name, args: argsFor('0.0.0.0'), env, dir, mountedAt, port }, log);
}

async function launch(kind: ServerKind, options: ServerOptions, port: number): Promise<Server> {
  const dir = resolve(options.dir);
  const logFile = resolve(dir, 'server.log');
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  if (existsSync(logFile)) renameSync(logFile, resolve(dir, 'server.previous.log'));
  const log = openSync(logFile, 'a');
  const { child, ended } = await spawnServer(kind, { ...options, dir }, port, log).finally(() =>
    closeSync(log),
  );
  const { pid } = child;
  if (pid === undefined) throw new Error(`${kind.name} did not start: ${await ended}`);

  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    // A frozen process handles no signal until it is resumed.
    child.kill('SIGCONT');
    const impatience = setTimeout(() => child.kill('SIGKILL'), stopTimeoutMs);
    await ended;
    clearTimeout(impatience);
  }

  try {
    options.onSpawn?.(pid);
    await waitUntilReady(kind, logFile, ended);
  } catch (error) {
    await stop();
    throw error;
  }
  const exited = ended.then((how) => `${kind.name} ended with ${how}; its log is ${logFile}.`);
  return { pid, port, url: `${kind.scheme}://${host}:${port}`, exited, stop };
}

async function waitUntilReady(kind: ServerKind, logFile: string, ended: Promise<string>): Promise<void> {
  const deadline = Date.now() + readyTimeoutMs;
  for (;;) {
    const ending = await Promise.race([ended, sleep(pollMs)]);
    const log = await readFile(logFile, 'utf8');
    if (!ending && kind.readyLine.test(log)) return;
    if (ending || Date.now() > deadline) {
      const cause = ending ?? `not ready after ${readyTimeoutMs / 1000} s`;
      throw new Error(`${kind.name} did not start (${cause}). From ${logFile}:\n${explainingLines(log)}`);
    }
  }
}

/** mongod follows its errors (severity E or F) with dozens of lines about shutting down. */
function explainingLines(log: string): string {
  const lines = log.trim().split('\n');
  const errors = lines.filter((line) => /"s":"[EF]"/.test(line));
  return (errors.length > 0 ? errors.slice(0, quotedLogLines) : lines.slice(-quotedLogLines)).join('\n');
}
