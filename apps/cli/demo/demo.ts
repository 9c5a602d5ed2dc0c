import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runAll } from '../run.js';
import { readSettings } from '../settings.js';
import { tellStory } from './story.js';

/** Runs the whole service on databases of its own, which are gone afterwards. */
export async function demo(
  variables: NodeJS.ProcessEnv,
  { once = false }: { once?: boolean },
): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), 'pricewatch-demo-'));
  try {
    const settings = readSettings({
      PATH: variables.PATH,
      PRICEWATCH_HOST: variables.PRICEWATCH_HOST,
      PRICEWATCH_PORT: variables.PRICEWATCH_PORT || '0',
      PRICEWATCH_ADMIN_TOKEN: variables.PRICEWATCH_ADMIN_TOKEN,
      PRICEWATCH_DATA_DIR: dataDir,
      PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
      PRICEWATCH_MIN_INTERVAL: '1s',
      PRICEWATCH_SHOP_RATE: '5',
      PRICEWATCH_WATCH_METRICS: '100',
      PRICEWATCH_LOG_LEVEL: 'error',
    });
    await runAll(settings, (url, token) => tellStory(url, token, once));
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
