import Big from 'big.js';
import { roundedQuotient } from '#base/money';
import type { Watchlist } from '#features/watches';
import type { Priceable } from './setting.js';

/** What a margin is worked out from. */
export interface Costing {
  /** Null also if it is in another currency than our price. */
  cost: string | null;
  /** The VAT within our price: 0 if that is net, and null if no rate is set. */
  vatPercent: number | null;
}

type Costed = Pick<
  Priceable,
  'cost' | 'costCurrency' | 'priceCurrency' | 'vatPercent' | 'isPagePrice' | 'isPageNet'
>;

export function costingOf(product: Costed, { currency, comparison }: Watchlist): Costing {
  const isComparable = (product.costCurrency ?? currency) === (product.priceCurrency ?? currency);
  const isGross = comparison?.taxIncluded ?? !(product.isPagePrice && product.isPageNet);
  return {
    cost: isComparable ? product.cost : null,
    vatPercent: isGross ? (product.vatPercent ?? comparison?.vatPercent ?? null) : 0,
  };
}

/** The cost with VAT on top, times 100. Against it, no net price has to be rounded. */
export const grossCostOf = (cost: string, vatPercent: number | null) =>
  Big(cost).times(Big(100).plus(vatPercent ?? 0));

/** (Net price − cost) / net price, in percent. */
export function marginOf(price: string | null, { cost, vatPercent }: Costing): number | null {
  if (price === null || cost === null) return null;
  const kept = Big(price).times(100).minus(grossCostOf(cost, vatPercent));
  return Number(roundedQuotient(kept, Big(price), 2));
}

export const isUnderCost = (price: string, { cost, vatPercent }: Costing) =>
  cost !== null && Big(price).times(100).lt(grossCostOf(cost, vatPercent));
