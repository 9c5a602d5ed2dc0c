export {
  type Compared,
  compare,
  followedOn,
  type Market,
  type Ours,
  offerFor,
  otherProductOf,
  ourComparablePrice,
  type Rival,
  UNLIKE_CODES,
} from './compare.js';
export {
  factsOf,
  floorOf,
  haveSameFacts,
  keptFactsOf,
  lastingFactsOf,
  type Offered,
} from './facts.js';
export { areDistinct, type Codes, codesOf, followVariant, isIdentified } from './identity.js';
export { differingMeasure, type Measured, measuredOf, unstatedMeasure } from './measures.js';
export { judgePack } from './pack.js';
export { createRateActions } from './rates/actions.js';
export { createRateFetch } from './rates/fetch-job.js';
export {
  dayOf,
  loadRates,
  NO_RATES,
  needsDailyRate,
  type RateDay,
  type Rates,
  ratesOf,
} from './rates/rate.js';
export type { RateFetch, RateStore } from './rates/store.js';
export { isGarmentSize, UNITS } from './sizes.js';
export {
  faultsOfTerms,
  isBoundToCurrency,
  type Terms,
  termsAt,
  termsRequest,
  termsShape,
  vatPercent,
} from './terms.js';
