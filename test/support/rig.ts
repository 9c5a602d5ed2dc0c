import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultInstallDir } from '#base/local-servers';
import { findServerPrograms } from '../../libs/base/local-servers/programs.js';
import { startMongod, startRedis } from '../../libs/base/local-servers/server.js';
import { ADMIN_TOKEN } from './client.js';
import { startRole } from './command.js';
import { SECRET_KEY } from './key.js';

/** Databases of its own and any number of roles, for work that measures or kills them. */
export async function startRig(overrides = {}, mongodArgs: string[] = []) {
  const dir = await mkdtemp(join(tmpdir(), 'pricewatch-rig-'));
  const programs = await findServerPrograms({
    need: { redis: true, mongodb: true },
    path: process.env.PATH,
    installDir: defaultInstallDir(),
    progress: console.log,
  });
  const owned = [];
  const own = (child) => {
    owned.push(child);
    return child;
  };
  const runRedis = async (port?: number) =>
    own(await startRedis({ program: programs.redis, dir: join(dir, 'redis'), port }));
  const runMongod = async (name: string, port?: number) =>
    own(await startMongod({ program: programs.mongodb, dir: join(dir, name), port, extraArgs: mongodArgs }));

  const [redis, mongod] = await Promise.all([runRedis(), runMongod('mongodb')]);
  const settings = {
    REDIS_URL: redis.url,
    MONGODB_URL: `${mongod.url}/pricewatch`,
    PRICEWATCH_ADMIN_TOKEN: ADMIN_TOKEN,
    PRICEWATCH_SECRET_KEY: SECRET_KEY,
    PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
    PRICEWATCH_MIN_INTERVAL: '1s',
    ...overrides,
  };
  return {
    dir,
    redis,
    mongod,
    settings,
    runRedis,
    runMongod,
    /** Ends the given child too when the rig stops. */
    own,
    /** Resolves when the role listens, which may be before its databases are there. */
    launch: async (role: string, more = {}) => own(await startRole(role, { ...settings, ...more })),
    async start(...roles: string[]) {
      const processes = await Promise.all(roles.map((role) => this.launch(role)));
      await Promise.all(processes.map((one) => one.ready()));
      return processes;
    },
    async stop() {
      await Promise.all(owned.map((child) => child.stop('SIGKILL')));
      await rm(dir, { recursive: true, force: true });
    },
  };
}

export async function withRig<T>(
  overrides: object,
  use: (rig: Awaited<ReturnType<typeof startRig>>) => Promise<T>,
  mongodArgs: string[] = [],
) {
  const rig = await startRig(overrides, mongodArgs);
  try {
    return await use(rig);
  } finally {
    await rig.stop();
  }
}
