/** When `price.dropped` fires. With no condition, any fall does; with several, any one of them. */
export interface Alert {
  below?: string | undefined;
  dropPercent?: number | undefined;
  dropAmount?: string | undefined;
  /** The currency of `below` and `dropAmount`; by default the watch's first known one. */
  currency?: string | undefined;
}

/** What a watch remembers of its prices in one currency. */
export interface Baseline {
  currency: string | null;
  previous: string;
  /** The highest price since the last `price.dropped`, that event's price included. */
  high: string;
}

export type DropReason = 'lower' | 'below' | 'dropPercent' | 'dropAmount';

export interface Drop {
  reasons: DropReason[];
  previousPrice: string | null;
  /** What the first of the reasons was measured from. */
  referencePrice: string;
}
