export { editProduct, newProduct, type ProductEdit } from './edit.js';
export { type Competitor, LEFT_OUT_CODES, type Position, positionOf } from './position.js';
export type { Product, ProductFields } from './product.js';
export { reviewProduct } from './review.js';
