import type { Meaning } from './answer.js';
import { addToTally, EMPTY_TALLY, messageOf } from './chat/message.js';
import { isReadyToSend, streakAfter } from './chat/pace.js';
import { screensOf } from './chat/screens.js';
import { type Compose, inChat } from './notifier.js';
import type { NotifyStore } from './store.js';
import type { Delivery, Webhook } from './webhook.js';

const MAX_EVENTS_IN_MESSAGE = 100_000;
const EVENTS_READ_AT_ONCE = 2000;

/** Sends one request, and logs it for each delivery that it carries. Null if the webhook takes none for now. */
export type Carry = (
  webhookId: string,
  deliveries: Omit<Delivery, 'attempts'>[],
  compose: Compose,
) => Promise<Meaning | null>;

/** Sends all that waits for a chat webhook as one message. While a burst lasts, it leaves that to a later job. */
export function createDeliverToChat(
  store: Omit<NotifyStore, 'digests'>,
  carry: Carry,
  publicUrl: string | null,
) {
  async function tallyOf(eventIds: string[]) {
    let tally = EMPTY_TALLY;
    for (let from = 0; from < eventIds.length; from += EVENTS_READ_AT_ONCE)
      tally = addToTally(tally, await store.events.getMany(eventIds.slice(from, from + EVENTS_READ_AT_ONCE)));
    return tally;
  }

  /** Returns whether the message arrived. */
  async function send(webhook: Webhook): Promise<boolean> {
    // Those that wait for a retry come along, so that an outage too ends in one message.
    const folded = await store.deliveries.pending(webhook.id, MAX_EVENTS_IN_MESSAGE);
    const tally = await tallyOf(folded.map(({ eventId }) => eventId));
    const watchlist = await store.watchlists.get(webhook.watchlistId);
    if (!watchlist || tally.biggest.length === 0) {
      for (const { eventId } of folded) await store.deliveries.abandon({ eventId });
      return false;
    }
    const screens = await screensOf(store, publicUrl, watchlist.id, tally.biggest);
    return (
      (await carry(webhook.id, folded, inChat(messageOf(watchlist.name, tally, screens)))) === 'delivered'
    );
  }

  return async function deliverToChat(webhook: Webhook): Promise<void> {
    const now = store.now();
    const [first, last] = await store.deliveries.firstAndLastDue(webhook.id, now);
    if (!first?.nextAttemptAt || !last?.nextAttemptAt) return;

    // A retry has waited already, and someone is waiting for a replay or a test.
    const [newest] = await store.events.getMany([last.eventId]);
    if (last.attempts.length > 0 || newest?.type === 'webhook.test') {
      await send(webhook);
      return;
    }
    const burst = { firstAt: first.nextAttemptAt, lastAt: last.nextAttemptAt };
    if (isReadyToSend(burst, webhook.streak, now) && (await send(webhook)))
      await store.webhooks.update(webhook.id, { streak: streakAfter(burst, webhook.streak, now) });
  };
}
