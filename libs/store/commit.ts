import { type AnyBulkWriteOperation, type Collection, MongoServerError } from 'mongodb';
import type { OutboxHolder } from '#features/events';
import { batchedByAct, type Unasked } from './audit/batch.js';
import { DUPLICATE_KEY } from './documents.js';
import type { Relay } from './outbox.js';

export interface Write<Value> {
  before: Value;
  after: Value;
}

export const changedFields = <Value extends object>(before: Value, after: Value) =>
  Object.fromEntries(
    Object.entries(after).filter(([field, value]) => value !== before[field as keyof Value]),
  );

/** Without an `after`, nothing is written. */
type Planned<Value> = { before: Value; after: Value | null };

interface Versioned<Value, Document extends { _id: string }> {
  collection: Collection<Document>;
  /** It must apply only to the version of `before`, and raise that by one. */
  operationOf(write: Write<Value>): AnyBulkWriteOperation<Document>;
  /** What to throw if the write meets a unique key. */
  clash(): Error;
  relay: Relay;
  unasked?: Unasked<Write<Value>>;
  /** Runs each batch of writes. */
  around?<Result>(writes: readonly Write<Value>[], write: () => Promise<Result>): Promise<Result>;
}

/** The one way in which a watch or a product changes: a version-checked write, then the relay of its outbox. */
export function createCommit<
  Value extends OutboxHolder & { version: number },
  Document extends { _id: string },
>({
  collection,
  operationOf,
  clash,
  relay,
  unasked,
  around = (_, write) => write(),
}: Versioned<Value, Document>) {
  /** MongoDB tells only how many of a batch's writes applied, so one miss leaves all in doubt. */
  async function writeAll(writes: readonly Write<Value>[]): Promise<boolean[]> {
    const { matchedCount } = await around(writes, () =>
      collection.bulkWrite(writes.map(operationOf), { ordered: false }),
    );
    return writes.map(() => matchedCount === writes.length);
  }
  const inBatch = batchedByAct(writeAll, unasked);
  const alone = (write: Write<Value>) =>
    writeAll([write]).then(
      ([applied]) => applied,
      (error) =>
        Promise.reject(error instanceof MongoServerError && error.code === DUPLICATE_KEY ? clash() : error),
    );

  /** Null unless it is known to have applied. If it has, the sweep for abandoned outboxes relays it. */
  async function tryCommit({ before, after }: Planned<Value>, isBatched: boolean): Promise<Value | null> {
    if (after && !(await (isBatched ? inBatch : alone)({ before, after }))) return null;
    await relay(after ?? before);
    return after ? { ...after, version: before.version + 1 } : before;
  }

  /** `plan` gives the write for what is stored by then, or null if that is gone. A `first` write is batched. */
  async function commit(
    plan: () => Promise<Planned<Value> | null>,
    first?: Planned<Value>,
  ): Promise<Value | null> {
    for (let write = first ?? (await plan()); write; write = await plan()) {
      const stored = await tryCommit(write, write === first);
      if (stored) return stored;
    }
    return null;
  }

  return { commit, tryCommit };
}
