import { type Compared, UNLIKE_CODES } from '#features/comparison';
import { staleAtOf, type WatchInBrief, type Watchlist } from '#features/watches';

interface Situation {
  watch: WatchInBrief;
  isStale: boolean;
}

/** Why a watch has no reading to go by. The first that holds is shown. */
const UNREAD = [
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
  {
    code: 'stale',
    reason: 'It is paused, and its last reading is too old.',
    holds: ({ watch, isStale }: Situation) => isStale && watch.paused,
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

const EXCLUDED = { code: 'excluded', reason: 'Someone has excluded it.' } as const;
const NO_MARKET_CURRENCY = {
  code: 'no-market-currency',
  reason: "The market's currency is not known. Set the watchlist's currency.",
} as const;
const OUR_CURRENCY = {
  code: 'our-currency',
  reason: "Our price is in another currency than the watchlist. Enter it again, in the watchlist's.",
} as const;

export const LEFT_OUT_CODES = [
  ...new Set([
    ...[EXCLUDED, ...UNREAD, NO_MARKET_CURRENCY, OUR_CURRENCY].map(({ code }) => code),
    ...UNLIKE_CODES,
  ]),
];

/** Why a watch has no reading to go by; null if its last price is fresh and says its currency. */
export function unreadOf(
  watch: WatchInBrief,
  watchlist: Watchlist,
  now: Date,
  staleAt = staleAtOf(watch, watchlist),
) {
  const situation = { watch, isStale: staleAt !== null && staleAt <= now };
  const rule = UNREAD.find(({ holds }) => holds(situation));
  return rule ? { code: rule.code, reason: rule.reason } : null;
}

/** Why a competitor does not count. `ourCurrency` is that of our price, and the market's while we have none. */
export function leftOutOf(
  { excluded }: WatchInBrief,
  unread: ReturnType<typeof unreadOf>,
  compared: Compared | null,
  { currency, ourCurrency }: Record<'currency' | 'ourCurrency', string | null>,
) {
  if (excluded) return EXCLUDED;
  // It says more than the doubt that it raises.
  if (unread?.code === 'doubtful' && compared?.leftOut?.code === 'other-product') return compared.leftOut;
  if (unread) return unread;
  if (ourCurrency === null || !compared) return NO_MARKET_CURRENCY;
  return ourCurrency === currency ? compared.leftOut : OUR_CURRENCY;
}
