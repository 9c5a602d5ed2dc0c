export { spellingOf } from '../reading/locators/finding.js';
export { learn, MAX_AVOIDED, MAX_EXAMPLES, MAX_TEMPLATES } from '../reading/locators/learn.js';
export { openLesson } from '../reading/locators/lesson.js';
export { type GuidedReading, type Locating, readGuided, readLesson } from '../reading/locators/read.js';
export { MIN_LOST_PAGES, type Repair, repair, type Witness } from '../reading/locators/repair.js';
export { faultOfLocator } from '../reading/locators/spots.js';
export { type PageAmount, type Taught, type Teaching, teach } from '../reading/locators/teach.js';
export { type View, viewOf } from '../reading/locators/view.js';
export {
  FIELDS,
  type Field,
  type Guide,
  type Locator,
  NO_RULES,
  type Rules,
  type Template,
  UNGUIDED,
} from '../reading/model/rules.js';
