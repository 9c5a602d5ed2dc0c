import type { Filter } from 'mongodb';
import { given } from '#base/shapes';
import type { Delivery, NotifyStore } from '#features/notify';
import type { Collections } from './collections.js';
import { findAll, findOne, insertNew, listById, type Stored } from './documents.js';

// Room for a whole round of retries and a replay's.
const ATTEMPTS_KEPT = 40;
const RECORDED_AT_ONCE = 1000;

export function createDeliveries({ deliveries }: Collections): NotifyStore['deliveries'] {
  async function startOver(filter: Filter<Stored<Delivery>>, now: Date): Promise<number> {
    const update = { $set: { status: 'pending', failures: 0, nextAttemptAt: now } } as const;
    return (await deliveries.updateMany(filter, update)).matchedCount;
  }

  return {
    insert: (delivery) => insertNew(deliveries, [delivery]),
    list: (filter, paging) => listById(deliveries, given(filter), paging, 'newest-first'),
    ofEvents: (ids) => findAll(deliveries, { eventId: { $in: ids } }),
    due: (webhookId, now, limit) =>
      findAll(
        deliveries,
        { status: 'pending', webhookId, nextAttemptAt: { $lte: now } },
        { sort: { nextAttemptAt: 1 }, limit },
      ),

    /** Reads one index entry for each webhook, however many deliveries wait for it. */
    dueWebhookIds: (now) =>
      deliveries
        .aggregate<{ _id: string }>([
          { $match: { status: 'pending' } },
          { $sort: { status: 1, webhookId: 1, nextAttemptAt: 1 } },
          { $group: { _id: '$webhookId', first: { $first: '$nextAttemptAt' } } },
          { $match: { first: { $lte: now } } },
        ])
        .map(({ _id }) => _id)
        .toArray(),

    firstAndLastDue(webhookId, now) {
      const filter = { status: 'pending', webhookId, nextAttemptAt: { $lte: now } } as const;
      return Promise.all(
        ([1, -1] as const).map((nextAttemptAt) => findOne(deliveries, filter, { sort: { nextAttemptAt } })),
      );
    },

    pending: (webhookId, limit) =>
      findAll(
        deliveries,
        { status: 'pending', webhookId },
        { projection: { attempts: 0 }, sort: { nextAttemptAt: 1 }, limit },
      ),

    async record(judged, attempt) {
      const $push = { attempts: { $each: [attempt], $slice: -ATTEMPTS_KEPT } };
      for (let from = 0; from < judged.length; from += RECORDED_AT_ONCE) {
        const some = judged.slice(from, from + RECORDED_AT_ONCE);
        const { matchedCount } = await deliveries.bulkWrite(
          some.map(({ delivery, verdict: { status, failures, nextAttemptAt } }) => ({
            updateOne: {
              filter: { _id: delivery.id, nextAttemptAt: delivery.nextAttemptAt },
              update: { $push, $set: { status, failures, nextAttemptAt } },
            },
          })),
          { ordered: false },
        );
        if (matchedCount === some.length) continue;
        const _id = { $in: some.map(({ delivery }) => delivery.id) };
        await deliveries.updateMany({ _id, 'attempts.at': { $ne: attempt.at } }, { $push });
      }
    },

    async abandon(filter) {
      const update = { $set: { status: 'failed', nextAttemptAt: null } } as const;
      return (await deliveries.updateMany({ ...given(filter), status: 'pending' }, update)).matchedCount;
    },

    replay: (filter, now) => startOver(given(filter), now),
    replayFailed: (webhookId, now) =>
      startOver({ webhookId, $or: [{ status: 'failed' }, { status: 'pending', failures: { $gt: 0 } }] }, now),
  };
}
