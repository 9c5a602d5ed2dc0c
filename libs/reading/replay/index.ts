export { templateOf } from './address.js';
export { bearsOnOffer, type DataAnswer, type DataRequest, isWellAnswered, requestsToReplay } from './data.js';
export { carriedBy, type Form, formsAfter, PROOFS, proseOf, requestsFor } from './forms.js';
export { markPrices, type PricePlace, placesOfPrice } from './price-place.js';
export { describeReplay, holds, type Replay, replayOf } from './replay.js';
