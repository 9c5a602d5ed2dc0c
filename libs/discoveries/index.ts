export * from '../features/discovery/discovery.js';
export { findProduct } from '../features/discovery/find-product.js';
export {
  createShopSearch,
  type FoundItem,
  type Progress,
  type SearchOptions,
  type ShopSearch,
  Unsearchable,
} from '../features/discovery/shop-search.js';
