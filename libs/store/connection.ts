import { setTimeout as sleep } from 'node:timers/promises';
import {
  MongoBulkWriteError,
  MongoClient,
  MongoError,
  MongoErrorLabel,
  MongoNetworkError,
  MongoNotConnectedError,
  MongoServerSelectionError,
  MongoTopologyClosedError,
} from 'mongodb';
import { UndrainedConnection } from './driver-connection.js';
import { migrate } from './migrate.js';
import { MIGRATIONS } from './migrations.js';

const RECONNECT_MS = 500;

// Shutdown, a primary stepping down, and a write concern that cannot be met for now.
const PASSING_CODES = new Set([64, 91, 189, 10107, 11600, 11602, 13435, 13436]);

/** Whether an error means that MongoDB is away, so that the same call can succeed later. */
export function isStoreAway(error: unknown): boolean {
  if (!(error instanceof MongoError)) return false;
  // A bulk write wraps whatever interrupted it.
  if (error instanceof MongoBulkWriteError && isStoreAway(error.errorResponse)) return true;
  return (
    [MongoNetworkError, MongoServerSelectionError, MongoNotConnectedError, MongoTopologyClosedError].some(
      (kind) => error instanceof kind,
    ) ||
    error.hasErrorLabel(MongoErrorLabel.RetryableWriteError) ||
    PASSING_CODES.has(Number(error.code))
  );
}

/** Returns at once, and connects when MongoDB is there. */
export function connect(url: string, onWaiting: (error: Error) => void) {
  const client = new MongoClient(url, {
    appName: 'pricewatch',
    // An acknowledged write survives a crash of mongod, and a change of primary.
    writeConcern: { w: 'majority', journal: true, wtimeoutMS: 10_000 },
    readPreference: 'primary',
    serverSelectionTimeoutMS: 2000,
    connectTimeoutMS: 3000,
    heartbeatFrequencyMS: 2000,
    ignoreUndefined: true,
    // The driver takes this option, but leaves it out of its types.
    ...{ connectionType: UndrainedConnection },
  });
  // The driver's own default would be "test".
  const namesDatabase = /^[^/]*\/\/[^/]*\/[^?]/.test(url);
  const db = client.db(namesDatabase ? undefined : 'pricewatch');

  let writable = false;
  let migrated = false;
  let closed = false;
  client.on('topologyDescriptionChanged', ({ newDescription }) => {
    writable = [...newDescription.servers.values()].some((server) => server.isWritable);
  });

  async function open(): Promise<void> {
    for (let attempt = 0; !closed && !migrated; attempt += 1) {
      try {
        await client.connect();
        await migrate(db, MIGRATIONS);
        migrated = true;
      } catch (error) {
        if (closed) return;
        if (!isStoreAway(error)) throw error;
        if (attempt === 0) onWaiting(error as Error);
        await sleep(RECONNECT_MS);
      }
    }
  }

  return {
    db,
    /** Rejects for what waiting cannot mend: a wrong password, or data from a newer version. */
    ready: open(),
    isUp: () => migrated && writable,
    async close() {
      closed = true;
      await client.close();
    },
  };
}
