export {
  gramsOf,
  indexTermsOf,
  type NamedShop,
  pagesFitting,
  parseQuestion,
  shopNameOf,
  shopsNamed,
  type Titled,
} from './ask.js';
export type { Item, ListedProduct } from './listing/item.js';
export { extractListing, type Listing } from './listing/listing.js';
export { BASES, keywordsFor, type Match, matchOf, type Ours } from './match/match.js';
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
export { type Attribute, CONDITIONS, type Query, type Wish, wishesOf } from './search/query.js';
export { type Request, supportsCharset } from './search/request.js';
export { readResults } from './search/results.js';
export { rewrite } from './search/rewrite.js';
