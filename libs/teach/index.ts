export { spellingOf } from './finding.js';
export { learn, MAX_AVOIDED, MAX_EXAMPLES, MAX_TEMPLATES } from './learn.js';
export { openLesson } from './lesson.js';
export { type GuidedReading, type Locating, readGuided, readLesson } from './read.js';
export { MIN_LOST_PAGES, type Repair, repair, type Witness } from './repair.js';
export {
  FIELDS,
  type Field,
  type Guide,
  type Locator,
  NO_RULES,
  type Rules,
  type Template,
  UNGUIDED,
} from './rules.js';
export { faultOfLocator } from './spots.js';
export { type PageAmount, type Taught, type Teaching, teach } from './teach.js';
export { type View, viewOf } from './view.js';
