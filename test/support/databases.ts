// Vitest globalSetup: one real Redis and one real MongoDB for the whole run.
// A test file takes its own Redis database number (0 to 255) and its own MongoDB database name.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
// By path: Vitest loads a globalSetup without the `source` condition, so `#base/local-servers` would be the build.
import { defaultInstallDir, startLocalServers } from '../../libs/base/local-servers/index.js';
import { setOnlyUser } from '../../libs/store/only-user.js';

declare module 'vitest' {
  interface ProvidedContext {
    redisUrl: string;
    mongodbUrl: string;
  }
}

export default async function startDatabases(project: TestProject) {
  const dataDir = await mkdtemp(join(tmpdir(), 'pricewatch-test-'));
  const servers = await startLocalServers({
    setOnlyUser,
    need: { redis: true, mongodb: true },
    dataDir,
    path: process.env.PATH,
    installDir: defaultInstallDir(),
    progress: console.log,
    extraArgs: { redis: ['--databases', '256'] },
  });
  servers.exited.then(console.error);
  project.provide('redisUrl', servers.redisUrl as string);
  project.provide('mongodbUrl', servers.mongodbUrl as string);

  return async function stopDatabases() {
    await servers.stop();
    await rm(dataDir, { recursive: true, force: true });
  };
}
