// The parts of the extractor that teaching and discovery build on.

export { emptyOffer } from '../model/offer.js';
export type { Tuning } from '../model/tuning.js';
export { type StateDocument, stateDocuments } from '../page/documents.js';
export {
  commonAncestor,
  contains,
  type Element,
  lineage,
  namePattern,
  namesOf,
  openingTag,
  type Span,
} from '../page/element.js';
export { asList, isObject, type JsonObject, objectsIn, parseLooseJson } from '../page/json.js';
export { endOf, lastAtOrBefore, lengthOf, plainText, runAt, shownText, startOf } from '../page/layout.js';
export { PageLimitError } from '../page/limits.js';
export { loadPage, type Page, parseUrl, siteNameOf } from '../page/page.js';
export { learnPattern } from '../page/pattern/learn.js';
export { fold, type Phrases, phrases } from '../page/phrases.js';
export { select } from '../page/select.js';
export { likeness } from '../page/similarity.js';
export { writtenText } from '../page/tree.js';
export { availabilityIn } from './availability/availability.js';
export { hintsOf, type Market } from './currency/locale.js';
export { jsonLdDocuments } from './markup/json-ld.js';
export { availabilityOf, type DeclaredProduct } from './markup/product.js';
export { marketplaceItemId } from './platforms/marketplaces.js';
export {
  type Candidate,
  isFormerPrice,
  isStanding,
  type Rule,
  ratio,
  sameAmount,
} from './price/candidate.js';
export { decide, type Outcome } from './price/decide.js';
export { createTilePricer } from './price/tile.js';
export type { Scene } from './scene.js';
export { conclude, type Scratch, surveyPage, withinLimits } from './scratch.js';
export { membersOf, memberText, priceIn } from './state/prices.js';
export { type Amount, PRICE_NAME } from './visible/amounts.js';
export type { Fragment } from './visible/fragments.js';
export { ADVERT, RELATED, USED } from './vocabulary/conditions.js';
