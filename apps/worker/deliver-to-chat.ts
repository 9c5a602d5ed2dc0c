import {
  addToTally,
  type ChatFormat,
  chatRequest,
  EMPTY_TALLY,
  isReadyToSend,
  messageOf,
  streakAfter,
} from '#chat';
import { judgeAttempt, TEST_EVENT_TYPE, type Webhook } from '#webhooks';
import type { DeliverParts } from './deliver.js';

const MAX_EVENTS_IN_MESSAGE = 100_000;
const EVENTS_READ_AT_ONCE = 2000;

/** Sends all that waits for a chat webhook as one message. While a burst lasts, it leaves that to a later job. */
export function createDeliverToChat({ store, post, metrics, log }: DeliverParts) {
  async function tallyOf(eventIds: string[]) {
    let tally = EMPTY_TALLY;
    for (let from = 0; from < eventIds.length; from += EVENTS_READ_AT_ONCE)
      tally = addToTally(tally, await store.events.getMany(eventIds.slice(from, from + EVENTS_READ_AT_ONCE)));
    return tally;
  }

  /** Returns whether the message arrived. */
  async function send(webhook: Webhook, format: ChatFormat): Promise<boolean> {
    const at = new Date();
    // Those that wait for a retry come along, so that an outage too ends in one message.
    const folded = await store.deliveries.pending(webhook.id, MAX_EVENTS_IN_MESSAGE);
    const tally = await tallyOf(folded.map(({ eventId }) => eventId));
    const watchlist = await store.watchlists.get(webhook.watchlistId);
    if (!watchlist || tally.biggest.length === 0) {
      for (const { eventId } of folded) await store.deliveries.abandon({ eventId });
      return false;
    }

    const { url, ...request } = chatRequest(format, webhook.url, messageOf(watchlist.name, tally));
    const result = await post(url, request);
    const { httpStatus, error } = result;
    const attempt = { at, httpStatus, error, durationMs: Math.round(result.durationMs) };
    const endedAt = new Date();
    const { disables, quietUntil } = judgeAttempt(0, result, endedAt);
    if (disables) await store.webhooks.update(webhook.id, { disabledAt: at });

    // A failure costs no retry of those that only came along.
    const judged = folded.map((delivery) => {
      const cameAlong = delivery.nextAttemptAt !== null && delivery.nextAttemptAt > at;
      return {
        delivery,
        verdict: error && cameAlong ? delivery : judgeAttempt(delivery.failures, result, endedAt),
      };
    });
    await store.deliveries.record(judged, attempt);
    if (quietUntil) await store.deliveries.postpone(webhook.id, quietUntil);

    for (const { verdict } of judged)
      metrics.deliveries.inc({ outcome: verdict.status === 'pending' ? 'retrying' : verdict.status });
    log[error ? 'warn' : 'debug']({ webhookId: webhook.id, events: folded.length, error }, 'delivery');
    return !error;
  }

  return async function deliverToChat(webhook: Webhook, format: ChatFormat): Promise<void> {
    const now = new Date();
    const [first, last] = await store.deliveries.firstAndLastDue(webhook.id, now);
    if (!first?.nextAttemptAt || !last?.nextAttemptAt) return;

    // A retry has waited already, and someone is waiting for a replay or a test.
    const [newest] = await store.events.getMany([last.eventId]);
    if (last.attempts.length > 0 || newest?.type === TEST_EVENT_TYPE) {
      await send(webhook, format);
      return;
    }
    const burst = { firstAt: first.nextAttemptAt, lastAt: last.nextAttemptAt };
    if (isReadyToSend(burst, webhook.streak, now) && (await send(webhook, format)))
      await store.webhooks.update(webhook.id, { streak: streakAfter(burst, webhook.streak, now) });
  };
}
