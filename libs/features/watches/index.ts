export { addEach, addWatches, refuseBadLinks, watchesFor } from './actions/add-watches.js';
export { createManyWatchesActions } from './actions/many-watches.js';
export { createWatchActions } from './actions/watches.js';
export { createWatchlistActions } from './actions/watchlists.js';
export type { Baseline } from './alerts/baseline.js';
export { MAX_LOWEST_IN_DAYS, pastLowsOf } from './alerts/lows.js';
export { type Alert, MAX_COOLDOWN_MS, TARGETS } from './alerts/shape.js';
export { createCheck } from './checks/check-job.js';
export { type CheckWatches, createCheckWatches } from './checks/check-watches.js';
export { createDispatch } from './checks/dispatch.js';
export type { DueWatch } from './checks/due-pages.js';
export { longestWaitSeconds, nextInLine, TURN_REASONS } from './checks/line.js';
export { type CheckJob, type CheckQueues, LEASE_MS } from './checks/queues.js';
export { currentRecipe, type Profiles, type Recipes, type ShopRecipes } from './checks/recipes.js';
export { createReplan } from './checks/replan.js';
export { confirming, confirmingAlike, questionsOf } from './doubt/confirm.js';
export { withoutReview } from './doubt/review.js';
export { addressOf, editing, editWatch, newWatch, requestCheck } from './edit.js';
export { withoutLastLesson, withRules } from './lessons.js';
export { nameShops, refuseGuardedRoute } from './market/edit.js';
export { byName, hashOf, marketFor, marketIdOf } from './market/market.js';
export { isPublic, masked, maskedHeaders, unmasked, unmaskedValues } from './market/masks.js';
export { type Market, sentFields } from './market/shapes.js';
export { checkRequest, earliest, planned, retryAtOf } from './plan.js';
export { staleAtOf, tellProducts } from './product-link.js';
export { LAST_RANK } from './rank.js';
export {
  FAILING_STATUSES,
  offerFields,
  pricePoint,
  readingStatus,
  tier,
  type WatchEdit,
  watchSettings,
  watchShape,
  watchStatus,
} from './shapes.js';
export { nextSign, SIGN_KINDS, type SignKind } from './sign.js';
export { type LoggedCheck, type WatchFilter, type WatchStore, watchlistOf } from './store.js';
export { isJudgedByOtherCodes, readingFor, rivalOf } from './variants/follow.js';
export type { Wanted } from './variants/siblings.js';
export { applyReading } from './verdict/apply-reading.js';
export { isFlapping } from './verdict/confirmation.js';
export { disowned } from './verdict/disown.js';
export { misreadStretches } from './verdict/marks.js';
export type { Basis } from './verdict/way.js';
export {
  BRIEF_FIELDS,
  type Latest,
  type Watch,
  type WatchChange,
  type WatchInBrief,
  type WatchOnList,
} from './watch.js';
export { scheduleSettings, type Watchlist } from './watchlist.js';
