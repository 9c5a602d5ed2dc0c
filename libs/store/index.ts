export type { Census } from './census.js';
export { type LoggedCheck, ROLES, type ShopLoad, type Token } from './collections.js';
export { isStoreAway } from './connection.js';
export { given, type Listed, newId, type Paging } from './documents.js';
export { PRODUCT_SORTS, type ProductFilter, SkuTaken } from './products.js';
export { BadCursor } from './search.js';
export { openStore, type Store } from './store.js';
export { WATCH_SORTS, type WatchFilter } from './watch-search.js';
export { type Change, type Listing, PageAlreadyWatched } from './watches.js';
