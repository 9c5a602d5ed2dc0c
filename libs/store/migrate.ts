import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from 'mongodb';
import { newId } from '#features/events';
import { collectionsOf } from './collections.js';
import type { Migration } from './migrations.js';

const LOCK_MS = 15_000;
const LOCK_POLL_MS = 200;

interface Schema {
  _id: 'schema';
  version: number;
  lockedBy: string | null;
  lockedUntil: Date;
}

export const schemaOf = (db: Db) => db.collection<Schema>('meta').findOne({ _id: 'schema' });

/** Runs the steps that the database lacks. One process at a time does; the others wait for it. */
export async function migrate(db: Db, migrations: Migration[]): Promise<void> {
  const meta = db.collection<Schema>('meta');
  const unlocked = { lockedBy: null, lockedUntil: new Date(0) };
  const mine = { _id: 'schema', lockedBy: newId() } as const;
  // By MongoDB's clock, which is the same for all who want the lock.
  const lock = [{ $set: { lockedBy: mine.lockedBy, lockedUntil: { $add: ['$$NOW', LOCK_MS] } } }];
  const isFree = { $expr: { $lt: ['$lockedUntil', '$$NOW'] } };

  for (;;) {
    const schema = await meta.findOneAndUpdate(
      { _id: 'schema' },
      { $setOnInsert: { version: 0, ...unlocked } },
      { upsert: true, returnDocument: 'after' },
    );
    const version = schema?.version ?? 0;
    if (version > migrations.length) {
      throw new Error(
        `The database "${db.databaseName}" has schema version ${version}, written by a newer pricewatch; ` +
          `this one reads up to version ${migrations.length}. Upgrade pricewatch, or restore a backup.`,
      );
    }
    const step = migrations[version];
    if (!step) return;

    const taken = await meta.updateOne({ _id: 'schema', version, ...isFree }, lock);
    if (taken.matchedCount === 0) {
      await sleep(LOCK_POLL_MS);
      continue;
    }
    // A renewal that fails costs the lock at worst, and the step is safe to repeat.
    const renewal = setInterval(() => meta.updateOne(mine, lock).catch(() => null), LOCK_MS / 3);
    try {
      // A step sees secrets as they are stored, which may be encrypted.
      await step(collectionsOf(db));
      await meta.updateOne(mine, { $set: { version: version + 1, ...unlocked } });
    } catch (error) {
      // If this fails too, the lock runs out by itself.
      await meta.updateOne(mine, { $set: unlocked }).catch(() => null);
      throw error;
    } finally {
      clearInterval(renewal);
    }
  }
}
