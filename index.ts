export {
  type Availability,
  type Explanation,
  explainOffer,
  extractOffer,
  type Offer,
  type PageOptions,
} from '#extract';
export { type Money, type MoneyHints, parseMoney } from '#money';
