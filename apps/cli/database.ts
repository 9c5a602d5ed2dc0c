import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultInstallDir, runningMongodbUrl, startLocalServers } from '#base/local-servers';
import { type Maintenance, maintain, setOnlyUser } from '#store';
import type { Settings } from './settings.js';

/** Works on the database that `serve` would use. One in the data folder is started for it, unless it runs. */
export async function withDatabase<Result>(
  { mongodbUrl, dataDir, path }: Settings,
  { mayCreate }: { mayCreate: boolean },
  work: (database: Maintenance) => Promise<Result>,
): Promise<Result> {
  if (mongodbUrl) return maintain(mongodbUrl, work);
  if (!mayCreate && !existsSync(join(dataDir, 'mongodb')))
    throw new Error(
      `The data folder ${dataDir} holds no database. Set PRICEWATCH_DATA_DIR or MONGODB_URL as for the service.`,
    );
  const running = runningMongodbUrl(dataDir);
  if (running) return maintain(running, work);

  const servers = await startLocalServers({
    need: { redis: false, mongodb: true },
    dataDir,
    path,
    setOnlyUser,
    installDir: defaultInstallDir(),
    progress: (line) => console.error(line),
  });
  try {
    return await maintain(servers.mongodbUrl as string, work);
  } finally {
    await servers.stop();
  }
}
