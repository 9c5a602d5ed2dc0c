/** One piece of the page that a reading relied on. It is a tuple because a pattern is stored for every page. */
export type Stretch = [
  /** Bytes, as Latin-1, that stand at or soon after its start and hold no noise. Empty for the page's own start. */
  anchor: string,
  /** How many `<` before the anchor it starts. */
  tagsBack: number,
  /** Data keeps its scripts and attributes when noise is masked. */
  isData: boolean,
  rawBytes: number,
  rawChecksum: number,
  maskedChars: number,
  maskedChecksum: number,
];

/** What a from-scratch reading relied on, as plain data. */
export interface Pattern {
  /** In the order of their anchors. */
  stretches: Stretch[];
  /** Texts that look like noise but are a part of the offer, such as a SKU. */
  kept: string[];
  /** A new block of JSON-LD may describe the product wherever it stands. */
  jsonLdBlocks: number;
}
