import type { Watch } from '#features/watches';

export interface Situation {
  watch: Watch;
  /** The market's. */
  currency: string | null;
  /** That of our price; the market's while we have none. */
  ourCurrency: string | null;
  isStale: boolean;
}

/** Why a watch has no reading to go by. */
export const UNREAD = [
  {
    code: 'pending',
    reason: 'Not checked yet.',
    holds: ({ watch }: Situation) => watch.status === 'pending',
  },
  { code: 'gone', reason: 'The page is gone.', holds: ({ watch }: Situation) => watch.status === 'gone' },
  {
    code: 'no-price',
    reason: 'No price could be read.',
    holds: ({ watch }: Situation) => watch.status === 'no-price' || watch.latest === null,
  },
  { code: 'stale', reason: 'The last reading is too old.', holds: ({ isStale }: Situation) => isStale },
  {
    code: 'doubtful',
    reason: 'The price needs a look.',
    holds: ({ watch }: Situation) => watch.review !== null,
  },
  {
    code: 'unknown-currency',
    reason: 'The page does not say its currency.',
    holds: ({ watch }: Situation) => watch.latest?.currency === null,
  },
] as const;

/** Why a competitor is left out of the comparison. The first that holds is shown. */
export const LEFT_OUT = [
  ...UNREAD,
  {
    code: 'no-market-currency',
    reason: "The market's currency is not known. Set the watchlist's currency.",
    holds: ({ ourCurrency }: Situation) => ourCurrency === null,
  },
  {
    code: 'other-currency',
    reason: 'The price is in another currency.',
    holds: ({ watch, currency }: Situation) => watch.latest?.currency !== currency,
  },
  {
    code: 'our-currency',
    reason: "Our price is in another currency than the watchlist. Enter it again, in the watchlist's.",
    holds: ({ currency, ourCurrency }: Situation) => ourCurrency !== currency,
  },
  {
    code: 'out-of-stock',
    reason: 'Not in stock.',
    holds: ({ watch }: Situation) => (watch.latest?.availability ?? 'InStock') !== 'InStock',
  },
] as const;

export const LEFT_OUT_CODES = LEFT_OUT.map(({ code }) => code);
