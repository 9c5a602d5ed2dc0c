export { canonicalUrl, MAX_URL_LENGTH, withoutParameters } from './canonical-url.js';
export { shopOf } from './shop.js';
