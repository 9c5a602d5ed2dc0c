/** What is known about a shop's pages. */
export interface Tuning {
  /** Settles a missing or ambiguous sign. It never overrides a clear one. */
  currency?: string | undefined;
  locale?: string | undefined;
  /** Further words that mark an amount as money. */
  clues?: { word: string; currency: string }[] | undefined;
  /** An amount with one of these beside it is not the price. */
  discardWords?: string[] | undefined;
  /** Doubts that a person has settled; see `settlementOf`. */
  settled?: string[] | undefined;
  /** Takes hidden boxes that hold a link and a picture for shown, as a script would leave a list of products. */
  revealsTiles?: boolean;
}
