export * from './rules.js';
export * from './search.js';
export { availabilityShape, locator, ownRulesShape, ruleFields, shownRuleFields } from './shapes.js';
