export { type Flights, type PageRecords, recordKey, type TitleIndex } from './lookup.js';
export { createPageReader, type PageReader, type ReadPage } from './page-reader.js';
export { PLAIN_RECIPE, type Recipe } from './recipe.js';
export { type Download, pageOptionsOf, readingOfResponse } from './response.js';
export { UnreadablePage } from './scratch-pool.js';
export type { LessonRecords, Lessons } from './scripted/lessons.js';
export {
  asUnfinished,
  isShell,
  judgeRendering,
  outlasts,
  renderedPage,
  withoutBrowser,
} from './scripted/shell.js';
export type { StylesheetRecords } from './stylesheets.js';
export { PATTERN_USES, type PageRecord } from './validity.js';
