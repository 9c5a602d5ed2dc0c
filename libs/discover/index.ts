export {
  gramsOf,
  indexTermsOf,
  type NamedShop,
  pagesFitting,
  parseQuestion,
  shopNameOf,
  shopsNamed,
  type Titled,
} from '../features/discovery/ask/question.js';
export { BASES, keywordsFor, type Match, matchOf, type Ours } from '../features/discovery/match/match.js';
export type { Item, ListedProduct } from '../reading/listing/item.js';
export { extractListing, type Listing } from '../reading/listing/listing.js';
export { filterItems } from '../reading/listing/search/filter.js';
export { FIELD_KINDS, MAX_OPTIONS } from '../reading/listing/search/form.js';
export {
  learnOpenSearch,
  learnSearch,
  MAX_FIELDS,
  SEARCH_SOURCES,
  type SearchMethod,
  withoutTokens,
} from '../reading/listing/search/learn.js';
export {
  type Attribute,
  CONDITIONS,
  type Query,
  type Wish,
  wishesOf,
} from '../reading/listing/search/query.js';
export { type Request, supportsCharset } from '../reading/listing/search/request.js';
export { readResults } from '../reading/listing/search/results.js';
export { rewrite } from '../reading/listing/search/rewrite.js';
