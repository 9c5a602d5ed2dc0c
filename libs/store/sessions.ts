import type { AccessStore } from '#features/access';
import type { Collections } from './collections.js';
import { findOne, fromStored, insertNew } from './documents.js';

export function createSessions({ sessions }: Collections): AccessStore['sessions'] {
  return {
    insert: (session) => insertNew(sessions, [session]),
    get: (id) => findOne(sessions, { _id: id }),
    take: (id) => sessions.findOneAndDelete({ _id: id }).then((taken) => taken && fromStored(taken)),
  };
}
