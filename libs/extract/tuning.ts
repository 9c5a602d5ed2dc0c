/** What a user knows about a shop's pages. */
export interface Tuning {
  /** Settles a missing or ambiguous sign. It never overrides a clear one. */
  currency?: string | undefined;
  locale?: string | undefined;
  /** Further words that mark an amount as money. */
  clues?: { word: string; currency: string }[] | undefined;
  /** An amount with one of these beside it is not the price. */
  discardWords?: string[] | undefined;
}
