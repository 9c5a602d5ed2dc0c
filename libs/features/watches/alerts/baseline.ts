import type { DataOf } from '#features/events';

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

export type Drop = Pick<DataOf<'price.dropped'>, 'reasons' | 'previousPrice' | 'referencePrice' | 'delayed'>;
export type DropReason = Drop['reasons'][number];
