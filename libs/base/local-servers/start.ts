import { statSync } from 'node:fs';
import { join } from 'node:path';
import { claimFolder } from './claim.js';
import { type SetOnlyUser, startLockedMongod, startLockedRedis } from './locked.js';
import { makePrivateFolder } from './private-files.js';
import { findServerPrograms, type ProgramSearch } from './programs.js';
import type { Server } from './server.js';

export interface LocalServersOptions extends ProgramSearch {
  dataDir: string;
  setOnlyUser: SetOnlyUser;
  extraArgs?: { redis?: string[]; mongodb?: string[] };
}

export interface LocalServers {
  /** Both URLs hold a password. MongoDB's has a query: name a database by setting its path. */
  redisUrl?: string;
  mongodbUrl?: string;
  /** Tells MongoDB's files from a copy of them, such as a restored backup. */
  mongodbFolder?: string;
  /** Resolves with a sentence if a server dies by itself; never after `stop()`. */
  exited: Promise<string>;
  stop(): Promise<void>;
}

/** Neither changes while MongoDB alone writes. A copy has another inode, and one written over them a new ctime. */
function identityOf(dir: string): string {
  const [metadata, version] = [statSync(join(dir, 'WiredTiger.wt')), statSync(join(dir, 'WiredTiger'))];
  return [metadata.ino, metadata.birthtimeMs, version.ctimeMs].join();
}

/** Runs the needed databases as child processes or containers, on free loopback ports and in `dataDir`, for this user alone. */
export async function startLocalServers(options: LocalServersOptions): Promise<LocalServers> {
  const { need, dataDir, extraArgs } = options;
  if (!need.redis && !need.mongodb) return { exited: Promise.race([]), stop: () => Promise.resolve() };

  const programs = await findServerPrograms(options);
  makePrivateFolder(dataDir);
  const claim = await claimFolder(dataDir);
  if ('heldByPid' in claim) {
    throw new Error(
      `The data folder ${dataDir} is in use by another pricewatch (process ${claim.heldByPid}). ` +
        'Stop that one, or set PRICEWATCH_DATA_DIR to another folder.',
    );
  }

  const running: Server[] = [];
  let stopping = false;
  const stop = async () => {
    stopping = true;
    await Promise.all(running.map((server) => server.stop()));
    claim.release();
  };
  const run = async (database: 'redis' | 'mongodb', start: typeof startLockedRedis) => {
    const program = programs[database];
    if (!program) return undefined;
    const dir = join(dataDir, database);
    const server = await start({ program, dir, extraArgs: extraArgs?.[database], onSpawn: claim.track });
    running.push(server);
    return server.url;
  };

  try {
    const redisUrl = await run('redis', startLockedRedis);
    const mongodbUrl = await run('mongodb', (server) => startLockedMongod(server, options.setOnlyUser));
    const exited = new Promise<string>((resolve) => {
      for (const server of running) server.exited.then((sentence) => stopping || resolve(sentence));
    });
    const mongodbFolder = mongodbUrl && identityOf(join(dataDir, 'mongodb'));
    return { redisUrl, mongodbUrl, mongodbFolder, exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
