export { isStoreAway } from './connection.js';
export { setOnlyUser } from './only-user.js';
export { openStore, type Store, type StoreOptions } from './store.js';
