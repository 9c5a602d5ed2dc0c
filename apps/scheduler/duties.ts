import { createDueSweep, type RunOnce } from '#base/schedule';
import type { Logger, Metrics } from '#base/telemetry';
import { createRateFetch } from '#features/comparison';
import { createLaneSweep } from '#features/discovery';
import { createOutboxSweep } from '#features/events';
import { createDeliverySweep, type Smtp } from '#features/notify';
import { createReviews } from '#features/products';
import { createCensusJob, createDigestSender, createRecordJobs, registerGauges } from '#features/reports';
import { createRepricing } from '#features/repricing';
import { createRepairSweep } from '#features/shops';
import { createEnrolment } from '#features/signs';
import { createDispatch, createReplan, TURN_REASONS } from '#features/watches';
import type { Queues } from '#queue';
import type { PageFetcher, Poster } from '#reading/fetch';
import type { Store } from '#store';

export interface SchedulerParts {
  store: Store;
  queues: Queues;
  post: Poster['post'];
  fetchPage: PageFetcher['fetchPage'];
  metrics: Metrics;
  log: Logger;
  stopping: AbortSignal;
}

export interface SchedulerSettings {
  shopRate: number;
  watchMetrics: number;
  smtp: Smtp | null;
  publicUrl: string | null;
  ratesUrl: string;
}

/** The periodic jobs, by name. `idle` resolves when what they have left running has ended. */
export function createDuties(
  { store, queues, post, fetchPage, metrics, log, stopping }: SchedulerParts,
  { shopRate, watchMetrics, smtp, publicUrl, ratesUrl }: SchedulerSettings,
  onError: (error: Error) => void,
) {
  const digests = createDigestSender({ store, tryLock: queues.tryLock, post, smtp, publicUrl, log, onError });
  const repricing = createRepricing(store, stopping);
  registerGauges(metrics, store, queues);
  const turns = metrics.counter(
    'line_turns_total',
    "Turns given to pages that waited in a shop's line.",
    TURN_REASONS.map((reason) => ({ reason })),
  );
  const duties: Record<string, RunOnce> = {
    dispatch: createDispatch(store, queues, (reason) => turns.inc({ reason })),
    relay: createOutboxSweep(store),
    audit: store.audit.settleAbandoned,
    deliveries: createDeliverySweep(store, queues.wakeWebhooks),
    ...createReviews(store, stopping, repricing.sequelOf),
    rules: repricing.applyRules,
    ...createRecordJobs(store, stopping),
    evidence: createDueSweep(store.violations.dueIds, queues.evidence, store.now),
    rates: createRateFetch({ store, queues, fetchPage, log }, ratesUrl),
    repairs: createRepairSweep(store, queues.repairs),
    discoveries: createLaneSweep(store, queues.discoveries),
    feeds: createDueSweep(store.feeds.dueIds, queues.feeds, store.now),
    assortments: createDueSweep(store.assortments.dueIds, queues.assortments, store.now),
    enrolment: createEnrolment(store),
    sweeps: createDueSweep(store.sweeps.dueIds, queues.sweeps, store.now),
    digests: digests.runOnce,
    replan: createReplan(store, stopping),
    census: createCensusJob(store, shopRate, watchMetrics),
  };
  return { duties, idle: digests.idle };
}
