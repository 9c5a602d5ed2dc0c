import { AMOUNTS } from '#features/products';
import type { Collections } from './collections.js';
import { idsUnder } from './documents.js';

const BATCH_SIZE = 1000;

const UNLABELLED_TARGET = {
  'alert.currency': { $exists: false },
  $or: [{ 'alert.below': { $exists: true } }, { 'alert.dropAmount': { $exists: true } }],
};

/** Amounts of ours without a currency take the list's first; a watch's target was then in its page's. It is safe to repeat. */
export async function labelAmounts(
  { products, watches, history }: Collections,
  watchlistId: string,
  { from, to }: Record<'from' | 'to', string | null>,
): Promise<void> {
  const currency = from ?? to;
  const unlabelled = (field: string) => ({ watchlistId, [field]: { $ne: null }, [`${field}Currency`]: null });

  const ids = await products
    .find(unlabelled('price'), { projection: { _id: 1 } })
    .map(({ _id }) => _id)
    .toArray();
  for (let at = 0; at < ids.length; at += BATCH_SIZE)
    await history.updateMany(
      { $or: ids.slice(at, at + BATCH_SIZE).map(idsUnder), currency: null },
      { $set: { currency } },
    );
  for (const field of AMOUNTS)
    await products.updateMany(unlabelled(field), {
      $set: { [`${field}Currency`]: currency },
      $inc: { version: 1, revision: 1 },
    });

  await watches.updateMany(
    { watchlistId, ...UNLABELLED_TARGET, ...(!from && { 'latest.currency': { $type: 'string' } }) },
    [
      {
        $set: {
          'alert.currency': from ?? '$latest.currency',
          version: { $add: ['$version', 1] },
          revision: { $add: ['$revision', 1] },
        },
      },
    ],
  );
}
