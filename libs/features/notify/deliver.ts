import pLimit from 'p-limit';
import type { RunOnce } from '#base/schedule';
import type { Logger, Metrics } from '#base/telemetry';
import type { WatchlistEvent } from '#features/events';
import type { Poster } from '#reading/fetch';
import { type Carry, createDeliverToChat } from './deliver-to-chat.js';
import { createNotifier } from './notifier.js';
import { signedRequest } from './request.js';
import { afterAttempt } from './retry.js';
import type { NotifyStore } from './store.js';
import { type Delivery, obstacleOf } from './webhook.js';

const BATCH_SIZE = 64;
const REQUESTS_AT_ONCE = 8;

export interface DeliveryJob {
  webhookId: string;
}

interface DeliverParts {
  store: Omit<NotifyStore, 'digests'>;
  post: Poster['post'];
  publicUrl: string | null;
  metrics: Metrics;
  log: Logger;
}

/** Sends all that is due for one webhook, until there is no more or the worker is stopping. */
export function createDeliver({ store, post, publicUrl, metrics, log }: DeliverParts, stopping: AbortSignal) {
  const notify = createNotifier(store, post);
  const expected = ['delivered', 'retrying', 'failed'].map((outcome) => ({ outcome }));
  const attempts = metrics.counter('deliveries_total', 'Attempts to deliver a webhook.', expected);

  const carry: Carry = async (webhookId, deliveries, compose) => {
    const notified = await notify(webhookId, compose);
    if (!notified.attempt) return null;
    const { attempt, meaning } = notified;

    // One chance for all, so that what went in one message is retried in one.
    const [endedAt, chance] = [store.now(), Math.random()];
    const judged = deliveries.map((delivery) => {
      // A failure costs no retry of those that only came along.
      const cameAlong = delivery.nextAttemptAt !== null && delivery.nextAttemptAt > attempt.at;
      const waitsOn = cameAlong && (meaning === 'retry' || meaning === 'refused');
      const verdict = waitsOn ? delivery : afterAttempt(delivery.failures, meaning, endedAt, chance);
      return { delivery, verdict };
    });
    await store.deliveries.record(judged, attempt);

    const outcomes = judged.map(({ verdict: { status } }) => (status === 'pending' ? 'retrying' : status));
    for (const outcome of outcomes) attempts.inc({ outcome });
    const { error } = attempt;
    const about = { webhookId, eventId: deliveries[0]?.eventId, events: deliveries.length };
    log[error ? 'warn' : 'debug']({ ...about, outcome: outcomes[0], error }, 'delivery');
    return meaning;
  };
  const deliverToChat = createDeliverToChat(store, carry, publicUrl);

  async function sendSigned(webhookId: string, due: Delivery[]): Promise<void> {
    const events = new Map(
      (await store.events.getMany(due.map(({ eventId }) => eventId))).map((e) => [e.id, e]),
    );
    const pairs: [Delivery, WatchlistEvent][] = [];
    for (const delivery of due) {
      const event = events.get(delivery.eventId);
      if (event) pairs.push([delivery, event]);
      else await store.deliveries.abandon({ eventId: delivery.eventId });
    }
    // One watch's events go one after another, so that they arrive in order unless one is retried.
    const lines = new Map<string | null, typeof pairs>();
    for (const [delivery, event] of pairs.toSorted(([a], [b]) => (a.id < b.id ? -1 : 1)))
      lines.set(event.watchId, [...(lines.get(event.watchId) ?? []), [delivery, event]]);

    await pLimit(REQUESTS_AT_ONCE).map(lines.values(), async (line) => {
      for (const [delivery, event] of line) {
        if (stopping.aborted) return;
        const meaning = await carry(webhookId, [delivery], (webhook, now) =>
          webhook.format === 'json' ? { url: webhook.url, ...signedRequest(event, webhook, now) } : null,
        );
        if (meaning === null) return;
      }
    });
  }

  return async function deliver({ webhookId }: DeliveryJob): Promise<void> {
    while (!stopping.aborted) {
      const webhook = await store.webhooks.get(webhookId);
      if (!webhook || webhook.disabledAt) {
        attempts.inc({ outcome: 'failed' }, await store.deliveries.abandon({ webhookId }));
        return;
      }
      if (obstacleOf(webhook, store.now())) return;
      if (webhook.format !== 'json') return deliverToChat(webhook);
      const due = await store.deliveries.due(webhookId, store.now(), BATCH_SIZE);
      if (due.length === 0) return;
      await sendSigned(webhookId, due);
    }
  };
}

export const createDeliverySweep =
  (
    { deliveries, now }: Pick<NotifyStore, 'deliveries' | 'now'>,
    wakeWebhooks: (ids: string[]) => Promise<void>,
  ): RunOnce =>
  async () =>
    wakeWebhooks(await deliveries.dueWebhookIds(now()));
