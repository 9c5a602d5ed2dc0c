import {
  type Collection,
  type Filter,
  MongoBulkWriteError,
  ObjectId,
  type OptionalUnlessRequiredId,
} from 'mongodb';

/** A value as MongoDB holds it: its `id` is the `_id`. */
export type Stored<T extends { id: string }> = Omit<T, 'id'> & { _id: string };

export const DUPLICATE_KEY = 11000;

/** For data that can be made again: it is acknowledged before it reaches the disk. */
export const EXPENDABLE = { writeConcern: { w: 1, journal: false } } as const;

/** Unique, and ordered by the second in which it was made. */
export function newId(): string {
  return new ObjectId().toHexString();
}

export function toStored<T extends { id: string }>({ id, ...fields }: T): Stored<T> {
  return { _id: id, ...fields };
}

export function fromStored<T extends { _id: string }>({ _id, ...fields }: T) {
  return { id: _id, ...fields };
}

/** Inserts the values whose unique keys are free, and returns those. */
export async function insertNew<T extends { id: string }>(
  collection: Collection<Stored<T>>,
  values: T[],
): Promise<T[]> {
  if (values.length === 0) return [];
  const documents = values.map(toStored) as OptionalUnlessRequiredId<Stored<T>>[];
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

export interface Paging {
  limit: number;
  /** The id of the last item of the page before. */
  cursor?: string | undefined;
}

export interface Listed<T> {
  items: T[];
  next: string | null;
}

/** One page in order of id, which costs the same however deep it lies. */
export async function listById<T extends { _id: string }>(
  collection: Collection<T>,
  filter: Filter<T>,
  { limit, cursor }: Paging,
  order: 'oldest-first' | 'newest-first',
) {
  const ascending = order === 'oldest-first';
  const beyond = cursor === undefined ? {} : { _id: ascending ? { $gt: cursor } : { $lt: cursor } };
  const found = (await collection
    .find({ $and: [filter, beyond] } as Filter<T>, { sort: { _id: ascending ? 1 : -1 }, limit: limit + 1 })
    .toArray()) as T[];
  const items = found.slice(0, limit).map(fromStored);
  return { items, next: found.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Drops the fields that a caller left out, so that they match anything. */
export function given<T extends object>(fields: T) {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as {
    [Key in keyof T]?: Exclude<T[Key], undefined>;
  };
}

/** Matches the ids `<owner>_<anything>`, which need no index besides the one on `_id`. */
export function idsUnder(owner: string) {
  return { _id: { $gt: `${owner}_`, $lt: `${owner}\`` } };
}
