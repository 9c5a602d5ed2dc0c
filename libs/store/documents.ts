import {
  type Collection,
  type Document,
  type Filter,
  type FindOptions,
  type Hint,
  MongoBulkWriteError,
  MongoServerError,
  type OptionalUnlessRequiredId,
} from 'mongodb';
import type { Paging } from '#base/paging';

/** A value as MongoDB holds it: its `id` is the `_id`. */
export type Stored<T extends { id: string }> = T extends unknown ? Omit<T, 'id'> & { _id: string } : never;

export const DUPLICATE_KEY = 11000;
const OUT_OF_MEMORY = 292;

/** What a document of 16 MB has room for. */
export const MAX_PACKED_BYTES = 15_000_000;

/** For data that can be made again: it is acknowledged before it reaches the disk. */
export const EXPENDABLE = { writeConcern: { w: 1, journal: false } } as const;

export function toStored<T extends { id: string }>({ id, ...fields }: T) {
  return { _id: id, ...fields } as Stored<T>;
}

export function fromStored<T extends { _id: string }>({ _id, ...fields }: T) {
  return { id: _id, ...fields } as T extends unknown ? Omit<T, '_id'> & { id: string } : never;
}

/** As `fromStored`, for a document that nobody else holds: copying one costs half of what reading it does. */
export function renameId<T extends { _id: string }>(document: T) {
  const value: { id: string; _id?: string } = Object.assign(document, { id: document._id });
  delete value._id;
  return value as ReturnType<typeof fromStored<T>>;
}

export const findAll = <T extends { _id: string }>(
  collection: Collection<T>,
  filter: Filter<T>,
  options: FindOptions = {},
) =>
  collection
    .find<T>(filter, { batchSize: 10_000, ...options })
    .toArray()
    .then((found) => found.map(renameId));

export const findOne = async <T extends { _id: string }>(
  collection: Collection<T>,
  filter: Filter<T>,
  options: FindOptions = {},
) => (await findAll(collection, filter, { ...options, limit: 1 }))[0] ?? null;

/** A cursor's documents, so many at a time. */
export async function* slicesOf<T, Value>(
  cursor: AsyncIterable<T>,
  size: number,
  valueFor: (document: T) => Value,
) {
  let slice: Value[] = [];
  for await (const document of cursor) {
    if (slice.push(valueFor(document)) < size) continue;
    yield slice;
    slice = [];
  }
  if (slice.length > 0) yield slice;
}

/** Inserts the values whose unique keys are free, and returns those. `moreOf` gives what is stored beside each. */
export async function insertNew<T extends { id: string }, More extends object = object>(
  collection: Collection<Stored<T & More>>,
  values: T[],
  moreOf?: (value: T) => More,
): Promise<T[]> {
  if (values.length === 0) return [];
  // The driver leaves out what is undefined, and such a copy costs a fifth of one without the field.
  const documents = values.map((value) => ({
    _id: value.id,
    ...value,
    id: undefined,
    ...moreOf?.(value),
  })) as unknown as OptionalUnlessRequiredId<Stored<T & More>>[];
  const taken = await duplicatesOf(collection.insertMany(documents, { ordered: false }));
  return values.filter((_, index) => !taken.has(index));
}

/** The positions of a bulk write's operations that met a unique key. Any other failure is thrown. */
export async function duplicatesOf(write: Promise<unknown>): Promise<Set<number>> {
  try {
    await write;
    return new Set();
  } catch (error) {
    if (!(error instanceof MongoBulkWriteError) || error.result.getWriteConcernError()) throw error;
    const failures = [error.writeErrors].flat();
    if (failures.length === 0 || failures.some(({ code }) => code !== DUPLICATE_KEY)) throw error;
    return new Set(failures.map(({ index }) => index));
  }
}

/** How MongoDB is to run a query. */
export type Plan = { hint?: Hint; maxTimeMS?: number };

/** One page in order of id, or of another unique `key`, which costs the same however deep it lies. */
export async function listById<T extends { _id: string }>(
  collection: Collection<T>,
  filter: Filter<T>,
  { limit, cursor, count }: Paging,
  order: 'oldest-first' | 'newest-first',
  key: '_id' | (keyof T & string) = '_id',
  plan: Plan = {},
) {
  const ascending = order === 'oldest-first';
  const beyond = !cursor ? {} : { [key]: ascending ? { $gt: cursor } : { $lt: cursor } };
  const found = (await collection
    .find({ $and: [filter, beyond] } as Filter<T>, {
      ...plan,
      sort: { [key]: ascending ? 1 : -1 },
      limit: limit + 1,
    })
    .toArray()) as T[];
  const next = found.length > limit ? String(found[limit - 1]?.[key]) : null;
  return {
    items: found.slice(0, limit).map(fromStored),
    next,
    ...(count && { total: await collection.countDocuments(filter) }),
  };
}

/** Matches the ids `<owner>_<anything>`, which need no index besides the one on `_id`. */
export function idsUnder(owner: string) {
  return { _id: { $gt: `${owner}_`, $lt: `${owner}\`` } };
}

/** A `$group` that may not use the disk was measured to be six times faster, even where the other needed none. */
export function grouped<Row extends Document>(
  collection: Pick<Collection, 'aggregate'>,
  pipeline: Document[],
  plan: Plan = {},
): Promise<Row[]> {
  const run = (allowDiskUse: boolean) =>
    collection.aggregate<Row>(pipeline, { ...plan, allowDiskUse }).toArray();
  return run(false).catch((error) =>
    error instanceof MongoServerError && error.code === OUT_OF_MEMORY ? run(true) : Promise.reject(error),
  );
}

/** In a `$group`, counts the documents for which all of these hold. */
export const countIf = (...conditions: unknown[]) => ({ $sum: { $cond: [{ $and: conditions }, 1, 0] } });
