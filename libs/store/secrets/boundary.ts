import { AbstractCursor, type Binary } from 'mongodb';
import type { Collections } from '../collections.js';
import { isSealed } from './cipher.js';
import { HOLDING, isRecord, mapSecrets, SECRET_FIELDS } from './fields.js';

export interface Seals {
  /** Gives the text back while the installation has no key. */
  seal(text: string): Binary | string;
  open(sealed: Binary): string;
}

type Part = 'filter' | 'written';
const EDIT: Part[] = ['filter', 'written'];

/** What the driver's methods take first. The other arguments hold no stored value. */
const ARGUMENTS: Record<string, (Part | 'operations' | null)[]> = {
  insertOne: ['written'],
  insertMany: ['written'],
  bulkWrite: ['operations'],
  updateOne: EDIT,
  updateMany: EDIT,
  replaceOne: EDIT,
  findOneAndUpdate: EDIT,
  findOneAndReplace: EDIT,
  findOneAndDelete: ['filter'],
  find: ['filter'],
  findOne: ['filter'],
  countDocuments: ['filter'],
  deleteOne: ['filter'],
  deleteMany: ['filter'],
  distinct: [null, 'filter'],
  aggregate: [],
};

const mapValues = (record: unknown, change: (value: unknown, key: string) => unknown) =>
  isRecord(record)
    ? Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]))
    : record;

function sealing<Plain extends object>(collection: Plain, paths: string[], { seal, open }: Seals): Plain {
  const opened = (result: unknown) => mapSecrets(paths, result, (one) => (isSealed(one) ? open(one) : one));
  const written = (value: unknown) =>
    mapSecrets(paths, value, (one) => (typeof one === 'string' ? seal(one) : one));
  // A secret from before the key may not be sealed yet.
  const filter = (value: unknown): unknown =>
    mapValues(value, (one, key) => {
      if (/^\$(and|n?or)$/.test(key)) return (one as unknown[]).map(filter);
      return typeof one === 'string' && paths.includes(key) ? { $in: [one, seal(one)] } : one;
    });
  const operations = (all: unknown) =>
    (all as unknown[]).map((operation) =>
      mapValues(operation, (parts) =>
        mapValues(parts, (one, key) => (key === 'filter' ? filter : written)(one)),
      ),
    );
  const change = { filter, written, operations };

  return new Proxy(collection, {
    get(target, name: string) {
      const member = Reflect.get(target, name);
      const kinds = Object.hasOwn(ARGUMENTS, name) && ARGUMENTS[name];
      if (!kinds) return member;
      return (...given: unknown[]) => {
        const sealed = given.map((one, at) => (kinds[at] ? change[kinds[at]](one) : one));
        const result = Reflect.apply(member as () => unknown, target, sealed) as
          | AbstractCursor
          | Promise<unknown>;
        return result instanceof AbstractCursor ? result.map(opened) : result.then(opened);
      };
    },
  });
}

/** The same collections, which encrypt their secret fields on the way in and decrypt them on the way out. */
export const withSecretsSealed = (collections: Collections, seals: Seals): Collections => ({
  ...collections,
  ...Object.fromEntries(
    HOLDING.map((name) => [name, sealing(collections[name], SECRET_FIELDS[name], seals)]),
  ),
});
