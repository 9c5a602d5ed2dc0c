/** A stretch of the page: the bytes it starts with, and its length and digest once noise is masked. */
export type Stretch = [anchor: string, maskedChars: number, digest: string];

/** What a from-scratch reading relied on, as plain data. */
export interface Pattern {
  /** In the page's order. */
  stretches: Stretch[];
  /** Texts that look like noise but are a part of the offer, such as a SKU. */
  kept: string[];
}
