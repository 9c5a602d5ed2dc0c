export { extractListing, type ListedProduct, type Listing } from '#discover';
export {
  type Availability,
  type Explanation,
  explainOffer,
  extractOffer,
  type Offer,
  type PageOptions,
} from '#extract';
export { type Money, type MoneyHints, parseMoney } from '#money';
