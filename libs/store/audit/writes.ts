import type { AnyBulkWriteOperation, Collection, Document } from 'mongodb';
import type { Held, Judge } from '#features/audit';
import { STAMP } from './parts.js';
import type { Reach, Recorder } from './recorder.js';
import { countOf, reachOf, type Step, stepOf, withStamp } from './steps.js';
import { reaches, type Update, updated } from './updates.js';

const AT_ONCE = 1000;

export type Plain = Collection<Held & { _id: string }>;
type Options = { upsert?: boolean };

/** The writing methods of a collection, for one act. Each reads what it is about to change, and records the difference. */
export function writesOf(
  plain: Plain,
  { touchOf, roots, reads }: Judge,
  record: <Result>(...rest: RecordArguments<Result>) => Promise<Result>,
) {
  const projection = Object.fromEntries([...reads, STAMP].map((field) => [field, 1]));
  const read = (filter: Document, limit = 0) =>
    plain.find(filter, { projection, limit, batchSize: AT_ONCE + 1 }).toArray();
  /** Only MongoDB knows what a pipeline makes of a document. */
  const piped = (ids: unknown[], pipeline: Document[]) =>
    plain
      .aggregate<Held>([{ $match: { _id: { $in: ids } } }, ...pipeline, { $project: projection }])
      .toArray();

  function judged(before: Held | null, after: Held | null) {
    const touch = touchOf(before, after);
    const replaces = before?.[STAMP] as string | undefined;
    return touch && Object.assign(touch, { replaces, isGone: after ? undefined : (true as const) });
  }

  async function touchBy({ filter, update, replacement, upsert }: Step, before: Held | null) {
    if (filter && !before && !upsert) return null;
    const base = before ?? { _id: filter?._id };
    if (replacement) return judged(before, filter ? { ...replacement, _id: base._id } : replacement);
    if (!Array.isArray(update)) return judged(before, update ? updated(base, update, roots, !before) : null);
    return judged(before, (await piped([base._id], update))[0] ?? before);
  }

  /** `send` gets each step's stamp: null for one that changes nothing. */
  async function write<Result extends Document | null>(
    steps: Step[],
    befores: (Held | null)[],
    send: (stamps: (string | null)[]) => Promise<Result>,
  ) {
    const touches: ReturnType<typeof judged>[] = [];
    for (const [at, step] of steps.entries()) touches.push(await touchBy(step, befores[at] ?? null));
    const real = touches.filter((touch) => touch !== null);
    const stampsOf = (stamp: string) => touches.map((touch) => touch && stamp);
    return record(
      real,
      (stamp) => send(stampsOf(stamp)),
      (result) => reachOf(countOf(result), steps.length),
    );
  }

  async function one<Result extends Document | null>(
    step: Step & { filter: Document },
    send: (step: Step) => Promise<Result>,
  ) {
    if (step.update && !reaches(step.update, roots)) return send(step);
    const [before = null] = await read(step.filter, 1);
    const filter = before ? { _id: before._id, ...step.filter } : step.filter;
    return write([step], [before], ([stamp = null]) => send(withStamp({ ...step, filter }, stamp)));
  }

  /** In slices, so that memory does not follow the number of documents. Returns that number. */
  async function many(filter: Document, update: Update | null, send: (step: Step) => Promise<Document>) {
    const ids = await plain
      .find(filter, { projection: { _id: 1 } })
      .map(({ _id }) => _id)
      .toArray();
    const among = ($in: unknown[]) => ({ $and: [{ _id: { $in } }, filter] });
    let count = 0;
    while (ids.length > 0) {
      const slice = ids.splice(0, AT_ONCE);
      const befores = await read(among(slice));
      const results = new Map(
        (Array.isArray(update) ? await piped(slice, update) : []).map((one) => [one._id, one]),
      );
      const afterOf = (before: Held) =>
        update &&
        (Array.isArray(update) ? (results.get(before._id) ?? before) : updated(before, update, roots));
      const touches = befores.flatMap((before) => judged(before, afterOf(before)) ?? []);
      const touched = new Set(touches.map(({ id }) => id));
      const sendTo = async (some: string[], stamp: string | null) =>
        some.length === 0
          ? 0
          : countOf(await send(withStamp({ filter: among(some), update: update ?? undefined }, stamp)));
      count += await record(
        touches,
        (stamp) => sendTo([...touched], stamp),
        (sent) => reachOf(sent, touched.size),
      );
      count += await sendTo(
        befores.flatMap(({ _id }) => (touched.has(_id) ? [] : _id)),
        null,
      );
    }
    return count;
  }

  const call = (method: keyof Plain, ...given: unknown[]): Promise<Document> =>
    Reflect.apply(
      plain[method] as () => unknown,
      plain,
      given.filter((one) => one !== undefined),
    );
  const sending = (method: keyof Plain, options?: Options) => (step: Step) =>
    call(method, step.filter, step.update ?? step.replacement, options);
  const changing =
    (method: keyof Plain, as: 'update' | 'replacement') =>
    (filter: Document, change: Document, options?: Options) =>
      one({ filter, [as]: change, upsert: options?.upsert }, sending(method, options));
  const deleting = (method: keyof Plain) => (filter: Document, options?: Options) =>
    one({ filter }, sending(method, options));
  const inserting = (documents: Document[], send: (documents: Document[]) => Promise<Document>) =>
    write(
      documents.map((replacement) => ({ replacement })),
      [],
      (stamps) =>
        send(documents.map((document, at) => (stamps[at] ? { ...document, [STAMP]: stamps[at] } : document))),
    );

  return {
    insertOne: (document: Document, options?: Options) =>
      inserting([document], ([first]) => call('insertOne', first, options)),
    insertMany: (documents: Document[], options?: Options) =>
      inserting(documents, (all) => call('insertMany', all, options)),
    updateOne: changing('updateOne', 'update'),
    findOneAndUpdate: changing('findOneAndUpdate', 'update'),
    replaceOne: changing('replaceOne', 'replacement'),
    findOneAndReplace: changing('findOneAndReplace', 'replacement'),
    deleteOne: deleting('deleteOne'),
    findOneAndDelete: deleting('findOneAndDelete'),
    updateMany: async (filter: Document, update: Update, options?: Options) =>
      reaches(update, roots)
        ? { matchedCount: await many(filter, update, sending('updateMany', options)) }
        : call('updateMany', filter, update, options),
    deleteMany: async (filter: Document, options?: Options) => ({
      deletedCount: await many(filter, null, sending('deleteMany', options)),
    }),

    async bulkWrite(operations: AnyBulkWriteOperation[], options?: Options) {
      const steps = operations.map(stepOf);
      const $in = steps.flatMap(({ filter, update }) =>
        !update || reaches(update, roots) ? (filter?._id ?? []) : [],
      );
      const found = new Map(
        ($in.length > 0 ? await read({ _id: { $in } }) : []).map((one) => [one._id, one]),
      );
      const befores = steps.map(({ filter }) => found.get(filter?._id) ?? null);
      return write(steps, befores, (stamps) => {
        const sent = steps.map((step, at) => {
          const [[name = ''], whole] = [
            Object.keys(operations[at] ?? {}),
            withStamp(step, stamps[at] ?? null),
          ];
          return { [name]: name === 'insertOne' ? { document: whole.replacement } : whole };
        });
        return call('bulkWrite', sent, options);
      });
    },
  };
}

type RecordArguments<Result> = [
  touches: Parameters<Recorder['record']>[2],
  write: (stamp: string) => Promise<Result>,
  reachOf: (result: Result) => Reach,
];
