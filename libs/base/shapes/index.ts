export * from './fields.js';
export { declareSettings, given, orNull } from './settings.js';
