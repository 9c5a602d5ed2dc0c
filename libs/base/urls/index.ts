export {
  canonicalUrl,
  MAX_URL_LENGTH,
  requestUrl,
  withoutParameters,
  withoutQuery,
} from './canonical-url.js';
export { isLoopback } from './loopback.js';
export { shopOf } from './shop.js';
