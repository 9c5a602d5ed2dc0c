import type { Db, Document } from 'mongodb';
import { slicesOf } from '../documents.js';
import { type Holding, isRecord, mapSecrets, SECRET_FIELDS } from './fields.js';

const AT_ONCE = 500;

function differences(
  from: unknown,
  to: unknown,
  path: string[],
): { at: string; from: unknown; to: unknown }[] {
  if (from === to) return [];
  if (!isRecord(from) && !Array.isArray(from)) return [{ at: path.join('.'), from, to }];
  return Object.entries(from).flatMap(([key, one]) =>
    differences(one, (to as Document)[key], [...path, key]),
  );
}

/** Changes a collection's plain secrets, or its sealed ones, and overwrites no edit. */
export async function rewriteSecrets(
  db: Db,
  name: Holding,
  $type: 'string' | 'binData',
  change: (secret: unknown, path: string) => unknown,
): Promise<void> {
  const [collection, paths] = [db.collection<{ _id: string }>(name), SECRET_FIELDS[name]];
  function writesOf(document: Document) {
    const changes = differences(document, mapSecrets(paths, document, change), []);
    const filter = { _id: document._id, ...Object.fromEntries(changes.map(({ at, from }) => [at, from])) };
    const $set = Object.fromEntries(changes.map(({ at, to }) => [at, to]));
    return changes.length > 0 ? [{ updateOne: { filter, update: { $set } } }] : [];
  }

  for (let isDone = false; !isDone; ) {
    isDone = true;
    const found = collection.find({ $or: paths.map((path) => ({ [path]: { $type } })) });
    for await (const slice of slicesOf(found, AT_ONCE, writesOf)) {
      const writes = slice.flat();
      if (writes.length === 0) continue;
      if ((await collection.bulkWrite(writes, { ordered: false })).matchedCount < writes.length)
        isDone = false;
    }
  }
}
