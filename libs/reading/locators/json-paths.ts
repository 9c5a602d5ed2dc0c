import type { StateDocument } from '#reading/page';
import type { Path } from './paths.js';

type Key = string | number;

const MAX_DEPTH = 30;
const MAX_FOUND = 6;
const MAX_TAIL_KEYS = 3;
// Keys that are one product's id, or a cache's key for it.
const isOfOneProduct = (key: Key) => typeof key === 'string' && /\d{3}|[({]|.{50}/.test(key);

function segmentOf(key: Key): string {
  if (typeof key === 'number') return `[${key}]`;
  if (isOfOneProduct(key)) return '.*';
  return /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** The keys that lead to the values that `wanted` accepts, the shallowest first. */
export function findInJson(
  documents: StateDocument[],
  wanted: (text: string, keys: Key[], owner: object) => boolean,
) {
  const found: { keys: Key[]; text: string; owner: object }[] = [];
  const seen = new Set<unknown>();
  const queue = documents.map(({ root }): [unknown, Key[], object] => [root, [], {}]);
  for (const [value, keys, owner] of queue) {
    if (found.length === MAX_FOUND) break;
    if (typeof value !== 'object' || value === null) {
      if (keys.length > 0 && wanted(String(value), keys, owner))
        found.push({ keys, text: String(value), owner });
    } else if (!seen.has(value) && keys.length < MAX_DEPTH) {
      seen.add(value);
      for (const [key, member] of Object.entries(value))
        queue.push([member, [...keys, Array.isArray(value) ? Number(key) : key], value]);
    }
  }
  return found;
}

/** JSONPaths for a value: the whole way from the root, and its last keys at any depth. */
export function jsonPathsTo(keys: Key[]): Path[] {
  const parts = [keys.filter((key) => typeof key === 'string').join()];
  const indexCost = keys.filter((key) => typeof key === 'number' && key > 0).length * 3;
  const whole = { css: `$${keys.map(segmentOf).join('')}`, cost: 1.5 + keys.length / 5 + indexCost, parts };
  const anyIndex = (key: Key) => (typeof key === 'number' ? '[*]' : segmentOf(key));
  const tails = keys.flatMap((key, at) => {
    const tail = keys.slice(at);
    if (typeof key === 'number' || isOfOneProduct(key) || tail.length > MAX_TAIL_KEYS || tail.length < 2)
      return [];
    return { css: `$..${tail.map(anyIndex).join('').replace(/^\./, '')}`, cost: 3 + indexCost, parts };
  });
  return [whole, ...tails];
}
