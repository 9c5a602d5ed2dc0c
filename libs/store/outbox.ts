import type { Collection } from 'mongodb';
import { compareAmounts } from '#money';
import type { Misreading, Watch, WatchEvent } from '#watches';
import { newDelivery, takes } from '#webhooks';
import { batched } from './batch.js';
import type { Collections } from './collections.js';
import { fromStored, idsUnder, insertNew, type Stored } from './documents.js';

type Holder = Pick<Watch, 'id' | 'outbox'>;

export interface Relayed {
  /** Those that no earlier relay had copied. */
  newEvents: WatchEvent[];
  /** Those that have something to deliver. */
  webhookIds: string[];
}

export function createOutbox(
  { watches, products, shops, history, events, webhooks, deliveries }: Collections,
  requestReviews: (filter: { ids: string[] }) => Promise<void>,
) {
  const holding = [watches, products, shops] as unknown as Collection<Stored<Holder>>[];

  async function markMisread({ watchId, since, until, rightPrice }: Misreading): Promise<void> {
    const before = { ...idsUnder(watchId), observedAt: { $gte: since, $lt: until } };
    const rows = await history.find(before, { sort: { _id: -1 } }).toArray();
    const lastRight = rows.findIndex(({ price }) => compareAmounts(price, rightPrice) === 0);
    const ids = rows.slice(0, lastRight < 0 ? rows.length : lastRight).map(({ _id }) => _id);
    await history.updateMany({ _id: { $in: ids } }, { $set: { misread: true, correctedAt: until } });
    if (lastRight >= 0) return;

    // Back at the price from before the last correction: that was the mistake, and its marks go.
    const marked = { ...idsUnder(watchId), correctedAt: since };
    const last = await history.findOne(marked, { sort: { _id: -1 } });
    if (last && compareAmounts(last.price, rightPrice) === 0)
      await history.updateMany(marked, { $unset: { misread: true, correctedAt: true } });
  }

  /** Every id is derived, so a relay that is interrupted or runs twice adds nothing twice. */
  async function relayAll(holders: readonly Holder[]): Promise<Relayed[]> {
    const items = holders.flatMap(({ outbox }) => outbox);
    const allEvents = items.flatMap((item) => item.events);
    const watchlistId = { $in: [...new Set(allEvents.map((event) => event.watchlistId))] };

    const [newEvents, receivers] = await Promise.all([
      insertNew(events, allEvents),
      allEvents.length === 0 ? [] : webhooks.find({ watchlistId }).map(fromStored).toArray(),
      insertNew(
        history,
        items.flatMap((item) => item.history),
      ),
    ]);
    const due = allEvents.flatMap((event) =>
      receivers
        .filter((webhook) => takes(webhook, event))
        .map((webhook) => newDelivery(event.id, webhook, event.timestamp)),
    );
    await insertNew(deliveries, due);
    const productIds = items.flatMap((item) => item.productIds ?? []);
    if (productIds.length > 0) await requestReviews({ ids: productIds });
    for (const { misreading } of items) if (misreading) await markMisread(misreading);
    // Ids are unique across the collections.
    const copied = { _id: { $in: holders.map(({ id }) => id) } };
    const clear = { $pull: { outbox: { id: { $in: items.map(({ id }) => id) } } } };
    await Promise.all(holding.map((collection) => collection.updateMany(copied, clear)));

    // The batch's news is told once, to its first caller.
    const webhookIds = [...new Set(due.map(({ webhookId }) => webhookId))];
    return holders.map((_, index) =>
      index === 0 ? { newEvents, webhookIds } : { newEvents: [], webhookIds: [] },
    );
  }

  return {
    /** Copies an outbox to the history, the events and their deliveries, then clears it. */
    relay: batched(relayAll),

    /** Those with something in the outbox since before `before`: whoever wrote it has died. */
    async abandoned(before: Date, limit: number): Promise<Holder[]> {
      const filter = { 'outbox.at': { $exists: true, $lt: before } };
      const options = { projection: { outbox: 1 }, limit };
      const found = await Promise.all(
        holding.map((collection) => collection.find(filter, options).toArray()),
      );
      return found.flat().map(({ _id, outbox }) => ({ id: _id, outbox }));
    },
  };
}
