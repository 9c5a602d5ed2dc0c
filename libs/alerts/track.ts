import { compareAmounts, type Money } from '#money';
import type { Alert, Baseline, Drop } from './alert.js';
import { judgeDrop } from './drop.js';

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

/** Takes one good reading into a watch's memory, and says what it should announce. */
export function track(before: Tracking, price: Money, identity: Identity, alert: Alert | null): Tracked {
  const isReplaced = compareIdentities(before, identity) === 'different';
  const known = isReplaced ? UNTRACKED : before;
  // The alert's amounts keep their currency when the product changes.
  const firstCurrency = before.firstCurrency ?? price.currency;
  const baseline = known.baselines.find(({ currency }) => currency === price.currency);

  const drop = isReplaced ? null : judgeDrop(price, baseline, alert ?? {}, firstCurrency);
  const keepsHigh = baseline && !drop && compareAmounts(baseline.high, price.amount) > 0;
  const next = {
    currency: price.currency,
    previous: price.amount,
    high: keepsHigh ? baseline.high : price.amount,
  };

  return {
    tracking: {
      sku: identity.sku ?? known.sku,
      gtin: identity.gtin ?? known.gtin,
      firstCurrency,
      baselines: [...known.baselines.filter((other) => other !== baseline), next],
    },
    drop,
    replaced: isReplaced ? { sku: before.sku, gtin: before.gtin } : null,
  };
}
