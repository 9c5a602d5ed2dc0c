export { canonicalUrl, MAX_URL_LENGTH, requestUrl, withoutParameters } from '../base/urls/canonical-url.js';
export { shopOf } from '../base/urls/shop.js';
