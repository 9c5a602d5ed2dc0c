import { randomBytes } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { defaultDataDir, writePrivateFile } from '#base/local-servers';
import type { KeySource } from '#store';
import type { Settings } from './settings.js';
import { syncFolder } from './whole-file.js';

/** overlayfs, aufs, FUSE (as rootless containers use it), tmpfs and ramfs. */
const FLEETING_FILE_SYSTEMS = [0x794c7630, 0x61756673, 0x65735546, 0x01021994, 0x858458f6];
const IMAGE_DATA_DIR = '/data';

const keyFileIn = (dataDir: string) => join(dataDir, 'secret-key');

/** Whether a file in the data folder can be expected to outlive this process and its container. */
function isLasting({ dataDir, hasFleetingDisk }: Settings): boolean {
  if (hasFleetingDisk) return false;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch {
    // A read-only container runs without a data folder.
    return false;
  }
  if (process.platform === 'linux' && FLEETING_FILE_SYSTEMS.includes(statfsSync(dataDir).type)) return false;
  const isInContainer = ['/.dockerenv', '/run/.containerenv'].some(existsSync);
  const isUnchosen = [IMAGE_DATA_DIR, defaultDataDir()].includes(dataDir);
  return !(isInContainer && isUnchosen && statSync(dataDir).dev === statSync('/').dev);
}

/** The key of the setting, or else of the data folder. Only `serve` makes one. */
export function keySourceOf(settings: Settings, { isServe = false } = {}): KeySource {
  const { secretKey, dataDir, mongodbUrl } = settings;
  if (secretKey)
    return { trust: 'sure', where: 'PRICEWATCH_SECRET_KEY', read: () => secretKey, make: () => secretKey };

  const file = keyFileIn(dataDir);
  const read = () => (existsSync(file) && readFileSync(file, 'utf8').trim()) || null;
  function make(): string {
    if (!existsSync(file)) {
      const draft = `${file}.${randomBytes(4).toString('hex')}`;
      writePrivateFile(draft, `${randomBytes(32).toString('hex')}\n`);
      // A link never replaces a key, and shows this one only once it is whole.
      try {
        linkSync(draft, file);
      } catch (error) {
        if (!existsSync(file)) throw error;
      } finally {
        rmSync(draft);
      }
      syncFolder(dataDir);
    }
    const key = read();
    if (!key) throw new Error(`${file} is empty. Put the key back in it, or delete it for a new one.`);
    return key;
  }
  const trust = !isServe ? 'unsure' : !mongodbUrl ? 'sure' : isLasting(settings) ? 'likely' : 'unsure';
  return { trust, where: file, read, make };
}

/** What to tell of an installation whose secrets are not encrypted. */
export const UNSEALED = {
  plain:
    'Secrets are stored unencrypted, as no key is sure to last and to reach every process. ' +
    'Give them all one PRICEWATCH_SECRET_KEY, made with: openssl rand -hex 32',
  offered:
    'Secrets will be encrypted at the next start of "serve", if the key in its data folder is still there and no process has run without it.',
};
