import type { Db } from 'mongodb';
import { VERSION } from '#base/package';
import { slicesOf } from '../documents.js';
import { collectionNames, contentsOf } from '../emptiness.js';
import { schemaOf } from '../migrate.js';
import { keyRecordsOf } from '../secrets/keyring.js';
import { FRAMES, type Frame, frameOf, type Header, type Survivors } from './format.js';
import { LEFT_OUT, OWNERS, PASSING_META, readingOrder } from './order.js';
import { refuseIfHalfRestored } from './unfinished.js';

const AT_ONCE = 1000;
// By `_id`, which no write moves, so that each document comes once.
const IN_ORDER = { sort: { _id: 1 }, hint: { _id: 1 }, batchSize: AT_ONCE } as const;

export type Counts = Record<string, number>;

async function stateOf(db: Db) {
  await refuseIfHalfRestored(db);
  const [schema, key] = await Promise.all([schemaOf(db), keyRecordsOf(db).findOne({ _id: 'key' })]);
  if (!schema) throw new Error(`The database "${db.databaseName}" holds no installation of pricewatch.`);
  const now: Date = (await db.command({ hello: 1 })).localTime;
  if (schema.lockedUntil > now)
    throw new Error('The data is being upgraded. Back it up when that has ended.');
  return { now, schema: schema.version, keyId: key?.state === 'sealed' ? key.keyId : null };
}

async function* copyOf(db: Db, name: string, counts: Counts): AsyncGenerator<Frame> {
  const collection = db.collection<{ _id: string }>(name);
  yield frameOf(FRAMES.collection, { name, indexes: await collection.indexes() });
  if (LEFT_OUT.includes(name)) return;
  const filter = name === 'meta' ? { _id: { $nin: PASSING_META } } : {};
  for await (const bson of collection.find<Uint8Array>(filter, { ...IN_ORDER, raw: true })) {
    counts[name] = (counts[name] ?? 0) + 1;
    yield { kind: FRAMES.document, bson };
  }
}

async function* survivorsOf(db: Db, name: string): AsyncGenerator<Frame> {
  const found = db.collection<{ _id: string }>(name).find({}, { ...IN_ORDER, projection: { _id: 1 } });
  let after = '';
  for await (const ids of slicesOf(found, AT_ONCE, ({ _id }) => _id)) {
    yield frameOf(FRAMES.survivors, { name, after, ids } satisfies Survivors);
    after = ids.at(-1) ?? after;
  }
  yield frameOf(FRAMES.survivors, { name, after, ids: [] } satisfies Survivors);
}

/** Only reads, and may run beside the service. `counts` fills as `frames` are read, which throw rather than end short. */
export async function takeBackup(db: Db) {
  const { now: startedAt, schema, keyId } = await stateOf(db);
  if ((await contentsOf(db)).length === 0)
    throw new Error(
      `The installation in the database "${db.databaseName}" is empty, so there is nothing to back up.`,
    );
  const header: Header = { startedAt, version: VERSION, schema, keyId };
  const counts: Counts = {};

  async function* frames(): AsyncGenerator<Frame> {
    yield frameOf(FRAMES.header, header);
    // A collection is made by its first write, which may come during the backup.
    const copied = new Set<string>();
    async function* copyAll(part: 'data' | 'logs'): AsyncGenerator<Frame> {
      for (;;) {
        const name = readingOrder(await collectionNames(db))[part].find((one) => !copied.has(one));
        if (!name) return;
        copied.add(name);
        yield* copyOf(db, name, counts);
      }
    }
    yield* copyAll('data');
    for (const name of OWNERS) yield* survivorsOf(db, name);
    yield* copyAll('logs');
    const end = await stateOf(db);
    if (end.schema !== schema || end.keyId !== keyId)
      throw new Error('The data was upgraded or got a key during the backup. Run it again.');
  }
  return { header, counts, frames: frames() };
}
