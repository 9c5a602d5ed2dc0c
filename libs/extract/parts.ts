// The parts of the extractor that teaching and discovery build on.
export { availabilityIn } from './availability.js';
export { type Candidate, isFormerPrice, isStanding, type Rule, ratio, sameAmount } from './candidate.js';
export { decide, type Outcome } from './decide.js';
export { hintsOf, type Market } from './market.js';
export { asList, isObject, type JsonObject, objectsIn, parseLooseJson } from './markup/json.js';
export { jsonLdDocuments } from './markup/json-ld.js';
export { availabilityOf, type DeclaredProduct } from './markup/product.js';
export { emptyOffer } from './offer.js';
export {
  commonAncestor,
  contains,
  type Element,
  lineage,
  namePattern,
  namesOf,
  openingTag,
  type Span,
} from './page/element.js';
export { endOf, lastAtOrBefore, lengthOf, plainText, runAt, shownText, startOf } from './page/layout.js';
export { PageLimitError } from './page/limits.js';
export { loadPage, type Page, parseUrl, siteNameOf } from './page/page.js';
export { select } from './page/select.js';
export { writtenText } from './page/tree.js';
export { learnPattern } from './pattern/learn.js';
export { marketplaceItemId } from './platforms/marketplaces.js';
export type { Scene } from './scene.js';
export { conclude, type Scratch, surveyPage, withinLimits } from './scratch.js';
export { likeness } from './similarity.js';
export { type StateDocument, stateDocuments } from './state/documents.js';
export { membersOf, memberText, priceIn } from './state/prices.js';
export { createTilePricer } from './tile.js';
export type { Tuning } from './tuning.js';
export { type Amount, PRICE_NAME } from './visible/amounts.js';
export type { Fragment } from './visible/fragments.js';
export { ADVERT, RELATED, USED } from './vocabulary/conditions.js';
export { fold, type Phrases, phrases } from './vocabulary/phrases.js';
