import type { Db } from 'mongodb';
import type { Backup } from './backup/format.js';
import { restoreBackup } from './backup/restore.js';
import { takeBackup } from './backup/take.js';
import { refuseIfHalfRestored } from './backup/unfinished.js';
import { clientOf, isStoreAway } from './connection.js';
import { refuseIfInUse } from './roll-call.js';
import { forgetSecrets, holdersOfSecrets } from './secrets/forget.js';
import { type KeySource, keyRecordsOf, keyTrouble } from './secrets/keyring.js';

const maintenanceOf = (db: Db) => ({
  takeBackup: () => takeBackup(db),
  restore: (backup: Backup, options: { forgetsSecrets: boolean }) => restoreBackup(db, backup, options),

  /** What holds secrets that `key` cannot open. Throws if there is no such trouble. */
  async lockedAway(key: KeySource) {
    await refuseIfHalfRestored(db);
    const record = await keyRecordsOf(db).findOne({ _id: 'key' });
    if (record?.state !== 'sealed')
      throw new Error(`The database "${db.databaseName}" has no encrypted secrets.`);
    if (!keyTrouble(record.keyId, key)) throw new Error(`The key is not lost: it is in ${key.where}.`);
    return holdersOfSecrets(db);
  },

  forgetSecrets: () => refuseIfInUse(db).then(() => forgetSecrets(db)),
});

export type Maintenance = ReturnType<typeof maintenanceOf>;

/** Works on a database as it is: nothing is migrated, and MongoDB is not waited for. */
export async function maintain<Result>(url: string, work: (database: Maintenance) => Promise<Result>) {
  const { client, db } = clientOf(url);
  try {
    return await work(maintenanceOf(db));
  } catch (error) {
    throw isStoreAway(error) ? new Error(`MongoDB does not answer (${(error as Error).message}).`) : error;
  } finally {
    await client.close();
  }
}
