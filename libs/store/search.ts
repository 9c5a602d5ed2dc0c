import type { Collection, Filter } from 'mongodb';
import type { Paging } from '#base/paging';
import { invalidField } from '#base/refusal';
import { fromStored, type Plan } from './documents.js';

/** What a list is searched and sorted by. The store derives it at each write. */
export interface Keyed {
  keys: { text: string } & Record<string, string | number>;
}

/** Text as it is searched: in lower case, and without accents. */
export function searchTextOf(...texts: (string | null | undefined)[]): string {
  const text = texts.filter(Boolean).join(' ');
  return (/[^ -~]/.test(text) ? text.normalize('NFKD').replace(/\p{Mn}/gu, '') : text).toLowerCase();
}

export const wordsOf = (q: string | undefined) => searchTextOf(q).match(/[^\s\0]+/g);

/** Matches the documents that hold each of the words, anywhere. */
export function containing(q: string | undefined) {
  const words = wordsOf(q);
  const literal = (word: string) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return words ? { 'keys.text': { $all: words.map(literal) } } : {};
}

/** The key of a document that has no value to be sorted by. It comes last, in either direction. */
export const NO_VALUE = { gap: -Number.MAX_VALUE, price: -1 };

/** One page in order of a key, then of id, which costs the same however deep it lies. */
export async function listByKey<T extends { _id: string } & Keyed>(
  collection: Collection<T>,
  filter: object,
  { limit, cursor, count }: Paging,
  { by, descending }: { by: string; descending: boolean },
  index: Plan = {},
) {
  const field = `keys.${by}`;
  const [direction, past, notBefore] = descending
    ? ([-1, '$lt', '$lte'] as const)
    : ([1, '$gt', '$gte'] as const);
  const last = cursor ? readCursor(cursor) : null;
  const beyond = last && {
    [field]: { [notBefore]: last.key },
    $or: [{ [field]: { [past]: last.key } }, { _id: { [past]: last.id } }],
  };
  const none = descending ? undefined : NO_VALUE[by as keyof typeof NO_VALUE];
  const stretches =
    none === undefined
      ? [beyond]
      : last?.key === none
        ? [{ [field]: none, _id: { $gt: last.id } }]
        : [beyond ?? { [field]: { $gt: none } }, { [field]: none }];

  const found: T[] = [];
  for (const stretch of stretches) {
    if (found.length > limit) break;
    const options = {
      ...index,
      sort: { [field]: direction, _id: direction },
      limit: limit + 1 - found.length,
    };
    found.push(...(await collection.find<T>({ ...filter, ...stretch } as Filter<T>, options).toArray()));
  }
  const end = found.length > limit ? found[limit - 1] : undefined;
  return {
    items: found.slice(0, limit).map(fromStored),
    next: end ? writeCursor(end._id, end.keys[by]) : null,
    ...(count && { total: await collection.countDocuments(filter, index) }),
  };
}

function writeCursor(id: string, key: string | number | undefined): string {
  return Buffer.from(`${id} ${typeof key} ${key}`).toString('base64url');
}

function readCursor(cursor: string) {
  const [, id, type, key] =
    /^(\w+) (string|number) (.*)$/s.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!id) throw invalidField('cursor', 'must be the `next` of a page in the same order');
  return { id, key: type === 'number' ? Number(key) : key };
}
