import type { AccessStore } from '#features/access';
import type { Collections } from './collections.js';
import { findOne, insertNew, listById } from './documents.js';

export function createTokens({ tokens }: Collections): AccessStore['tokens'] {
  return {
    insert: (token) => insertNew(tokens, [token]),
    withHash: (hash) => findOne(tokens, { hash }),
    list: (paging) => listById(tokens, {}, paging, 'oldest-first'),
    remove: async (id) => (await tokens.deleteOne({ _id: id })).deletedCount === 1,
  };
}
