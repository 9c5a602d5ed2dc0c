export {
  type AddressGuard,
  createAddressGuard,
  type Resolve,
  refuseIfGuarded,
  resolveWithSystem,
} from './address-guard.js';
export { LOST_SECRET } from './lost-secret.js';
export * from './pace.js';
export * from './page-fetcher.js';
export { createPoster, type Poster } from './poster.js';
export { createSession } from './redirect-chain.js';
export { defaultUserAgent, isReservedHeader } from './request-headers.js';
export type { RobotsCache } from './robots-gate.js';
export { ORDINARY_PAGE_BYTES, type Room } from './room.js';
export type { Route } from './transports.js';
export type { Validators } from './validators.js';
