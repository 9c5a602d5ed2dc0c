import { BSON, type Db, type Document, type IndexDescription } from 'mongodb';
import { newId } from '#features/events';
import { duplicatesOf } from '../documents.js';
import { BOOKKEEPING, collectionNames, contentsOf } from '../emptiness.js';
import { schemaOf } from '../migrate.js';
import { MIGRATIONS } from '../migrations.js';
import { answerRollCall, refuseIfInUse } from '../roll-call.js';
import { forgetSecrets, holdersOfSecrets } from '../secrets/forget.js';
import { type KeySource, keyTrouble } from '../secrets/keyring.js';
import { type Backup, FRAMES, type Header, type Survivors } from './format.js';
import { createIndexes, mendLinks, removeDeleted } from './mend.js';
import type { Counts } from './take.js';
import { createCut } from './too-new.js';
import { restoreMarksOf } from './unfinished.js';

const BATCH_BYTES = 1_000_000;
const ANSWER_MS = 500;
/** So that each value is written back with the type that it had. */
const EXACTLY = { promoteValues: false, bsonRegExp: true };

/** Throws unless this pricewatch can use the backup. Without a `key`, its secrets are given up. */
export function refuseIfUnusable({ schema, version, keyId }: Header, key: KeySource | null): void {
  if (schema > MIGRATIONS.length)
    throw new Error(
      `The backup has schema version ${schema}, written by a newer pricewatch (${version} made the file); ` +
        `this one reads up to version ${MIGRATIONS.length}. Upgrade pricewatch.`,
    );
  const trouble = key && keyId && keyTrouble(keyId, key);
  if (trouble) throw new Error(`${trouble} If the key is lost for good, restore with --forget-secrets.`);
}

/** Marks the database as being restored, if it is empty or half restored, and nobody else is using it. */
async function claim(db: Db): Promise<string> {
  const marks = restoreMarksOf(db);
  const earlier = await marks.findOne({ _id: 'restore' });
  const isOurs = earlier !== null || (await schemaOf(db)) !== null;
  async function refuseIfFilled() {
    const contents = earlier ? [] : await contentsOf(db, isOurs ? BOOKKEEPING : []);
    if (contents.length > 0)
      throw new Error(
        `The database "${db.databaseName}" is not empty: it has ${contents.join(', ')}. A restore overwrites ` +
          'nothing, so set PRICEWATCH_DATA_DIR to a new folder, or MONGODB_URL to a new database.',
      );
  }
  await refuseIfFilled();
  if (isOurs) await refuseIfInUse(db).then(refuseIfFilled);
  const by = newId();
  const filter = { _id: 'restore', by: earlier?.by ?? by } as const;
  const taken = await duplicatesOf(
    marks.bulkWrite([{ replaceOne: { filter, replacement: { by }, upsert: true } }]),
  );
  if (taken.size > 0) throw new Error(`Another restore into the database "${db.databaseName}" is under way.`);
  return by;
}

async function clear(db: Db): Promise<void> {
  for (const name of await collectionNames(db)) if (name !== 'meta') await db.dropCollection(name);
  await db.collection<{ _id: string }>('meta').deleteMany({ _id: { $nin: ['restore', 'rollCall'] } });
}

async function load(db: Db, { header, frames }: Backup) {
  const cut = createCut(db, header.startedAt);
  const indexes = new Map<string, IndexDescription[]>();
  let [name, batch, bytes] = ['', [] as Document[], 0];
  async function flush() {
    const kept = batch.length > 0 ? await cut(name, batch) : [];
    if (kept.length > 0) await db.collection(name).insertMany(kept, { ordered: false });
    [batch, bytes] = [[], 0];
  }

  for await (const { kind, bson } of frames()) {
    if (kind !== FRAMES.document || bytes > BATCH_BYTES) await flush();
    if (kind === FRAMES.survivors) await removeDeleted(db, BSON.deserialize(bson) as Survivors);
    if (kind === FRAMES.collection) {
      const collection = BSON.deserialize(bson);
      name = collection.name;
      indexes.set(name, collection.indexes);
    }
    if (kind === FRAMES.document) {
      batch.push(BSON.deserialize(bson, EXACTLY));
      bytes += bson.length;
    }
  }
  await flush();
  return indexes;
}

/** Fills an empty database. Until its last write, nothing starts on that, and another restore begins afresh. */
export async function restoreBackup(db: Db, backup: Backup, { forgetsSecrets }: { forgetsSecrets: boolean }) {
  const by = await claim(db);
  // A failure shows in the restore's own writes.
  const answering = setInterval(() => answerRollCall(db).catch(() => null), ANSWER_MS);
  try {
    await clear(db);
    const indexes = await load(db, backup);
    await mendLinks(db, backup.header.startedAt);
    const [notes, counts] = [[] as string[], {} as Counts];
    for (const [name, ofCollection] of indexes) {
      notes.push(...(await createIndexes(db, name, ofCollection)));
      counts[name] = await db.collection(name).estimatedDocumentCount();
    }
    const lost = forgetsSecrets ? await holdersOfSecrets(db) : null;
    if (lost) await forgetSecrets(db);
    // The next start takes it for a restore, even in the database that the backup came from.
    await db
      .collection<{ _id: string }>('meta')
      .updateOne({ _id: 'lineage' }, { $set: { 'traces.collection': 'restored' } });
    if ((await restoreMarksOf(db).deleteOne({ _id: 'restore', by })).deletedCount === 0)
      throw new Error(`Another restore has taken over the database "${db.databaseName}".`);
    return { counts, notes, lost };
  } finally {
    clearInterval(answering);
  }
}
