import type { Db } from 'mongodb';

/** What a service writes by itself, or for a mere sign-in. */
export const BOOKKEEPING = ['meta', 'rates', 'sessions', 'shopLoads', 'watchJournal', 'keyedRequests'];

export async function collectionNames(db: Db): Promise<string[]> {
  const all = await db.listCollections({ type: 'collection' }, { nameOnly: true }).toArray();
  return all.flatMap(({ name }) => (name.startsWith('system.') ? [] : [name])).sort();
}

/** The collections that hold anything, apart from those to ignore. */
export async function contentsOf(db: Db, ignored = BOOKKEEPING): Promise<string[]> {
  const names = (await collectionNames(db)).filter((name) => !ignored.includes(name));
  const firsts = await Promise.all(
    names.map((name) => db.collection(name).findOne({}, { projection: { _id: 1 } })),
  );
  return names.filter((_, at) => firsts[at]);
}
