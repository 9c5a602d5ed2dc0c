import Big from 'big.js';
import type { Money } from '#money';
import { failedReading, priceOf, type Reading } from './reading.js';

// A fall of more than 70% is more often a shop's passing mistake than a sale.
const STEEP_SHARE = '0.3';

export function isSteepFall(reading: Reading, knownPrices: Money[]): boolean {
  const price = priceOf(reading);
  return knownPrices.some(
    (known) => price?.currency === known.currency && Big(known.amount).times(STEEP_SHARE).gt(price.amount),
  );
}

/** What to believe after a steep fall was fetched a second time. */
export function settleSteepFall(first: Reading, second: Reading, knownPrices: Money[]): Reading {
  if (!isSteepFall(second, knownPrices)) return second;
  if (second.price === first.price && second.currency === first.currency)
    return { ...second, confirmed: true };
  return failedReading(
    'no-price',
    `The price fell by more than 70%, and two fetches disagree: ${first.price}, then ${second.price}.`,
    second.observedAt,
  );
}
