import Big from 'big.js';
import type { z } from 'zod';
import { compareAmounts, type Money, normalizeAmount } from '#base/money';
import { isFlapping, staleAtOf, type Watch, type Watchlist } from '#features/watches';
import type { ProductFields } from './fields.js';
import { LEFT_OUT, UNREAD } from './left-out.js';
import { type Standing, UNCOMPARED } from './product.js';
import type { competitorShape, productShape } from './shapes.js';

type Ours = Pick<ProductFields, 'price' | 'map' | 'priceCurrency' | 'mapCurrency'>;

export interface Competitor extends z.output<typeof competitorShape> {
  staleAt: Date | null;
  /** Its price is fresh and in the currency of the minimum advertised one, in stock or not. */
  isHeldToMap: boolean;
  /** Its watch's last fresh start. */
  since: Date | null;
}

export type Priced = Competitor & { price: string; observedAt: Date };

export type Position = Omit<z.output<typeof productShape>['position'], 'competitors' | 'cheapest'> & {
  competitors: Competitor[];
  cheapest: Priced | null;
};

/** Our price or our minimum, in the currency that it was entered in, else the watchlist's. */
export function limitOf(ours: Ours, field: 'price' | 'map', watchlist: Watchlist): Money | null {
  const amount = ours[field];
  return amount === null ? null : { amount, currency: ours[`${field}Currency`] ?? watchlist.currency };
}

/** A currency that the user has given. The pages' own serves only while there is no price of ours to compare. */
function termsOf(ours: Ours, watches: Watch[], watchlist: Watchlist) {
  const [price, map] = [limitOf(ours, 'price', watchlist), limitOf(ours, 'map', watchlist)];
  const shown = new Set(watches.flatMap(({ latest }) => latest?.currency ?? []));
  const shared = !price && shown.size === 1 ? [...shown][0] : null;
  const currency = watchlist.currency ?? price?.currency ?? map?.currency ?? shared ?? null;
  return { currency, ourCurrency: price ? price.currency : currency, map };
}

function mapLeftOutOf({ currency, map }: ReturnType<typeof termsOf>): string | null {
  if (map?.currency === null)
    return "The minimum advertised price has no currency. Set the watchlist's currency.";
  return map && map.currency !== currency
    ? `The minimum advertised price is in ${map.currency}. Enter it again, in ${currency}.`
    : null;
}

/** Why a watch has no reading to go by; null if its last price is fresh and says its currency. */
export function unreadOf(watch: Watch, watchlist: Watchlist, now: Date) {
  const staleAt = staleAtOf(watch, watchlist);
  const situation = { watch, currency: null, ourCurrency: null, isStale: staleAt !== null && staleAt <= now };
  return UNREAD.find(({ holds }) => holds(situation)) ?? null;
}

function competitorOf(
  watch: Watch,
  { currency, ourCurrency, map }: ReturnType<typeof termsOf>,
  watchlist: Watchlist,
  now: Date,
): Competitor {
  const { id: watchId, shop, url, label, status, latest } = watch;
  const staleAt = staleAtOf(watch, watchlist);
  const situation = { watch, currency, ourCurrency, isStale: staleAt !== null && staleAt <= now };
  const rule = LEFT_OUT.find(({ holds }) => holds(situation));
  // A price is advertised whether or not the goods are there.
  const isAdvertised = !UNREAD.some((unread) => unread === rule) && latest?.currency === currency;
  const isHeldToMap = isAdvertised && map?.currency === currency;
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
    isHeldToMap,
    belowMap: isHeldToMap && compareAmounts(latest.price, map.amount) < 0,
    flapping: isFlapping(watch.streak),
    since: watch.basis?.since ?? null,
  };
}

const gapPercentOf = (price: string, rival: Priced) => Big(price).minus(rival.price).times(100).div(price);
const indexOf = (price: string, rivals: Priced[]) =>
  Big(price)
    .times(100 * rivals.length)
    .div(rivals.reduce((sum, rival) => sum.plus(rival.price), Big(0)));
const counts = (competitor: Competitor): competitor is Priced => competitor.leftOut === null;

/** Where a product stands among its watches, of which our own page is not a competitor. */
export function positionOf(ours: Ours, watches: Watch[], watchlist: Watchlist, now: Date): Position {
  const terms = termsOf(ours, watches, watchlist);
  const [{ price }, { ourCurrency: currency }] = [ours, terms];
  const all = watches.filter(({ own }) => !own).map((watch) => competitorOf(watch, terms, watchlist, now));
  const counted = all
    .filter(counts)
    .sort((a, b) => compareAmounts(a.price, b.price) || (a.watchId < b.watchId ? -1 : 1));
  const [cheapest = null] = counted;
  const market = {
    currency,
    competitors: [...counted, ...all.filter(({ leftOut }) => leftOut)],
    mapLeftOut: mapLeftOutOf(terms),
    compared: counted.length,
    cheapest,
    asOf: cheapest && new Date(Math.min(...counted.map(({ observedAt }) => observedAt.getTime()))),
  };
  if (!cheapest || price === null)
    return { ...market, undercut: false, gap: null, gapPercent: null, rank: null, index: null };

  const gap = Big(price).minus(cheapest.price);
  return {
    ...market,
    undercut: gap.gt(0),
    gap: normalizeAmount(gap.toFixed(), currency),
    gapPercent: gapPercentOf(price, cheapest).round(2).toNumber(),
    rank: 1 + counted.filter((competitor) => compareAmounts(competitor.price, price) < 0).length,
    index: indexOf(price, counted).round(2).toNumber(),
  };
}

export function standingOf({ competitors, cheapest, undercut }: Position, price: string | null): Standing {
  const market = {
    ...UNCOMPARED,
    competitor: cheapest?.shop ?? null,
    cheapest: cheapest?.price ?? null,
    mapViolations: competitors.filter(({ belowMap }) => belowMap).length,
  };
  if (!cheapest || price === null) return market;
  const counted = competitors.filter(counts);
  const undercutBy = counted
    .filter((rival) => counted.find(({ shop }) => shop === rival.shop) === rival)
    .map((rival) => ({ shop: rival.shop, gapPercent: gapPercentOf(price, rival).toNumber() }))
    .filter(({ gapPercent }) => gapPercent > 0);
  const [gapPercent, index] = [gapPercentOf(price, cheapest).toNumber(), indexOf(price, counted).toNumber()];
  return { ...market, isUndercut: undercut, gapPercent, index, undercutBy };
}
