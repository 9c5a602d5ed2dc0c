export { applyReading } from './apply-reading.js';
export { type Checked, isEdited } from './correction.js';
export { type DuePage, type DueWatch, duePagesByShop } from './due-pages.js';
export { editWatch, newWatch, pageOf, requestCheck, type WatchEdit, withRules } from './edit.js';
export { releaseHeldDrops } from './held-drops.js';
export { eventId, firstEventIdAt, sortableTime } from './ids.js';
export { needOf } from './need.js';
export { checkRequest, planned, sharesAfter } from './plan.js';
export { staleAtOf, tellProducts } from './product-link.js';
export type {
  HistoryRow,
  Latest,
  Misreading,
  OptInEventType,
  OutboxItem,
  Watch,
  WatchEvent,
  Watchlist,
} from './watch.js';
export { EVENT_TYPES, OPT_IN_EVENT_TYPES } from './watch.js';
