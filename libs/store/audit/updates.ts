import type { Document } from 'mongodb';
import { type Held, valueAt } from '#features/audit';
import { STAMP } from './parts.js';

/** Operators, or a pipeline. */
export type Update = Document | Document[];

const rootOf = (path: string) => path.split('.', 1)[0] ?? path;

/** Whether an update may change one of these fields. */
export const reaches = (update: Update, roots: Set<string>) =>
  Array.isArray(update) ||
  Object.values(update).some((fields) => Object.keys(fields).some((path) => roots.has(rootOf(path))));

function withValue(held: unknown, [key, ...rest]: string[], value: unknown): unknown {
  return key === undefined
    ? value
    : { ...(held as Held), [key]: withValue(valueAt(held, [key]), rest, value) };
}

const OPERATORS: Record<string, (stored: never, given: never, isNew: boolean) => unknown> = {
  $set: (_, given) => given,
  $setOnInsert: (stored, given, isNew) => (isNew ? given : stored),
  $unset: () => null,
  $addToSet: (stored: unknown[] | undefined, given: { $each?: unknown[] }) => [
    ...new Set([...(stored ?? []), ...(given.$each ?? [given])]),
  ],
};

/** A document's audited fields after an update. It throws rather than let a change go unrecorded. */
export function updated(before: Held, update: Document, roots: Set<string>, isNew = false): Held {
  const after = { ...before };
  for (const [operator, fields] of Object.entries(update))
    for (const [dotted, given] of Object.entries(fields)) {
      const root = rootOf(dotted);
      if (given === undefined || !(roots.has(root) || (isNew && operator.startsWith('$set')))) continue;
      const [apply, path] = [OPERATORS[operator], dotted.split('.')];
      if (!apply || dotted.includes('$'))
        throw new Error(`The audit log cannot follow ${operator} on ${dotted}.`);
      const value = apply(valueAt(after, path) as never, given as never, isNew);
      after[root] = withValue(after[root], path.slice(1), value);
    }
  return after;
}

export const stamped = (update: Update, stamp: string): Update =>
  Array.isArray(update)
    ? [...update, { $set: { [STAMP]: stamp } }]
    : { ...update, $set: { ...update.$set, [STAMP]: stamp } };
