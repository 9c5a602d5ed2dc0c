export * from './offer.js';
export * from './reading.js';
export * from './rules.js';
export type { Tuning } from './tuning.js';
