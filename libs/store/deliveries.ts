import type { Filter } from 'mongodb';
import type { Attempt, Delivery, Verdict } from '#webhooks';
import type { Collections } from './collections.js';
import {
  fromStored,
  given,
  insertNew,
  type Listed,
  listById,
  type Paging,
  type Stored,
} from './documents.js';

// Room for a whole round of retries and a replay's.
const ATTEMPTS_KEPT = 40;

export interface DeliveryFilter {
  webhookId?: string | undefined;
  eventId?: string | undefined;
  status?: Delivery['status'] | undefined;
}

export function createDeliveries({ deliveries }: Collections) {
  async function startOver(filter: Filter<Stored<Delivery>>, now: Date): Promise<number> {
    const update = { $set: { status: 'pending', failures: 0, nextAttemptAt: now } } as const;
    return (await deliveries.updateMany(filter, update)).matchedCount;
  }

  return {
    insert: (delivery: Delivery) => insertNew(deliveries, [delivery]),

    list: (filter: DeliveryFilter, paging: Paging): Promise<Listed<Delivery>> =>
      listById(deliveries, given(filter), paging, 'newest-first'),

    ofEvents: (ids: string[]): Promise<Delivery[]> =>
      deliveries
        .find({ eventId: { $in: ids } })
        .map(fromStored)
        .toArray(),

    due: (webhookId: string, now: Date, limit: number): Promise<Delivery[]> =>
      deliveries
        .find(
          { status: 'pending', webhookId, nextAttemptAt: { $lte: now } },
          { sort: { nextAttemptAt: 1 }, limit },
        )
        .map(fromStored)
        .toArray(),

    /** Reads one index entry for each webhook, however many deliveries wait for it. */
    dueWebhookIds: (now: Date): Promise<string[]> =>
      deliveries
        .aggregate<{ _id: string }>([
          { $match: { status: 'pending' } },
          { $sort: { status: 1, webhookId: 1, nextAttemptAt: 1 } },
          { $group: { _id: '$webhookId', first: { $first: '$nextAttemptAt' } } },
          { $match: { first: { $lte: now } } },
        ])
        .map(({ _id }) => _id)
        .toArray(),

    /** Logs an attempt. Its verdict stands unless the delivery was replayed or settled meanwhile. */
    async record(delivery: Delivery, attempt: Attempt, { status, failures, nextAttemptAt }: Verdict) {
      const $push = { attempts: { $each: [attempt], $slice: -ATTEMPTS_KEPT } };
      const { matchedCount } = await deliveries.updateOne(
        { _id: delivery.id, nextAttemptAt: delivery.nextAttemptAt },
        { $push, $set: { status, failures, nextAttemptAt } },
      );
      if (matchedCount === 0) await deliveries.updateOne({ _id: delivery.id }, { $push });
    },

    /** Holds back all that would be sent to a webhook before `until`. */
    async postpone(webhookId: string, until: Date): Promise<void> {
      const sooner = { status: 'pending', webhookId, nextAttemptAt: { $lt: until } } as const;
      await deliveries.updateMany(sooner, { $set: { nextAttemptAt: until } });
    },

    /** Fails what is pending, unsent, and returns how many that was. */
    async abandon(filter: Omit<DeliveryFilter, 'status'>): Promise<number> {
      const update = { $set: { status: 'failed', nextAttemptAt: null } } as const;
      return (await deliveries.updateMany({ ...given(filter), status: 'pending' }, update)).matchedCount;
    },

    /** Starts an event's deliveries over, and returns how many. */
    replay: (filter: Omit<DeliveryFilter, 'status'>, now: Date) => startOver(given(filter), now),

    /** Starts over those that have failed for good, and those that wait for a retry. */
    replayFailed: (webhookId: string, now: Date) =>
      startOver({ webhookId, $or: [{ status: 'failed' }, { status: 'pending', failures: { $gt: 0 } }] }, now),
  };
}
