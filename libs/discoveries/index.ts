export * from './discovery.js';
export { findProduct } from './find-product.js';
export {
  createShopSearch,
  type FoundItem,
  type Progress,
  type SearchOptions,
  type ShopSearch,
  Unsearchable,
} from './shop-search.js';
