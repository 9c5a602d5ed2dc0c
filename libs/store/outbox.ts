import type { Collection } from 'mongodb';
import type { OutboxHolder, Relayed } from '#features/events';
import { newDelivery, takes } from '#features/notify';
import { batched } from './batch.js';
import type { Collections } from './collections.js';
import { findAll, fromStored, insertNew, type Stored } from './documents.js';
import type { createPublish } from './events.js';
import { markMisread } from './history.js';
import type { RequestReviews } from './products.js';
import { putViolations } from './violations.js';

const SWEPT_AT_ONCE = 1000;
export const HOLDERS = ['watches', 'products', 'shops', 'feeds'] as const;
type Holder = (typeof HOLDERS)[number];

/** Copies an outbox to the history, the events and their deliveries, then clears it. Every write ends in this. */
export type Relay = (holder: OutboxHolder) => Promise<void>;

export function createOutbox(
  collections: Collections,
  publish: ReturnType<typeof createPublish>,
  requestReviews: RequestReviews,
  onRelayed: (relayed: Relayed) => Promise<void>,
) {
  const { history, webhooks, deliveries } = collections;
  const holding = (name: Holder) => collections[name] as unknown as Collection<Stored<OutboxHolder>>;

  /** Every id is derived, so a relay that is interrupted or runs twice adds nothing twice. */
  async function relayAll(name: Holder, holders: readonly OutboxHolder[]) {
    const items = holders.flatMap(({ outbox }) => outbox);
    const drafts = items.flatMap((item) => item.events);
    const watchlistId = { $in: [...new Set(drafts.map((event) => event.watchlistId))] };

    const [{ all, added: newEvents }, receivers] = await Promise.all([
      publish(drafts),
      drafts.length === 0 ? [] : findAll(webhooks, { watchlistId }),
      insertNew(
        history,
        items.flatMap((item) => item.history),
      ),
    ]);
    const due = all.flatMap((event) =>
      receivers.filter((webhook) => takes(webhook, event)).map((webhook) => newDelivery(event, webhook)),
    );
    await insertNew(deliveries, due);
    for (const { misreading } of items) if (misreading) await markMisread(collections, misreading);
    await putViolations(
      collections,
      items.flatMap((item) => item.violations ?? []),
    );
    const productIds = items.flatMap((item) => item.productIds ?? []);
    if (productIds.length > 0) await requestReviews({ ids: productIds });
    const copied = { _id: { $in: holders.map(({ id }) => id) } };
    const clear = { $pull: { outbox: { id: { $in: items.map(({ id }) => id) } } } };
    await holding(name).updateMany(copied, clear);

    await onRelayed({ newEvents, webhookIds: [...new Set(due.map(({ webhookId }) => webhookId))] });
    return holders.map(() => undefined);
  }

  function relayOf(name: Holder): Relay {
    const inBatch = batched((holders: readonly OutboxHolder[]) => relayAll(name, holders));
    return async (holder) => (holder.outbox.length > 0 ? inBatch(holder) : undefined);
  }
  const relays = Object.fromEntries(HOLDERS.map((name) => [name, relayOf(name)])) as Record<Holder, Relay>;

  return {
    relays,
    async relayAbandoned(before: Date): Promise<void> {
      const filter = { 'outbox.at': { $exists: true, $lt: before } };
      const options = { projection: { outbox: 1 }, limit: SWEPT_AT_ONCE };
      const sweep = async (name: Holder) =>
        Promise.all((await holding(name).find(filter, options).toArray()).map(fromStored).map(relays[name]));
      await Promise.all(HOLDERS.map(sweep));
    },
  };
}
