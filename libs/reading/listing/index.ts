export type { Item, ListedProduct } from './item.js';
export { extractListing, type Listing } from './listing.js';
export { filterItems } from './search/filter.js';
export { learnOpenSearch, learnSearch, withoutTokens } from './search/learn.js';
export { wishesOf } from './search/query.js';
export type { SearchRequest } from './search/request.js';
export { readResults } from './search/results.js';
export { rewrite } from './search/rewrite.js';
export { isFiller, mentions, singular, termsOf, wordsOf } from './words.js';
