export { eventId, firstEventIdAt, sortableTime } from '../features/events/ids.js';
export { type Lineage, lineageAt, published, stemOf, type Traces } from '../features/events/lineage.js';
export { type DuePage, type DueWatch, duePagesByShop } from '../features/watches/checks/due-pages.js';
export { needOf } from '../features/watches/checks/need.js';
export {
  editWatch,
  newWatch,
  pageOf,
  requestCheck,
  type WatchEdit,
  withRules,
} from '../features/watches/edit.js';
export { checkRequest, earliest, planned, sharesAfter } from '../features/watches/plan.js';
export { staleAtOf, tellProducts } from '../features/watches/product-link.js';
export { applyReading } from '../features/watches/verdict/apply-reading.js';
export { isFlapping } from '../features/watches/verdict/confirmation.js';
export { isNews, type Verdict, verdictOn } from '../features/watches/verdict/verdict.js';
export {
  type Basis,
  type Checked,
  hasMoved,
  isSameWay,
  type OldWay,
  type Way,
} from '../features/watches/verdict/way.js';
export type {
  Draft,
  HistoryRow,
  Latest,
  Misreading,
  OptInEventType,
  OutboxItem,
  StoredEvent,
  Watch,
  WatchEvent,
  Watchlist,
} from '../features/watches/watch.js';
export { EVENT_TYPES, OPT_IN_EVENT_TYPES } from '../features/watches/watch.js';
