import type { Smtp } from '#digests';
import type { Poster } from '#fetch';
import type { Queues } from '#queue';
import type { Store } from '#store';
import { createProgress, type Logger, type Metrics, quietErrorLog } from '#telemetry';
import { createRelay } from '../../libs/features/events/relay.js';
import { reviewDueProducts } from '../../libs/features/products/review-job.js';
import { createDigestSender } from '../../libs/features/reports/digests/send-job.js';
import { registerGauges } from '../../libs/features/reports/gauges.js';
import { startDueRepairs } from '../../libs/features/shops/health/due-repairs.js';
import { createDispatch } from '../../libs/features/watches/checks/dispatch.js';
import {
  queueDiscoveries,
  relayAbandoned,
  replanEdited,
  wakeDueWebhooks,
} from '../../libs/features/watches/checks/replan.js';
import { everySecond } from './every-second.js';

/** How long a dead scheduler keeps a duty from the others. */
const DUTY_LOCK_MS = 4000;
const MIN_CENSUS_PAUSE_MS = 4000;
/** A census reads every watch, so the more there are, the rarer it is: every 10 minutes for a million. */
const CENSUS_PAUSE_MS_PER_WATCH = 0.6;

export interface SchedulerParts {
  store: Store;
  queues: Queues;
  post: Poster['post'];
  metrics: Metrics;
  log: Logger;
}

interface Duty {
  name: string;
  /** A number in return is how long nobody does the duty again, in milliseconds. */
  run(): Promise<unknown>;
}

/** Any number of schedulers may run: each second, each duty goes to whichever takes its lock. */
export function startScheduler(
  { store, queues, post, metrics, log }: SchedulerParts,
  { shopRate, watchMetrics, smtp }: { shopRate: number; watchMetrics: number; smtp: Smtp | null },
) {
  const stopping = new AbortController();
  const relay = createRelay(store.outbox, queues.wakeWebhooks, metrics, log);
  const onError = quietErrorLog(log, 'A scheduler duty failed; it is tried again each second.');
  const digests = createDigestSender({
    store,
    tryLock: queues.tryLock,
    post,
    smtp,
    log,
    onError,
  });
  registerGauges(metrics, store, queues);

  const duties: Duty[] = [
    { name: 'dispatch', run: createDispatch(store.agenda, queues, store.now) },
    { name: 'relay', run: () => relayAbandoned(store.outbox, relay, store.now()) },
    { name: 'deliveries', run: () => wakeDueWebhooks(store.deliveries, queues.wakeWebhooks, store.now()) },
    { name: 'reviews', run: () => reviewDueProducts(store, relay, stopping.signal) },
    { name: 'repairs', run: () => startDueRepairs(store, queues.repairs) },
    { name: 'discoveries', run: () => queueDiscoveries(store.discoveries, queues.discoveries) },
    { name: 'digests', run: digests.startDue },
    { name: 'replan', run: () => replanEdited(store, stopping.signal) },
    {
      name: 'census',
      async run() {
        const watches = await store.census.take(store.now(), { shopRate, movers: watchMetrics });
        return Math.max(MIN_CENSUS_PAUSE_MS, watches * CENSUS_PAUSE_MS_PER_WATCH);
      },
    },
  ];

  async function perform({ name, run }: Duty): Promise<void> {
    const lock = await queues.tryLock(name, DUTY_LOCK_MS);
    if (!lock) return;
    let pauseMs: unknown;
    try {
      pauseMs = await run();
    } finally {
      await lock.end(typeof pauseMs === 'number' ? pauseMs : 0);
    }
  }

  const tracked = duties.map((duty) => ({ duty, progress: createProgress() }));
  const running = new Map<Duty, Promise<unknown>>();
  const stopTicking = everySecond(() => {
    if (!store.isUp() || !queues.isUp()) return;
    for (const { duty, progress } of tracked.filter((one) => !running.has(one.duty))) {
      const outcome = perform(duty).then(progress.advanced, (error) => {
        progress.failed();
        onError(error);
      });
      running.set(
        duty,
        outcome.finally(() => running.delete(duty)),
      );
    }
  });

  return {
    trouble(): string | null {
      const failing = tracked.find(({ progress }) => progress.keepsFailing());
      if (failing) return `The scheduler's duty "${failing.duty.name}" keeps failing.`;
      // The other duties may rightly take minutes.
      const isStuck = tracked.some(({ duty, progress }) => duty.name === 'dispatch' && progress.isStill());
      return isStuck ? 'The scheduler queues no checks.' : null;
    },

    async stop(deadline: Promise<unknown>): Promise<void> {
      stopping.abort();
      await stopTicking();
      await Promise.race([Promise.all(running.values()).then(digests.idle), deadline]);
    },
  };
}
