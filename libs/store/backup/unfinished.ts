import type { Db } from 'mongodb';

/** Stands from before a restore's first write until after its last. */
export const restoreMarksOf = (db: Db) => db.collection<{ _id: 'restore'; by: string }>('meta');

export async function refuseIfHalfRestored(db: Db): Promise<void> {
  if (await restoreMarksOf(db).findOne({ _id: 'restore' }))
    throw new Error(
      `A restore into the database "${db.databaseName}" has not finished, so its data is not whole. ` +
        'Wait for it, or run "pricewatch restore" again.',
    );
}
