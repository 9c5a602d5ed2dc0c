export { canonicalUrl, MAX_URL_LENGTH, requestUrl, withoutParameters } from './canonical-url.js';
export { shopOf } from './shop.js';
