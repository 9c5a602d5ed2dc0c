export * from './discovery.js';
export { findProduct } from './find-product.js';
export {
  createShopSearch,
  type FoundItem,
  type Progress,
  type ShopSearch,
  Unsearchable,
} from './shop-search.js';
