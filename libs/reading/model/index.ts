export * from './offer.js';
export * from './reading.js';
export type { Tuning } from './tuning.js';
