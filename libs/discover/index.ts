export type { Item, ListedProduct } from './listing/item.js';
export { extractListing, type Listing } from './listing/listing.js';
