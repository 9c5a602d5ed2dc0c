import type { Db } from 'mongodb';
import { type Lineage, lineageAt, type Traces } from '#features/events';

interface Kept extends Lineage {
  _id: 'lineage';
  revision: number;
}

/**
 * Notices that the database may be a restored copy. `folder` tells one copy of MongoDB's files from
 * another, where the caller can see them. `onSetBack` is called if the clock has gone back.
 */
export function createLineage(db: Db, folder: string | null, onSetBack: (now: Date) => Promise<void>) {
  const meta = db.collection<Kept>('meta');
  let current: Lineage | null = null;

  async function look() {
    const [hello, [collection], kept] = await Promise.all([
      db.command({ hello: 1 }),
      db.listCollections({ name: 'meta' }, { nameOnly: false }).toArray(),
      meta.findOne<Kept & { $recordId: unknown }>({ _id: 'lineage' }, { showRecordId: true }),
    ]);
    const traces: Traces = {
      collection: collection?.info?.uuid?.toString('hex') ?? '',
      server: String(hello.topologyVersion?.processId),
      record: kept && String(kept.$recordId),
      folder,
    };
    return { kept, traces, now: hello.localTime as Date };
  }

  async function sync(): Promise<void> {
    const { kept, traces, now } = await look();
    const { lineage, isChanged, isSetBack } = lineageAt(kept, traces, now);
    if (isSetBack) await onSetBack(now);
    if (!isChanged) {
      current = lineage;
      return;
    }
    const fields = { ...lineage, revision: (kept?.revision ?? 0) + 1 };
    if (kept) await meta.updateOne({ _id: 'lineage', revision: kept.revision }, { $set: fields });
    else await meta.updateOne({ _id: 'lineage' }, { $setOnInsert: fields }, { upsert: true });
    // Another process may have been first.
    return sync();
  }

  return {
    sync,

    current(): Lineage {
      if (!current) throw new Error('The store is not ready.');
      return current;
    },
  };
}
