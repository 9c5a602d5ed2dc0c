import type { Collections } from './collections.js';
import { priceEventsOf } from './history.js';

/** Orders events by a field of their own, and marks those that told of a misread price. */
export async function upgradeEvents({ events, history, watches }: Collections): Promise<void> {
  await events.updateMany({ order: { $exists: false } }, [{ $set: { order: '$_id' } }]);
  await events.createIndexes([
    { key: { order: 1 }, unique: true },
    { key: { watchlistId: 1, order: 1 } },
    { key: { watchId: 1, order: 1 } },
    { key: { productId: 1, order: 1 }, partialFilterExpression: { productId: { $exists: true } } },
    { key: { type: 1, order: 1 } },
  ]);

  const corrections = history.aggregate<{ _id: { watchId: string; at: Date }; from: Date }>([
    { $match: { misread: true } },
    { $group: { _id: { watchId: '$watchId', at: '$correctedAt' }, from: { $min: '$observedAt' } } },
  ]);
  for await (const { _id, from } of corrections) {
    const { watchId, at } = _id;
    const productId = (await watches.findOne({ _id: watchId }))?.productId ?? null;
    const observedAt = { $gte: from.toISOString(), $lt: at.toISOString() };
    await events.updateMany(
      { ...priceEventsOf({ watchId, productId }), 'data.observedAt': observedAt },
      { $set: { correctedAt: at } },
    );
  }
}
