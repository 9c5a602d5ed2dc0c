export type { Item, ListedProduct } from './item.js';
export { extractListing, type Listing } from './listing.js';
export { filterItems } from './search/filter.js';
export { FIELD_KINDS, MAX_OPTIONS } from './search/form.js';
export {
  learnOpenSearch,
  learnSearch,
  MAX_FIELDS,
  SEARCH_SOURCES,
  type SearchMethod,
  withoutTokens,
} from './search/learn.js';
export { CONDITIONS, type SearchQuery, type Wish, wishesOf } from './search/query.js';
export { type SearchRequest, supportsCharset } from './search/request.js';
export { readResults } from './search/results.js';
export { rewrite } from './search/rewrite.js';
export { isFiller, mentions, singular, termsOf, wordsOf } from './words.js';
