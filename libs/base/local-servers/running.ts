import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isClaimed } from './claim.js';

/** The URL, with its login, of the MongoDB that another process runs in the data folder. Null if none does. */
export function runningMongodbUrl(dataDir: string): string | null {
  const login = join(dataDir, 'mongodb', 'login.yml');
  if (!existsSync(login) || !isClaimed(dataDir)) return null;
  return /^uri: (.+)$/m.exec(readFileSync(login, 'utf8'))?.[1] ?? null;
}
