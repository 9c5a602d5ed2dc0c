import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '#base/local-servers';
import { newToken } from '#features/access';

export const tokenFileIn = (dataDir: string) => join(dataDir, 'admin-token');

export function keptToken(dataDir: string): string | undefined {
  const file = tokenFileIn(dataDir);
  return (existsSync(file) && readFileSync(file, 'utf8').trim()) || undefined;
}

export function makeAndKeepToken(dataDir: string): string {
  const token = newToken();
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  writePrivateFile(tokenFileIn(dataDir), `${token}\n`);
  return token;
}
