import type { Collections } from './collections.js';
import { idsUnder } from './documents.js';
import { markMisread } from './history.js';

/** Gives each watch the spells that the marks on its history tell of, and works those marks out again. */
export async function upgradeCorrections(collections: Collections): Promise<void> {
  const { watches, history } = collections;
  const spell = { since: '$$item.misreading.since', until: '$$item.misreading.until', isRight: false };
  const misreading = { $mergeObjects: [{ spells: [spell] }, '$$item.misreading'] };
  const item = { $cond: ['$$item.misreading', { $mergeObjects: ['$$item', { misreading }] }, '$$item'] };
  await watches.updateMany({ 'outbox.misreading': { $exists: true } }, [
    { $set: { outbox: { $map: { input: '$outbox', as: 'item', in: item } } } },
  ]);

  const corrected = history.aggregate<{ _id: string; stretches: { since: Date; until: Date }[] }>(
    [
      { $match: { misread: true } },
      { $group: { _id: { watchId: '$watchId', until: '$correctedAt' }, since: { $min: '$observedAt' } } },
      { $sort: { since: 1 } },
      { $group: { _id: '$_id.watchId', stretches: { $push: { since: '$since', until: '$_id.until' } } } },
    ],
    { allowDiskUse: true },
  );
  for await (const { _id, stretches } of corrected) {
    // Only an unbroken run of corrections is known to be about one product.
    const run = stretches.slice(
      stretches.findLastIndex(({ since }, at) => stretches[at - 1]?.until.getTime() !== since.getTime()),
    );
    const until = run.at(-1)?.until;
    const [watch, right] = await Promise.all([
      watches.findOne({ _id }),
      history.findOne({ ...idsUnder(_id), observedAt: until }),
    ]);
    if (!watch || !right) continue;
    if (watch.basis?.since.getTime() === until?.getTime())
      await watches.updateOne(
        { _id, spells: [] },
        { $set: { spells: run.map((one) => ({ ...one, place: null, end: null })) } },
      );
    await markMisread(collections, {
      watchId: _id,
      productId: watch.productId,
      right,
      spells: run.map((one) => ({ ...one, isRight: false })),
    });
  }
}
