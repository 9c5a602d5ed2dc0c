export * from './doubts.js';
export { MAX_AVOIDED, MAX_EXAMPLES, MAX_FORM_FIELDS, MAX_FORM_OPTIONS, MAX_TEMPLATES } from './limits.js';
export * from './offer.js';
export * from './reading.js';
export type { Tuning } from './tuning.js';
