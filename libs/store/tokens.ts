import type { AccessStore } from '#features/access';
import type { Collections } from './collections.js';
import { findOne, insertNew, listById } from './documents.js';

export function createTokens({ tokens }: Collections): AccessStore['tokens'] {
  return {
    insert: (token) => insertNew(tokens, [token]),
    get: (id) => findOne(tokens, { _id: id }),
    withHash: (hash) => findOne(tokens, { hash }),
    list: (paging) => listById(tokens, {}, paging, 'oldest-first'),
    remove: async (id) => (await tokens.deleteOne({ _id: id })).deletedCount === 1,
    removeBefore: ({ id, term }) => tokens.deleteMany({ 'owner.id': id, 'owner.term': { $lt: term } }),
    noteUse: ({ id, lastUsedAt }, at) =>
      tokens.updateOne({ _id: id, lastUsedAt }, { $set: { lastUsedAt: at } }),
  };
}
