import pLimit from 'p-limit';
import type { Poster } from '#fetch';
import type { DeliveryJob } from '#queue';
import type { Store } from '#store';
import type { Logger, Metrics } from '#telemetry';
import type { WatchEvent } from '#watches';
import { type Delivery, judgeAttempt, signedRequest, type Webhook } from '#webhooks';
import { createDeliverToChat } from './deliver-to-chat.js';

const BATCH_SIZE = 64;
const REQUESTS_AT_ONCE = 8;

export interface DeliverParts {
  store: Pick<Store, 'watchlists' | 'webhooks' | 'deliveries' | 'events'>;
  post: Poster['post'];
  metrics: Metrics;
  log: Logger;
}

/** Sends all that is due for one webhook, until there is no more or the worker is stopping. */
export function createDeliver({ store, post, metrics, log }: DeliverParts, stopping: AbortSignal) {
  const deliverToChat = createDeliverToChat({ store, post, metrics, log });

  /** Returns whether the receiver takes more for now. */
  async function attempt(webhook: Webhook, delivery: Delivery, event: WatchEvent): Promise<boolean> {
    const at = new Date();
    const result = await post(webhook.url, signedRequest(event, webhook, at));
    const verdict = judgeAttempt(delivery.failures, result, new Date());
    const { httpStatus, error } = result;

    if (verdict.disables) await store.webhooks.update(webhook.id, { disabledAt: at });
    await store.deliveries.record([{ delivery, verdict }], {
      at,
      httpStatus,
      error,
      durationMs: Math.round(result.durationMs),
    });
    if (verdict.quietUntil) await store.deliveries.postpone(webhook.id, verdict.quietUntil);

    const outcome = verdict.status === 'pending' ? 'retrying' : verdict.status;
    metrics.deliveries.inc({ outcome });
    log[error ? 'warn' : 'debug']({ eventId: event.id, webhookId: webhook.id, outcome, error }, 'delivery');
    return !verdict.disables && !verdict.quietUntil;
  }

  async function sendBatch(webhook: Webhook, due: Delivery[]): Promise<void> {
    const events = new Map(
      (await store.events.getMany(due.map(({ eventId }) => eventId))).map((e) => [e.id, e]),
    );
    // One watch's events go one after another, so that they arrive in order unless one is retried.
    const lines = new Map<string | null, [Delivery, WatchEvent][]>();
    for (const delivery of due.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
      const event = events.get(delivery.eventId);
      if (event) lines.set(event.watchId, [...(lines.get(event.watchId) ?? []), [delivery, event]]);
      else await store.deliveries.abandon({ eventId: delivery.eventId });
    }

    let open = true;
    await pLimit(REQUESTS_AT_ONCE).map(lines.values(), async (line) => {
      for (const [delivery, event] of line) {
        if (open && !stopping.aborted && !(await attempt(webhook, delivery, event))) open = false;
      }
    });
  }

  return async function deliver({ webhookId }: DeliveryJob): Promise<void> {
    while (!stopping.aborted) {
      const webhook = await store.webhooks.get(webhookId);
      if (!webhook || webhook.disabledAt) {
        metrics.deliveries.inc({ outcome: 'failed' }, await store.deliveries.abandon({ webhookId }));
        return;
      }
      if (webhook.paused) return;
      if (webhook.format !== 'json') return deliverToChat(webhook, webhook.format);
      const due = await store.deliveries.due(webhookId, new Date(), BATCH_SIZE);
      if (due.length === 0) return;
      await sendBatch(webhook, due);
    }
  };
}
