import type { Poster } from '#fetch';
import type { PageReader } from '#lookup';
import type { Queues } from '#queue';
import type { Store } from '#store';
import { type Logger, type Metrics, quietErrorLog } from '#telemetry';
import { createDiscover } from '../../libs/features/discovery/lane-job.js';
import { createRelay } from '../../libs/features/events/relay.js';
import { createDeliver } from '../../libs/features/notify/deliver.js';
import { createRepair } from '../../libs/features/shops/health/repair.js';
import { createCheck } from '../../libs/features/watches/checks/check-job.js';

/** A webhook's job mostly waits, so there is room for many receivers to hang at once. */
const WEBHOOKS_AT_ONCE = 500;
/** A discovery mostly waits for its shop's turn. */
const DISCOVERIES_AT_ONCE = 100;
const REPAIRS_AT_ONCE = 2;
const SHARE_OF_ONE_SHOP = 1 / 4;

export interface WorkerParts {
  store: Store;
  queues: Queues;
  reader: PageReader;
  post: Poster['post'];
  metrics: Metrics;
  log: Logger;
}

export function startWorker(
  { store, queues, reader, post, metrics, log }: WorkerParts,
  { concurrency, checkLogRetentionMs }: { concurrency: number; checkLogRetentionMs: number },
) {
  const stopping = new AbortController();
  const relay = createRelay(store.outbox, queues.wakeWebhooks, metrics, log);
  const check = createCheck(
    { store, queues, reader, relay, metrics, log },
    { checksPerShop: Math.ceil(concurrency * SHARE_OF_ONE_SHOP), logRetentionMs: checkLogRetentionMs },
  );
  const deliver = createDeliver({ store, post, metrics, log }, stopping.signal);
  // The job does not fail: BullMQ would time its retry by this machine's clock, and drop the webhook's other
  // jobs until then. A scheduler starts it again within a second.
  const onDeliveryError = quietErrorLog(log, 'A delivery job failed; it will be tried again.');

  const consumers = [
    queues.checks.consume(check, concurrency),
    queues.deliveries.consume((job) => deliver(job).catch(onDeliveryError), WEBHOOKS_AT_ONCE),
    queues.discoveries.consume(
      createDiscover({ store, queues, reader }, stopping.signal),
      DISCOVERIES_AT_ONCE,
    ),
    queues.repairs.consume(
      createRepair({ store, queues, reader, relay, log }, stopping.signal),
      REPAIRS_AT_ONCE,
    ),
  ];

  return async function stop(deadline: Promise<unknown>): Promise<void> {
    stopping.abort();
    await Promise.all(consumers.map((stopConsumer) => stopConsumer(deadline)));
  };
}
