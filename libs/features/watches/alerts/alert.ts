/** When `price.dropped` fires. With no condition, any fall does; with several, any one of them. */
export interface Alert {
  below?: string | undefined;
  dropPercent?: number | undefined;
  dropAmount?: string | undefined;
  lowestInDays?: number | undefined;
  /** Prices of what is not in stock are passed over. */
  inStockOnly?: boolean | undefined;
  /** The least time between two events, such as "6h". */
  cooldown?: string | undefined;
  /** The currency of `below` and `dropAmount`; by default the watchlist's, else the watch's first known one. */
  currency?: string | undefined;
}

/** A past price that no later one has matched or beaten. */
export interface Low {
  price: string;
  until: Date;
}

/** What a drop is measured from. */
export interface Past {
  previous: string;
  /** The highest price since the last `price.dropped`, that event's price included. */
  high: string;
  /** Oldest, and so lowest, first. */
  lows: Low[];
}

/** The quiet time after a drop was announced. */
export interface Cooldown {
  since: Date;
  announced: string;
  /** Once the price has dropped under the announced one: what that drop was measured from. */
  held: Past | null;
}

/** What a watch remembers of its prices in one currency. */
export interface Baseline extends Past {
  currency: string | null;
  /** While prices are passed over: the last one that counted, or else the very first. */
  passedOver: { price: string; counted: boolean } | null;
  cooldown: Cooldown | null;
}

export type DropReason = 'lower' | 'below' | 'dropPercent' | 'dropAmount' | 'lowestInDays';

export interface Drop {
  reasons: DropReason[];
  previousPrice: string | null;
  /** What the first of the reasons was measured from. */
  referencePrice: string;
  /** A cooldown held it back. */
  delayed?: true;
}
