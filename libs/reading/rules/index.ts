export { faultOfLocator } from './fault.js';
export * from './rules.js';
export {
  availabilityShape,
  locator,
  MAX_AVOIDED,
  MAX_EXAMPLES,
  MAX_TEMPLATES,
  ownRulesShape,
  ruleFields,
  shownRuleFields,
} from './shapes.js';
