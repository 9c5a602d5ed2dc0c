export { createProductActions } from './actions.js';
export { editProduct, newProduct, type ProductEdit } from './edit.js';
export * from './fields.js';
export type { Position } from './position.js';
export type { Mark, Product } from './product.js';
export { reviewProduct } from './review.js';
export { createReviews } from './review-job.js';
export { type ProductChange, type ProductFilter, type ProductStore, skuTaken } from './store.js';
export { withPositions } from './with-positions.js';
