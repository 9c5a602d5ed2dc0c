import type { AnyBulkWriteOperation, Document } from 'mongodb';
import { STAMP } from './parts.js';
import type { Reach } from './recorder.js';
import { stamped, type Update } from './updates.js';

/** One document's part in a write: an insertion has only `replacement`, and a deletion neither that nor `update`. */
export interface Step {
  filter?: Document;
  update?: Update;
  replacement?: Document;
  upsert?: boolean | undefined;
}

export function stepOf(operation: AnyBulkWriteOperation): Step {
  const [[name, step]] = Object.entries(operation) as [[string, Step & { document?: Document }]];
  if (name.endsWith('Many') || (step.filter && typeof step.filter._id !== 'string'))
    throw new Error('The audit log can follow a bulk write only if each operation names its document.');
  return step.document ? { replacement: step.document } : step;
}

export const withStamp = <One extends Step>(step: One, stamp: string | null): One => ({
  ...step,
  ...(stamp && step.update && { update: stamped(step.update, stamp) }),
  ...(stamp && step.replacement && { replacement: { ...step.replacement, [STAMP]: stamp } }),
});

/** How many documents a write has reached, by any of the driver's answers. */
export function countOf(result: Document | null): number {
  if (!result || '_id' in result || 'insertedId' in result) return result ? 1 : 0;
  const { insertedCount = 0, matchedCount = 0, upsertedCount = 0, deletedCount = 0 } = result;
  return insertedCount + matchedCount + upsertedCount + deletedCount;
}
export const reachOf = (count: number, of: number): Reach =>
  count === of ? 'all' : count === 0 ? 'none' : 'some';
