export { bytesOf, formatOf, openBackup } from './backup/format.js';
export { refuseIfUnusable } from './backup/restore.js';
export { isStoreAway } from './connection.js';
export { type Maintenance, maintain } from './maintenance.js';
export { setOnlyUser } from './only-user.js';
export type { KeySource } from './secrets/keyring.js';
export { openStore, type Store, type StoreOptions } from './store.js';
