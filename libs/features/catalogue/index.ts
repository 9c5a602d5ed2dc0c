export { createCatalogueActions, type ImportResult } from './actions.js';
export type { ImportProgress } from './import-wishes.js';
export { SHEET_FIELDS, type SheetField } from './sheet/headers.js';
export { type ReadOptions, readSheet } from './sheet/read.js';
export { createSheetReader } from './sheet/reader.js';
