import { defaultInstallDir, startLocalServers } from '#base/local-servers';
import { createLogger } from '#base/telemetry';
import { setOnlyUser } from '#store';
import { keptToken, makeAndKeepToken, tokenFileIn } from './admin-token.js';
import { keySourceOf } from './secret-key.js';
import { type ProcessRole, type Service, startService } from './service.js';
import type { Settings } from './settings.js';
import { stopRequested } from './signals.js';

/** Waits for the request to stop, and throws if the service fails first. */
async function runUntil(stop: Promise<void>, service: Service): Promise<void> {
  try {
    await Promise.race([stop, service.ready.then(() => stop)]);
  } finally {
    await service.stop();
  }
}

/** Runs one role against databases that others run. */
export async function runRole(role: ProcessRole, settings: Settings): Promise<void> {
  const stop = stopRequested();
  const { redisUrl, mongodbUrl } = settings;
  if (!redisUrl || !mongodbUrl) {
    const missing = [!redisUrl && 'REDIS_URL', !mongodbUrl && 'MONGODB_URL'].filter(Boolean).join(' and ');
    throw new Error(
      `${missing} must be set for "pricewatch ${role}". "pricewatch serve" runs its own databases.`,
    );
  }
  const adminToken = role === 'api' ? (settings.adminToken ?? keptToken(settings.dataDir)) : undefined;
  if (role === 'api' && !adminToken)
    throw new Error(
      'PRICEWATCH_ADMIN_TOKEN must be set for "pricewatch api". Make one with: openssl rand -hex 24',
    );

  const log = createLogger(settings.logLevel, role);
  await runUntil(stop, await startService([role], { ...settings, redisUrl, mongodbUrl, adminToken }, log));
}

/** Runs all roles, and whichever database has no URL, until a signal comes or `whileRunning` ends. */
export async function runAll(
  settings: Settings,
  whileRunning: (url: string, adminToken: string, service: Service) => Promise<void>,
): Promise<void> {
  const servers = await startLocalServers({
    need: { redis: !settings.redisUrl, mongodb: !settings.mongodbUrl },
    dataDir: settings.dataDir,
    path: settings.path,
    setOnlyUser,
    installDir: defaultInstallDir(),
    progress: (line) => console.error(line),
  });
  // Until here Ctrl-C ends the process at once, as it should during an install.
  const stop = stopRequested();
  try {
    const adminToken =
      settings.adminToken ?? keptToken(settings.dataDir) ?? makeAndKeepToken(settings.dataDir);
    const redisUrl = settings.redisUrl ?? (servers.redisUrl as string);
    const mongodbUrl = settings.mongodbUrl ?? (servers.mongodbUrl as string);
    const key = keySourceOf(settings, { isServe: true });
    const service = await startService(
      ['api', 'scheduler', 'worker'],
      { ...settings, redisUrl, mongodbUrl, mongodbFolder: servers.mongodbFolder, adminToken, key },
      createLogger(settings.logLevel, 'serve'),
    );
    const died = servers.exited.then((sentence) => Promise.reject(new Error(sentence)));
    const done = service.ready.then(() => whileRunning(service.url, adminToken, service));
    await runUntil(Promise.race([stop, died, done]), service);
  } finally {
    await servers.stop();
  }
}

export const forever = () => new Promise<void>(() => null);

export function serve(settings: Settings): Promise<void> {
  return runAll(settings, async (url, _, { signInLink, store }) => {
    const token = settings.adminToken
      ? 'as set in PRICEWATCH_ADMIN_TOKEN'
      : `in ${tokenFileIn(settings.dataDir)}`;
    const key =
      store.keyState() === 'sealed'
        ? `  Secret key     in ${keySourceOf(settings).where}; keep a copy apart from your backups\n`
        : '';
    console.error(
      `\npricewatch is running at ${url}\n  Sign in        ${await signInLink()}\n  API reference  ${settings.publicUrl ?? url}/docs\n  Token          ${token}\n${key}`,
    );
    return forever();
  });
}
