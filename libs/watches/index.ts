export { applyReading } from './apply-reading.js';
export { type DuePage, type DueWatch, duePagesByShop } from './due-pages.js';
export { editWatch, newWatch, requestCheck, type WatchEdit } from './edit.js';
export { eventId, sortableTime } from './ids.js';
export { needOf } from './need.js';
export { checkRequest, planned, sharesAfter } from './plan.js';
export type { HistoryRow, Latest, OutboxItem, Watch, WatchEvent, Watchlist } from './watch.js';
export { EVENT_TYPES } from './watch.js';
