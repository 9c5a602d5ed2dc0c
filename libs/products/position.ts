import Big from 'big.js';
import { compareAmounts, normalizeAmount } from '#money';
import { staleAtOf, type Watch, type Watchlist } from '#watches';
import type { ProductFields } from './product.js';

interface Situation {
  watch: Watch;
  currency: string | null;
  isStale: boolean;
}

/** Why a competitor is left out of the comparison. The first that holds is shown. */
const LEFT_OUT = [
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
    code: 'no-market-currency',
    reason: "The competitors' currencies differ, and the watchlist has none.",
    holds: ({ watch, currency }: Situation) => currency === null && watch.latest?.currency !== null,
  },
  {
    code: 'unknown-currency',
    reason: 'The page does not say its currency.',
    holds: ({ watch }: Situation) => watch.latest?.currency === null,
  },
  {
    code: 'other-currency',
    reason: 'The price is in another currency.',
    holds: ({ watch, currency }: Situation) => watch.latest?.currency !== currency,
  },
  {
    code: 'out-of-stock',
    reason: 'Not in stock.',
    holds: ({ watch }: Situation) => (watch.latest?.availability ?? 'InStock') !== 'InStock',
  },
] as const;

export const LEFT_OUT_CODES = LEFT_OUT.map(({ code }) => code);

export interface Competitor extends Pick<Watch, 'shop' | 'url' | 'label' | 'status'> {
  watchId: string;
  price: string | null;
  currency: string | null;
  availability: string | null;
  observedAt: Date | null;
  staleAt: Date | null;
  leftOut: { code: (typeof LEFT_OUT_CODES)[number]; reason: string } | null;
  /** It counts, though the page does not say whether it is in stock. */
  stockUnknown: boolean;
  belowMap: boolean;
}

export type Priced = Competitor & { price: string; observedAt: Date };

export interface Position {
  currency: string | null;
  /** Those that count come first, cheapest first. */
  competitors: Competitor[];
  /** How many of them count. */
  compared: number;
  cheapest: Priced | null;
  undercut: boolean;
  /** Our price less the cheapest competitor's. */
  gap: string | null;
  /** The gap, in percent of our price. */
  gapPercent: number | null;
  /** 1 if nobody is cheaper. */
  rank: number | null;
  /** Our price, in percent of the mean of the competitors'. */
  index: number | null;
  /** The oldest reading that counts. */
  asOf: Date | null;
}

/** The watchlist's currency or, if it has none, the one that all of the product's pages share. */
export function marketCurrencyOf(watches: Watch[], watchlist: Watchlist): string | null {
  const seen = new Set(watches.flatMap(({ latest }) => latest?.currency ?? []));
  return watchlist.currency ?? (seen.size === 1 ? ([...seen][0] ?? null) : null);
}

export function competitorOf(
  watch: Watch,
  { currency, map }: { currency: string | null; map: string | null },
  watchlist: Watchlist,
  now: Date,
): Competitor {
  const { id: watchId, shop, url, label, status, latest } = watch;
  const staleAt = staleAtOf(watch, watchlist);
  const situation = { watch, currency, isStale: staleAt !== null && staleAt <= now };
  const rule = LEFT_OUT.find(({ holds }) => holds(situation));
  // A price is advertised whether or not the goods are there.
  const isAdvertised = !rule || rule.code === 'out-of-stock';
  return {
    watchId,
    shop,
    url,
    label,
    status,
    price: latest?.price ?? null,
    currency: latest?.currency ?? null,
    availability: latest?.availability ?? null,
    observedAt: latest?.observedAt ?? null,
    staleAt: isAdvertised ? staleAt : null,
    leftOut: rule ? { code: rule.code, reason: rule.reason } : null,
    stockUnknown: !rule && latest?.availability === null,
    belowMap: isAdvertised && !!latest && map !== null && compareAmounts(latest.price, map) < 0,
  };
}

const percent = (part: Big, whole: Big.BigSource) => part.times(100).div(whole).round(2).toNumber();

/** Where a product stands among its watches, of which our own page is not a competitor. */
export function positionOf(
  { price, map }: Pick<ProductFields, 'price' | 'map'>,
  watches: Watch[],
  watchlist: Watchlist,
  now: Date,
): Position {
  const currency = marketCurrencyOf(watches, watchlist);
  const all = watches
    .filter(({ own }) => !own)
    .map((watch) => competitorOf(watch, { currency, map }, watchlist, now));
  const counted = all
    .filter((competitor): competitor is Priced => competitor.leftOut === null)
    .sort((a, b) => compareAmounts(a.price, b.price) || (a.watchId < b.watchId ? -1 : 1));
  const [cheapest = null] = counted;
  const market = {
    currency,
    competitors: [...counted, ...all.filter(({ leftOut }) => leftOut)],
    compared: counted.length,
    cheapest,
    asOf: cheapest && new Date(Math.min(...counted.map(({ observedAt }) => observedAt.getTime()))),
  };
  if (!cheapest || price === null)
    return { ...market, undercut: false, gap: null, gapPercent: null, rank: null, index: null };

  const gap = Big(price).minus(cheapest.price);
  const sum = counted.reduce((total, competitor) => total.plus(competitor.price), Big(0));
  return {
    ...market,
    undercut: gap.gt(0),
    gap: normalizeAmount(gap.toFixed(), currency),
    gapPercent: percent(gap, price),
    rank: 1 + counted.filter((competitor) => compareAmounts(competitor.price, price) < 0).length,
    index: percent(Big(price).times(counted.length), sum),
  };
}
