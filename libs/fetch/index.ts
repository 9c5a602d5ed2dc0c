export {
  type AddressGuard,
  createAddressGuard,
  type Resolve,
  resolveWithSystem,
} from '../reading/fetch/address-guard.js';
export type { ProxyEnvironment } from '../reading/fetch/environment-proxy.js';
export { createLocalPace, type Pace, type PaceOutcome } from '../reading/fetch/pace.js';
export {
  createPageFetcher,
  type FetchOptions,
  type FetchResult,
  MAX_PAGE_BYTES,
  type PageFetcher,
  type PageFetcherOptions,
} from '../reading/fetch/page-fetcher.js';
export { createPoster, type Poster, type PostResult } from '../reading/fetch/poster.js';
export { createSession } from '../reading/fetch/redirect-chain.js';
export { isReservedHeader } from '../reading/fetch/request-headers.js';
export type { RobotsCache } from '../reading/fetch/robots-gate.js';
export { ORDINARY_PAGE_BYTES, type Room } from '../reading/fetch/room.js';
export type { Route } from '../reading/fetch/route.js';
export type { Validators } from '../reading/fetch/validators.js';
