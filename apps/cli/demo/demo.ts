import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '#client';
import { type Resolve, resolveWithSystem } from '#reading/fetch';
import { runAll } from '../run.js';
import { readSettings } from '../settings.js';
import { serveRates } from './bank.js';
import { serveOnLoopback } from './loopback.js';
import { openMarket } from './market.js';
import { tellStory } from './story.js';
import { actAsTeam } from './team.js';

/** The made-up shops have names under `.example`, and all live on loopback. */
const resolveHost: Resolve = async (name) =>
  name.endsWith('.example') ? [{ address: '127.0.0.1', family: 4 }] : resolveWithSystem(name);

/** Runs the whole service on databases of its own, which are gone afterwards. */
export async function demo(
  variables: NodeJS.ProcessEnv,
  { once = false }: { once?: boolean },
): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), 'pricewatch-demo-'));
  try {
    const settings = readSettings({
      PATH: variables.PATH,
      PRICEWATCH_BROWSER: variables.PRICEWATCH_BROWSER,
      PRICEWATCH_HOST: variables.PRICEWATCH_HOST,
      PRICEWATCH_PORT: variables.PRICEWATCH_PORT || '0',
      PRICEWATCH_ADMIN_TOKEN: variables.PRICEWATCH_ADMIN_TOKEN,
      PRICEWATCH_DATA_DIR: dataDir,
      PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
      PRICEWATCH_RATES_URL: await serveOnLoopback(serveRates),
      PRICEWATCH_MIN_INTERVAL: '1s',
      PRICEWATCH_SHOP_RATE: '5',
      PRICEWATCH_WATCH_METRICS: '100',
      PRICEWATCH_LOG_LEVEL: 'error',
    });
    const withShops = { ...settings, resolveHost };
    await runAll(withShops, async (url, token, { store }) => {
      const clientWith = (secret: string) =>
        createClient({ send: (path, request) => fetch(`${url}${path}`, request), token: () => secret });
      const api = clientWith(token);
      const market = await openMarket(store, api);
      await actAsTeam(api, clientWith, market.watchlistId);
      await tellStory(api, market, `${url}/#token=${encodeURIComponent(token)}`, once);
    });
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
