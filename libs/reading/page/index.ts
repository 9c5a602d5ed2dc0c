export { hidingClassOf, type Looks } from './appearance.js';
export { decodePage } from './decode.js';
export { type StateDocument, stateDocuments } from './documents.js';
export * from './element.js';
export {
  asList,
  asText,
  isObject,
  type JsonObject,
  literalAfter,
  objectsIn,
  parseJson,
  parseLooseJson,
  type Visit,
} from './json.js';
export {
  elementsStartingIn,
  endOf,
  isGlued,
  type Layout,
  lastAtOrBefore,
  lengthOf,
  plainText,
  runAt,
  shownText,
  startOf,
} from './layout.js';
export { checkSize, PageLimitError } from './limits.js';
export { isOwnUrl, loadPage, type Page, parseUrl, siteNameOf, stylesheetUrlsOf } from './page.js';
export { learnPattern } from './pattern/learn.js';
export { matchesPattern } from './pattern/match.js';
export type { Pattern } from './pattern/pattern.js';
export { type Phrases, phrases } from './phrases.js';
export { select, selectAmong } from './select.js';
export { ALIKE, likeness } from './similarity.js';
export { reduceStylesheet } from './stylesheet.js';
export { carrying, tagged, writtenText } from './tree.js';
