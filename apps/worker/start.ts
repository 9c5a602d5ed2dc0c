import { type Logger, type Metrics, quietErrorLog } from '#base/telemetry';
import { createAssortmentRead } from '#features/assortments';
import { createFeedRun, type SheetReader } from '#features/catalogue';
import { createDiscover } from '#features/discovery';
import type { DeliveryJob } from '#features/notify';
import { createEvidenceJob } from '#features/reports';
import { createRepair } from '#features/shops';
import { createSweepJob } from '#features/signs';
import { type CheckWatches, createCheck, type Profiles } from '#features/watches';
import type { Queues } from '#queue';
import type { PageFetcher } from '#reading/fetch';
import type { PageReader } from '#reading/lookup';
import type { Store } from '#store';

/** A webhook's job mostly waits, so there is room for many receivers to hang at once. */
const WEBHOOKS_AT_ONCE = 500;
/** A discovery, a sweep or the read of a range mostly waits for its shop's turn. */
const DISCOVERIES_AT_ONCE = 100;
const RANGES_AT_ONCE = 50;
const SWEEPS_AT_ONCE = 100;
/** Each holds a whole file. */
const FEEDS_AT_ONCE = 2;
const REPAIRS_AT_ONCE = 2;
const EVIDENCE_AT_ONCE = 8;
const SHARE_OF_ONE_SHOP = 1 / 4;

interface WorkerParts {
  store: Store;
  queues: Queues;
  reader: PageReader;
  sheets: SheetReader;
  fetchFile: PageFetcher['fetchPage'];
  profiles: Profiles;
  checkWatches: CheckWatches;
  deliver(job: DeliveryJob): Promise<void>;
  outageOf(error: unknown): string | null;
  metrics: Metrics;
  log: Logger;
  stopping: AbortSignal;
}

/** Runs each queue's jobs. */
export function startWorker(
  parts: WorkerParts,
  { concurrency, evidenceRetentionMs }: Record<'concurrency' | 'evidenceRetentionMs', number>,
) {
  const { queues, deliver, log, stopping } = parts;
  // The job does not fail: BullMQ would time its retry by this machine's clock, and drop the webhook's other
  // jobs until then. A scheduler starts it again within a second.
  const onDeliveryError = quietErrorLog(log, 'A delivery job failed; it will be tried again.');
  const consumers = [
    queues.checks.consume(createCheck(parts, Math.ceil(concurrency * SHARE_OF_ONE_SHOP)), concurrency),
    queues.deliveries.consume((job) => deliver(job).catch(onDeliveryError), WEBHOOKS_AT_ONCE),
    queues.discoveries.consume(createDiscover(parts, stopping), DISCOVERIES_AT_ONCE),
    queues.feeds.consume(createFeedRun(parts), FEEDS_AT_ONCE),
    queues.assortments.consume(createAssortmentRead(parts, stopping), RANGES_AT_ONCE),
    queues.sweeps.consume(createSweepJob(parts, stopping), SWEEPS_AT_ONCE),
    queues.evidence.consume(createEvidenceJob(parts, evidenceRetentionMs), EVIDENCE_AT_ONCE),
    queues.repairs.consume(createRepair(parts, stopping), REPAIRS_AT_ONCE),
  ];
  return (deadline: Promise<unknown>) => Promise.all(consumers.map((stopConsumer) => stopConsumer(deadline)));
}
