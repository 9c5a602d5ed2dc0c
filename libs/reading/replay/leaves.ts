import { hash } from 'node:crypto';
import type { DataAnswer } from './data.js';

export type Value = string | number | boolean | null;

/** A value in a request's answer. */
export interface Leaf {
  /** A JSONPath in the list of all answers, as in `$[0].variants[2].price`. */
  path: string;
  /** The same for all items of a list, as in `$[0].variants[*].price`. */
  kind: string;
  value: Value;
}

/** Deeper data is taken as one text. */
const MAX_DEPTH = 40;
const STAMP_MS = 60_000;

export const digestOf = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 16);

/** The text with each leaf as `change` has it. A text that is not JSON is one leaf, and an empty list is one too. */
export function mapLeaves(text: string, index: number, change: (leaf: Leaf) => Value): unknown {
  function walk(node: unknown, path: string, kind: string, depth: number): unknown {
    if (typeof node !== 'object' || node === null) return change({ path, kind, value: node as Value });
    if (depth > MAX_DEPTH) throw new RangeError('Too deep.');
    const entries = Object.entries(node);
    if (entries.length === 0) change({ path, kind, value: '' });
    return Array.isArray(node)
      ? node.map((item, at) => walk(item, `${path}[${at}]`, `${kind}[*]`, depth + 1))
      : Object.fromEntries(
          entries.map(([key, item]) => [key, walk(item, `${path}.${key}`, `${kind}.${key}`, depth + 1)]),
        );
  }
  const root = `$[${index}]`;
  try {
    return walk(JSON.parse(text), root, root, 0);
  } catch {
    return change({ path: root, kind: root, value: text });
  }
}

export const isDay = (value: Value) => /^\d{4}-\d\d-\d\d$/.test(String(value));

/** The time that a value is, or NaN. */
export function timeMsOf(value: Value): number {
  const text = String(value);
  if (/^(?:1\d{9}|1\d{12})$/.test(text)) return Number(text.padEnd(13, '0'));
  return /^\d{4}-\d\d-\d\d(?:$|[T ]\d)/.test(text) ? Date.parse(text) : Number.NaN;
}

/** All that some answers say, their statuses included. The time of an answer itself says nothing. */
export function leavesOf(answers: DataAnswer[]): Leaf[] {
  const leaves: Leaf[] = [];
  for (const [index, { status, text, atMs }] of answers.entries()) {
    leaves.push({ path: `status[${index}]`, kind: `status[${index}]`, value: status });
    mapLeaves(text, index, (leaf) => {
      const ageMs = isDay(leaf.value) ? Number.NaN : atMs - timeMsOf(leaf.value);
      return leaves.push(ageMs > -1000 && ageMs < STAMP_MS ? { ...leaf, value: 'now' } : leaf);
    });
  }
  return leaves;
}

export function valuesByKind(leaves: Leaf[]): Map<string, Value[]> {
  const byKind = new Map<string, Value[]>();
  for (const { kind, value } of leaves) if (!byKind.get(kind)?.push(value)) byKind.set(kind, [value]);
  return byKind;
}
