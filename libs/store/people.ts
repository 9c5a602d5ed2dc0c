import { MongoServerError } from 'mongodb';
import type { AccessStore } from '#features/access';
import type { Collections } from './collections.js';
import { DUPLICATE_KEY, findAll, findOne, insertNew, listById } from './documents.js';

export function createPeople({ people }: Collections): AccessStore['people'] {
  return {
    insert: async (person) => (await insertNew(people, [person])).length === 1,
    get: (id) => findOne(people, { _id: id }),
    withKey: (key) => findOne(people, { key }),
    withEmail: (email) => findAll(people, { email }),
    list: (areRemoved, paging) =>
      listById(people, { removedAt: areRemoved ? { $ne: null } : null }, paging, 'oldest-first'),
    replace: ({ id, version, ...fields }) =>
      people.updateOne({ _id: id, version }, { $set: { ...fields, version: version + 1 } }).then(
        ({ matchedCount }) => matchedCount === 1,
        (error) =>
          error instanceof MongoServerError && error.code === DUPLICATE_KEY ? false : Promise.reject(error),
      ),
    drop: async ({ id, version }) => (await people.deleteOne({ _id: id, version })).deletedCount === 1,
  };
}
