import type { Product, Watchlist } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { currencyIn, type Entries, faultAt } from '../../ui/form/entries.js';
import { Checkbox } from '../../ui/form/fields.js';

const MEANT = 'isUnderCostMeant';

/** Whether a newly typed price, without its VAT, is under the cost. Floats only decide whether to ask. */
function isUnderCost(entries: Entries, { currency, comparison }: Watchlist, product?: Product): boolean {
  const [price, cost] = [entries.money('price'), entries.money('cost')];
  if (!price || !cost || Number(price.amount) === Number(product?.price)) return false;
  const [ours, theirs] = [
    price.currency ?? currencyIn(entries, 'priceCurrency'),
    cost.currency ?? currencyIn(entries, 'costCurrency'),
  ].map((one) => one ?? currency);
  const vat =
    comparison?.taxIncluded === false ? 0 : (entries.number('vatPercent') ?? comparison?.vatPercent ?? 0);
  return ours === theirs && Number(price.amount) * 100 < Number(cost.amount) * (100 + vat) - 1e-6;
}

export function refuseUnderCost(entries: Entries, list: Watchlist, product?: Product): void {
  if (isUnderCost(entries, list, product) && !entries.has(MEANT))
    throw faultAt('price', 'is under the cost. If that is meant, tick the box below');
}

export function UnderCostQuestion({ entries, product }: { entries: Entries; product?: Product | undefined }) {
  const list = useList();
  const isTyping = ['price', 'cost', 'vatPercent'].some(entries.isFaulty);
  return (
    !isTyping &&
    isUnderCost(entries, list, product) && (
      <Checkbox
        label="Yes, this price is under the cost"
        name={MEANT}
        hint="Without its VAT, it does not cover the cost."
      />
    )
  );
}
