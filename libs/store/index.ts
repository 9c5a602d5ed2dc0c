export { isStoreAway } from './connection.js';
export { openStore, type Store, type StoreOptions } from './store.js';
