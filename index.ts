export { type Money, type MoneyHints, parseMoney } from '#base/money';
export { extractListing, type ListedProduct, type Listing } from '#reading/listing';
export type {
  Availability,
  Condition,
  Explanation,
  Offer,
  PageOptions,
  SellerOffer,
  Variant,
} from '#reading/model';
export { explainOffer, extractOffer } from '#reading/offer';
