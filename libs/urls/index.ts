export { canonicalUrl, MAX_URL_LENGTH } from './canonical-url.js';
export { shopOf } from './shop.js';
