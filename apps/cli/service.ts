import { setTimeout as sleep } from 'node:timers/promises';
import { createCheckWatches } from '#checks';
import { createAddressGuard, createPageFetcher, createPoster, type Resolve } from '#fetch';
import { createPageReader, PATTERN_USES } from '#lookup';
import { openQueues } from '#queue';
import { isStoreAway, openStore, type Store } from '#store';
import { createMetrics, type Logger, quietErrorLog, watchReadiness } from '#telemetry';
import { createSignInCodes } from '../../libs/features/access/sign-in.js';
import { createRelay } from '../../libs/features/events/relay.js';
import { termsOf } from '../../libs/features/shops/profile/terms.js';
import { createTokenTest } from '../api/access.js';
import { createServer } from '../api/server.js';
import { startScheduler } from '../scheduler/start.js';
import { startWorker } from '../worker/start.js';
import type { Settings } from './settings.js';

/** Longer than a fetch may take, and shorter than the 30 s that Compose and Kubernetes allow. */
const DRAIN_MS = 25_000;

export type Role = 'api' | 'scheduler' | 'worker';

export interface Service {
  url: string;
  store: Store;
  /** Makes a link that signs in to the web page, once. */
  signInLink(): string;
  /** Resolves once the roles are at work; rejects if a database cannot be used. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

type Stop = (deadline: Promise<unknown>) => Promise<unknown>;

/** Wires the given roles into one process. It listens at once, and waits for its databases. */
export async function startService(
  roles: Role[],
  settings: Settings & {
    redisUrl: string;
    mongodbUrl: string;
    mongodbFolder?: string;
    resolveHost?: Resolve;
  },
  log: Logger,
): Promise<Service> {
  const { shopRate, socialValidityMs, patternValidityMs } = settings;
  const metrics = createMetrics();
  const store = openStore(settings.mongodbUrl, {
    keepPagesMs: Math.max(socialValidityMs, patternValidityMs),
    folder: settings.mongodbFolder,
    onWaiting: ({ message }) => log.warn({ cause: message }, 'Waiting for MongoDB.'),
  });
  // Marks a refusal as handled until `ready`, below, passes it on.
  store.ready.catch(() => null);
  const queues = openQueues(settings.redisUrl, {
    namespace: store.name,
    terms: termsOf(store, shopRate),
    isStoreAway,
    onError: quietErrorLog(log, 'Redis or a job failed; it will be tried again.'),
  });
  const guard = createAddressGuard(settings.allowPrivate, settings.resolveHost);
  const fetcher = createPageFetcher({
    guard,
    robotsCache: queues.robotsCache,
    timeoutMs: settings.fetchTimeoutMs,
    now: store.now,
    environment: settings.proxyVariables,
  });
  const reader = createPageReader({
    pages: store.pages,
    titles: store.titles,
    flights: queues.flights,
    validity: { socialMs: socialValidityMs, patternMs: patternValidityMs, patternUses: PATTERN_USES },
    fetchPage: fetcher.fetchPage,
    now: store.now,
    onTimed: (step, ms) =>
      step === 'fetch'
        ? metrics.fetchSeconds.observe(ms / 1000)
        : metrics.extractionSeconds.observe({ tier: step }, ms / 1000),
  });
  const poster = createPoster({ guard, environment: settings.proxyVariables });
  const parts = { store, queues, reader, guard, post: poster.post, metrics, log };

  const signInCodes = createSignInCodes();
  const databases = Object.entries({ mongodb: store.trouble, redis: queues.trouble });
  metrics.gauge('database_up', 'Whether this process can use a database.', ['database'], () =>
    databases.map(([database, trouble]) => [{ database }, Number(!trouble())]),
  );
  const troubles = new Map(databases);
  for (const role of roles) if (role !== 'api') troubles.set(role, () => `The ${role} waits for MongoDB.`);
  const readiness = watchReadiness(troubles, log);
  const adminToken = roles.includes('api') ? settings.adminToken : undefined;
  // The API's port is the one that people are given. The others are for Prometheus alone.
  const maySeeShops = adminToken ? createTokenTest(adminToken, store) : async () => true;
  const server = createServer({ readiness, metrics, maySeeShops, log });
  if (adminToken) {
    const { registerApi } = await import('../api/register.js');
    const relay = createRelay(store.outbox, queues.wakeWebhooks, metrics, log);
    await registerApi(
      server,
      {
        ...parts,
        relay,
        checkWatches: createCheckWatches({ ...parts, relay }, settings.checkLogRetentionMs),
        signInCodes,
        minIntervalMs: settings.minIntervalMs,
        canEmail: settings.smtp !== null,
      },
      adminToken,
    );
  }

  const stops: Stop[] = [(deadline) => Promise.race([server.close(), deadline])];
  let stopping = false;
  async function stop(): Promise<void> {
    stopping = true;
    readiness.stop();
    const deadline = sleep(DRAIN_MS, null, { ref: false });
    // The roles first: work under way still needs the databases.
    await Promise.all(stops.map((stopRole) => stopRole(deadline)));
    await Promise.race([
      Promise.allSettled([fetcher.close(), poster.close(), reader.close(), queues.close(), store.close()]),
      deadline,
    ]);
  }

  const { host, port } = settings;
  const url = await server.listen({ host, port }).catch(async (error: Error) => {
    await stop();
    throw new Error(
      `Cannot listen on ${host}:${port} (${error.message}). Set PRICEWATCH_HOST or PRICEWATCH_PORT.`,
    );
  });
  log.info({ url }, `Listening at ${url}`);

  const started = store.ready.then(() => {
    if (stopping) return;
    if (roles.includes('scheduler')) {
      const scheduler = startScheduler(parts, settings);
      stops.push(scheduler.stop);
      troubles.set('scheduler', scheduler.trouble);
    }
    if (roles.includes('worker')) {
      stops.push(startWorker(parts, settings));
      troubles.set('worker', queues.workerTrouble);
    }
  });
  const ready = Promise.all([started, queues.ready]).then(() => undefined);
  return { url, store, ready, stop, signInLink: () => `${url}/#code=${signInCodes.issue()}` };
}
