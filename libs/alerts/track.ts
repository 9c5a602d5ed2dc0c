import { compareAmounts, type Money } from '#money';
import type { Alert, Baseline, Drop } from './alert.js';
import { judgeDrop } from './drop.js';
import { lowsAfter } from './lows.js';

export interface Identity {
  sku: string | null;
  gtin: string | null;
}

/** All that alerts need to remember of a watch's readings. */
export interface Tracking extends Identity {
  firstCurrency: string | null;
  baselines: Baseline[];
}

export const UNTRACKED: Tracking = { sku: null, gtin: null, firstCurrency: null, baselines: [] };

export interface Tracked {
  tracking: Tracking;
  drop: Drop | null;
  /** The previous price, if this one is higher. */
  roseFrom: string | null;
  /** The product that the page showed before, if it now shows another. */
  replaced: Identity | null;
}

/** Whether two readings show one product; 'unknown' if they share no known identifier. */
export function compareIdentities(a: Identity, b: Identity): 'same' | 'different' | 'unknown' {
  const agreements: boolean[] = [];
  if (a.sku !== null && b.sku !== null) agreements.push(a.sku.toLowerCase() === b.sku.toLowerCase());
  // A UPC is the same GTIN with and without leading zeros.
  if (a.gtin !== null && b.gtin !== null)
    agreements.push(a.gtin.padStart(14, '0') === b.gtin.padStart(14, '0'));
  if (agreements.length === 0) return 'unknown';
  return agreements.includes(false) ? 'different' : 'same';
}

/** What a reading says besides its price. */
export interface Sighting extends Identity {
  availability: string | null;
  observedAt: Date;
}

interface Moved {
  baseline: Baseline;
  drop: Drop | null;
}

/** A price that nobody can buy at moves nothing that drops are measured from. */
function passOver(known: Baseline | undefined, { amount, currency }: Money): Moved {
  const beforeSoldOut = known?.beforeSoldOut ?? { price: known?.previous ?? amount, counted: !!known };
  const baseline = { currency, high: amount, lows: [], ...known, previous: amount, beforeSoldOut };
  return { baseline, drop: null };
}

function count(
  known: Baseline | undefined,
  { amount, currency }: Money,
  observedAt: Date,
  judge: (from: Baseline | undefined) => Drop | null,
): Moved {
  const from = known && { ...known, previous: known.beforeSoldOut?.price ?? known.previous };
  // The first price in stock is also a first reading, for `below`.
  const drop = judge(from) ?? (known?.beforeSoldOut?.counted === false ? judge(undefined) : null);
  const high = from && !drop && compareAmounts(from.high, amount) > 0 ? from.high : amount;
  const lows = from ? lowsAfter(from.lows, from.previous, amount, observedAt) : [];
  return { baseline: { currency, previous: amount, high, lows, beforeSoldOut: null }, drop };
}

/** Takes one good reading into a watch's memory, and says what it should announce. */
export function track(before: Tracking, price: Money, seen: Sighting, alert: Alert | null): Tracked {
  const isReplaced = compareIdentities(before, seen) === 'different';
  const known = isReplaced ? UNTRACKED : before;
  // The alert's amounts keep their currency when the product changes.
  const firstCurrency = before.firstCurrency ?? price.currency;
  const last = known.baselines.find(({ currency }) => currency === price.currency);

  const { baseline, drop } =
    alert?.inStockOnly && (seen.availability ?? 'InStock') !== 'InStock'
      ? passOver(last, price)
      : count(last, price, seen.observedAt, (from) =>
          isReplaced ? null : judgeDrop(price, from, alert ?? {}, firstCurrency, seen.observedAt),
        );

  return {
    tracking: {
      sku: seen.sku ?? known.sku,
      gtin: seen.gtin ?? known.gtin,
      firstCurrency,
      baselines: [...known.baselines.filter((other) => other !== last), baseline],
    },
    drop,
    roseFrom: last && compareAmounts(price.amount, last.previous) > 0 ? last.previous : null,
    replaced: isReplaced ? { sku: before.sku, gtin: before.gtin } : null,
  };
}
