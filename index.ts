export { type Money, type MoneyHints, parseMoney } from '#base/money';
export { extractListing, type ListedProduct, type Listing } from '#reading/listing';
export type { Availability, Explanation, Offer, PageOptions } from '#reading/model';
export { explainOffer, extractOffer } from '#reading/offer';
