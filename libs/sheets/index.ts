export { ENCODINGS } from '../base/tables/csv.js';
export { MAX_FILE_BYTES, SheetError } from '../base/tables/limits.js';
export { CONTENT_TYPES, type Format, writeSheet } from '../base/tables/write.js';
export {
  productEditFor,
  relabelsTarget,
  watchEditFor,
  watchRequestFor,
} from '../features/catalogue/changes.js';
export { FIELDS, type Field } from '../features/catalogue/sheet/headers.js';
export { type ReadOptions, readSheet } from '../features/catalogue/sheet/read.js';
export { createSheetReader, type Wishes } from '../features/catalogue/sheet/reader.js';
export type { ProductWish, WatchWish } from '../features/catalogue/sheet/wishes.js';
export { type Entry, HISTORY, POSITIONS, WATCHES } from '../features/reports/layouts.js';
