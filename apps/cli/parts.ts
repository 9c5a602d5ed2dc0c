import { createMetrics, type Logger, quietErrorLog } from '#base/telemetry';
import { createSheetReader, FILE_LIMITS } from '#features/catalogue';
import { createOnRelayed } from '#features/events';
import { createDeliver } from '#features/notify';
import { createProfiles, termsOf } from '#features/shops';
import { createCheckWatches } from '#features/watches';
import { openQueues, RedisAway } from '#queue';
import { createBrowser, findBrowser } from '#reading/browser';
import { createAddressGuard, createPageFetcher, createPoster, type Resolve } from '#reading/fetch';
import { createPageReader, PATTERN_USES } from '#reading/lookup';
import { isStoreAway, openStore, type StoreOptions } from '#store';
import type { Ticker } from '../scheduler/start.js';
import { keySourceOf, UNSEALED } from './secret-key.js';
import type { Settings } from './settings.js';

export type ServiceSettings = Settings & {
  redisUrl: string;
  mongodbUrl: string;
  mongodbFolder?: string;
  key?: StoreOptions['key'];
  resolveHost?: Resolve;
  clock?: StoreOptions['clock'];
  ticker?: Ticker;
};

const outageOf = (error: unknown) =>
  error instanceof RedisAway ? 'Redis' : isStoreAway(error) ? 'MongoDB' : null;

/** What all roles are made of. Returns at once, and connects when the databases are there. */
export function openParts(settings: ServiceSettings, log: Logger, stopping: AbortSignal) {
  const { socialValidityMs, patternValidityMs, proxyVariables: environment } = settings;
  const program = findBrowser(settings.browser, settings.path);
  const metrics = createMetrics();
  const store = openStore(settings.mongodbUrl, {
    keepPagesMs: Math.max(socialValidityMs, patternValidityMs),
    folder: settings.mongodbFolder,
    key: settings.key ?? keySourceOf(settings),
    clock: settings.clock,
    onRelayed: createOnRelayed({
      wakeWebhooks: (ids): Promise<void> => queues.wakeWebhooks(ids),
      metrics,
      log,
    }),
    onWaiting: ({ message }) => log.warn({ cause: message }, 'Waiting for MongoDB.'),
  });
  store.ready.then(
    () => {
      const state = store.keyState();
      if (state !== 'sealed' && !stopping.aborted) log.warn(UNSEALED[state]);
    },
    // Marks a refusal as handled until the service's `ready` passes it on.
    () => null,
  );
  const queues = openQueues(settings.redisUrl, {
    namespace: store.name,
    terms: termsOf(store, settings.shopRate),
    isStoreAway,
    onError: quietErrorLog(log, 'Redis or a job failed; it will be tried again.'),
  });
  const guard = createAddressGuard(settings.allowPrivate, settings.resolveHost);
  const fetching = { guard, robotsCache: queues.robotsCache, now: store.now, environment };
  const fetcher = createPageFetcher({ ...fetching, timeoutMs: settings.fetchTimeoutMs });
  const fileFetcher = createPageFetcher({ ...fetching, ...FILE_LIMITS });
  const sheets = createSheetReader();
  const browser = program
    ? createBrowser({
        program,
        network: fetcher,
        timeoutMs: settings.fetchTimeoutMs,
        warn: (message) => log.warn(message),
      })
    : null;
  const reader = createPageReader({
    pages: store.pages,
    titles: store.titles,
    stylesheets: store.stylesheets,
    lessons: store.shopLessons,
    browser,
    concurrency: settings.concurrency,
    flights: queues.flights,
    paceFor: queues.paceFor,
    validity: { socialMs: socialValidityMs, patternMs: patternValidityMs, patternUses: PATTERN_USES },
    fetchPage: fetcher.fetchPage,
    now: store.now,
    metrics,
  });
  const { post, close: closePoster } = createPoster({ guard, environment });
  const profiles = createProfiles(store);
  const parts = { store, queues, reader, guard, post, profiles, outageOf, metrics, log, stopping };
  return {
    ...parts,
    publicUrl: settings.publicUrl,
    sheets,
    fetchPage: fetcher.fetchPage,
    fetchFile: fileFetcher.fetchPage,
    checkWatches: createCheckWatches(parts, settings.checkLogRetentionMs),
    deliver: createDeliver({ ...parts, publicUrl: settings.publicUrl }, stopping),
    close: () =>
      Promise.allSettled([
        closePoster(),
        browser?.close(),
        ...[fetcher, fileFetcher, sheets, reader, queues, store].map((one) => one.close()),
      ]),
  };
}

export type Parts = ReturnType<typeof openParts>;
