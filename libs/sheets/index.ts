export { productEditFor, watchEditFor, watchRequestFor } from './changes.js';
export { FIELDS } from './headers.js';
export { MAX_FILE_BYTES, SheetError } from './limits.js';
export { readSheet } from './read.js';
export { createSheetReader, type Wishes } from './reader.js';
export type { ProductWish, WatchWish } from './wishes.js';
