export { createRuleActions } from './actions/rules.js';
export { createSuggestionActions } from './actions/suggestions.js';
export { createPriceFeed, createPriceFileActions, PRICE_FEED_PATH } from './files/actions.js';
export { createRepricing } from './job.js';
export { newSalt, noPricing, type Pricing } from './rules.js';
export { STATUSES, type Status, type SuggestionFilter, suggestionFilter } from './shapes.js';
export { type Suggestion, suggestionsOf } from './show.js';
export { REPRICED_FIELDS, type Repriced } from './state.js';
export type { RepricingStore } from './store.js';
