import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, watchReadiness } from '#base/telemetry';
import { createSignIn } from '#features/access';
import type { Store } from '#store';
import { createTokenTest } from '../api/access.js';
import { createServer } from '../api/server.js';
import { startScheduler } from '../scheduler/start.js';
import { startWorker } from '../worker/start.js';
import { openParts, type ServiceSettings } from './parts.js';

/** Longer than a fetch may take, and shorter than the 30 s that Compose and Kubernetes allow. */
const DRAIN_MS = 25_000;

export type ProcessRole = 'api' | 'scheduler' | 'worker';

export interface Service {
  url: string;
  store: Store;
  /** Makes a link that signs in to the web page, once. Call it when the service is ready. */
  signInLink(): Promise<string>;
  /** Resolves once the roles are at work; rejects if a database cannot be used. */
  ready: Promise<void>;
  stop(drainMs?: number): Promise<void>;
}

type Stop = (deadline: Promise<unknown>) => Promise<unknown>;

/** Wires the given roles into one process. It listens at once, and waits for its databases. */
export async function startService(
  roles: ProcessRole[],
  settings: ServiceSettings,
  log: Logger,
): Promise<Service> {
  const stopping = new AbortController();
  const parts = openParts(settings, log, stopping.signal);
  const { store, queues, metrics } = parts;
  const databases = Object.entries({ mongodb: store.trouble, redis: queues.trouble });
  metrics.gauge('database_up', 'Whether this process can use a database.', ['database'], () =>
    databases.map(([database, trouble]) => [{ database }, Number(!trouble())]),
  );
  const troubles = new Map(databases);
  for (const role of roles) if (role !== 'api') troubles.set(role, () => `The ${role} waits for MongoDB.`);
  const readiness = watchReadiness(troubles, log);
  const signIn =
    roles.includes('api') && settings.adminToken ? createSignIn(store, settings.adminToken, log) : null;
  // The API's port is the one that people are given. The others are for Prometheus alone.
  const server = createServer({
    ...parts,
    readiness,
    maySeeShops: signIn ? createTokenTest(signIn) : async () => true,
  });
  if (signIn) await (await import('./serve-api.js')).serveApi(server, parts, signIn, settings);

  const stops: Stop[] = [(deadline) => Promise.race([server.close(), deadline])];
  async function stop(drainMs = DRAIN_MS): Promise<void> {
    stopping.abort();
    readiness.stop();
    const deadline = sleep(drainMs, null, { ref: false });
    // The roles first: work under way still needs the databases.
    await Promise.all(stops.map((stopRole) => stopRole(deadline)));
    await Promise.race([parts.close(), deadline]);
  }

  const { host, port } = settings;
  const url = await server.listen({ host, port }).catch(async (error: Error) => {
    await stop();
    if (!('syscall' in error)) throw error;
    throw new Error(
      `Cannot listen on ${host}:${port} (${error.message}). Set PRICEWATCH_HOST or PRICEWATCH_PORT.`,
    );
  });
  log.info({ url }, `Listening at ${url}`);

  const started = store.ready.then(() => {
    if (stopping.signal.aborted) return;
    if (roles.includes('scheduler')) {
      const scheduler = startScheduler(parts, settings, settings.ticker);
      stops.push(scheduler.stop);
      troubles.set('scheduler', scheduler.trouble);
    }
    if (roles.includes('worker')) {
      stops.push(startWorker(parts, settings));
      troubles.set('worker', queues.workerTrouble);
    }
  });
  const ready = Promise.all([started, queues.ready]).then(() => undefined);
  const signInLink = async () => `${settings.publicUrl ?? url}/#code=${await signIn?.issueCode()}`;
  return { url, store, ready, stop, signInLink };
}
