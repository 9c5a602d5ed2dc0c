export { editProduct, newProduct, type ProductEdit } from '../features/products/edit.js';
export { LEFT_OUT_CODES } from '../features/products/left-out.js';
export { type Competitor, type Position, positionOf } from '../features/products/position.js';
export { AMOUNTS, type Mark, type Product, type ProductFields } from '../features/products/product.js';
export { reviewProduct } from '../features/products/review.js';
