// What a restore does about the changes that were made while its backup was being taken.
import { type Db, type Document, type IndexDescription, MongoServerError } from 'mongodb';
import { newId } from '#features/events';
import { collectionsOf } from '../collections.js';
import { DUPLICATE_KEY, idsUnder, slicesOf } from '../documents.js';
import type { Survivors } from './format.js';

const AT_ONCE = 1000;
const OF_A_WATCHLIST = [
  ...['watches', 'products', 'webhooks', 'feeds', 'digests', 'assortments', 'discoveries', 'proposals'],
  ...['events', 'deliveries'],
];

async function removeWithHistory(db: Db, name: string, filter: object): Promise<void> {
  const collection = db.collection<{ _id: string }>(name);
  const found = collection.find(filter, { projection: { _id: 1 } });
  for await (const $in of slicesOf(found, AT_ONCE, ({ _id }) => _id)) {
    await collectionsOf(db).history.deleteMany({ $or: $in.map(idsUnder) });
    await collection.deleteMany({ _id: { $in } });
  }
}

export const removeDeleted = (db: Db, { name, after, ids }: Survivors) =>
  removeWithHistory(db, name, {
    _id: { $gt: after, $nin: ids, ...(ids.length > 0 && { $lte: ids.at(-1) }) },
  });

/** Removes what belongs to nothing, and has all that follows from a list or a watch worked out again. */
export async function mendLinks(db: Db, now: Date): Promise<void> {
  const { watchlists, watches, products, deliveries, webhooks } = collectionsOf(db);
  const unlisted = { watchlistId: { $type: 'string', $nin: await watchlists.distinct('_id') } };
  for (const name of OF_A_WATCHLIST) await removeWithHistory(db, name, unlisted);
  await deliveries.deleteMany({ webhookId: { $nin: await webhooks.distinct('_id') } });

  const linked = watches.find({ productId: { $type: 'string' } }, { projection: { productId: 1 } });
  for await (const some of slicesOf(linked, AT_ONCE, (watch) => watch)) {
    const $in = some.map(({ productId }) => String(productId));
    const known = new Set<string | null>(await products.distinct('_id', { _id: { $in } }));
    const loose = some.filter(({ productId }) => !known.has(productId)).map(({ _id }) => _id);
    if (loose.length > 0)
      await watches.updateMany({ _id: { $in: loose } }, { $set: { productId: null, own: false } });
  }
  await watchlists.updateMany({}, { $set: { replan: newId() } });
  await products.updateMany({}, { $set: { reviewAt: now } });
}

/**
 * A unique value, such as a SKU, that went from one document to another meanwhile can be in the copies of both. The
 * one that was read first had it first, and gets its id after the value. Returns a sentence for each such.
 */
export async function createIndexes(db: Db, name: string, indexes: IndexDescription[]): Promise<string[]> {
  const collection = db.collection<Document & { _id: string }>(name);
  try {
    await collection.createIndexes(indexes);
    return [];
  } catch (error) {
    if (!(error instanceof MongoServerError) || error.code !== DUPLICATE_KEY) throw error;
    const field = Object.keys(error.keyValue ?? {}).find((one) => one !== 'watchlistId');
    const first = field && (await collection.findOne(error.keyValue, { sort: { _id: 1 } }));
    if (!first || typeof error.keyValue[field] !== 'string') throw error;
    await collection.updateOne(
      { _id: first._id },
      { $set: { [field]: `${error.keyValue[field]}-${first._id}` } },
    );
    const note = `Two ${name} had one ${field}, as it was edited during the backup. Set that of ${first._id} again.`;
    return [note, ...(await createIndexes(db, name, indexes))];
  }
}
