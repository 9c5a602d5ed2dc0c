import { setTimeout as sleep } from 'node:timers/promises';
import {
  MongoBulkWriteError,
  MongoClient,
  MongoError,
  MongoErrorLabel,
  MongoNetworkError,
  MongoNotConnectedError,
  MongoOperationTimeoutError,
  MongoServerSelectionError,
  MongoTopologyClosedError,
} from 'mongodb';
import { refuseIfHalfRestored } from './backup/unfinished.js';
import { optionsBeside } from './client-options.js';
import { createConnectionType } from './driver-connection.js';
import { migrate } from './migrate.js';
import { MIGRATIONS } from './migrations.js';

const RECONNECT_MS = 500;
const PING_MS = 1000;
/** Longer than it takes to replace a silent connection. */
const MAX_PING_MS = 5000;
/** The driver's own lowest, and the first with `$unionWith`. */
const LOWEST = { version: '4.4', wireVersion: 9 };

// Shutdown, a primary stepping down, and a write concern that cannot be met for now.
const PASSING_CODES = new Set([64, 91, 189, 10107, 11600, 11602, 13435, 13436]);

const PASSING_KINDS = [
  MongoNetworkError,
  MongoServerSelectionError,
  MongoNotConnectedError,
  MongoTopologyClosedError,
  MongoOperationTimeoutError,
];

/** Whether an error means that MongoDB is away, so that the same call can succeed later. */
export function isStoreAway(error: unknown): boolean {
  // The driver passes on a failed look-up of a mongodb+srv:// name as it is.
  if (error instanceof Error && 'syscall' in error) return /^query(Srv|Txt)$/.test(String(error.syscall));
  if (!(error instanceof MongoError)) return false;
  // A bulk write wraps whatever interrupted it.
  if (error instanceof MongoBulkWriteError && isStoreAway(error.errorResponse)) return true;
  return (
    PASSING_KINDS.some((kind) => error instanceof kind) ||
    error.name === 'MongoWaitQueueTimeoutError' ||
    error.hasErrorLabel(MongoErrorLabel.RetryableWriteError) ||
    PASSING_CODES.has(Number(error.code))
  );
}

export function clientOf(url: string) {
  const client = new MongoClient(url, {
    ...optionsBeside(url),
    // The driver takes this option, but leaves it out of its types.
    ...{ connectionType: createConnectionType() },
  });
  // The driver's own default would be "test".
  const namesDatabase = /^[^/]*\/\/[^/]*\/[^?]/.test(url);
  return { client, db: client.db(namesDatabase ? undefined : 'pricewatch') };
}

/** Returns at once, and connects when MongoDB is there. */
export function connect(url: string, onWaiting: (error: Error) => void) {
  const { client, db } = clientOf(url);

  let writable = false;
  let migrated = false;
  let closed = false;
  let tooOld = false;
  client.on('topologyDescriptionChanged', ({ newDescription }) => {
    const servers = [...newDescription.servers.values()];
    writable = servers.some((server) => server.isWritable);
    tooOld ||= servers.some(
      ({ maxWireVersion }) => maxWireVersion > 0 && maxWireVersion < LOWEST.wireVersion,
    );
  });

  // Heartbeats have connections of their own, so only a command shows that the pool works.
  let unansweredSinceMs: number | null = null;
  async function keepPinging(): Promise<void> {
    while (!closed) {
      unansweredSinceMs ??= performance.now();
      if (await db.command({ ping: 1 }).catch(() => null)) unansweredSinceMs = null;
      await sleep(PING_MS, null, { ref: false });
    }
  }

  async function open(): Promise<void> {
    for (let attempt = 0; !closed && !migrated; attempt += 1) {
      try {
        await client.connect();
        await refuseIfHalfRestored(db);
        await migrate(db, MIGRATIONS);
        migrated = true;
        void keepPinging();
      } catch (error) {
        if (closed) return;
        if (tooOld)
          throw new Error(
            `MongoDB is too old: pricewatch needs ${LOWEST.version} or newer. Upgrade it, or set MONGODB_URL to another.`,
          );
        if (!isStoreAway(error)) throw error;
        if (attempt === 0) onWaiting(error as Error);
        await sleep(RECONNECT_MS);
      }
    }
  }

  return {
    db,
    /** Rejects for what waiting cannot mend: a wrong password, an old server, or data from a newer version. */
    ready: open(),
    isUp: () => migrated && writable,
    trouble(): string | null {
      if (!writable) return 'MongoDB does not answer, or has no primary.';
      if (!migrated) return "MongoDB's data is being upgraded.";
      const waitedMs = performance.now() - (unansweredSinceMs ?? Infinity);
      return waitedMs > MAX_PING_MS ? 'MongoDB answers no query.' : null;
    },
    async close() {
      closed = true;
      await client.close();
    },
  };
}
