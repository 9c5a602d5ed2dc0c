import Big from 'big.js';
import { z } from 'zod';
import { compareAmounts, roundedQuotient } from '#base/money';
import { listOf, text } from '#base/shapes';
import { loadRates, ourComparablePrice } from '#features/comparison';
import {
  costingOf,
  loadTimelines,
  marginOf,
  momentsOf,
  type Product,
  productFilter,
  withPositions,
} from '#features/products';
import type { Watchlist } from '#features/watches';
import { type Period, periodFields } from '../period.js';
import type { ReportStore } from '../store.js';

export const matrixFilter = z.strictObject({
  ...productFilter.shape,
  to: periodFields.to.describe("The day at whose end it stands, on today's terms. By default, now."),
});

const rowShape = z.object({
  productId: z.string(),
  sku: z.string(),
  name: text,
  price: text,
  currency: text,
  marginPercent: z.number().nullable(),
  cells: z.array(
    z.object({
      shop: z.string(),
      comparablePrice: text.describe("The shop's cheapest that counts."),
      gapPercent: z.number().nullable().describe('Above zero, it undercuts us.'),
      leftOut: text.describe('Why none counts now.'),
    }),
  ),
});
export type MatrixRow = z.output<typeof rowShape>;

export const matrixShape = listOf(rowShape).extend({
  shops: z.array(z.string()).describe('Those of these rows, the most frequent first.'),
});

type Offer = { shop: string; price: string | null; leftOut?: string | undefined };

/** `offers` that count come first, cheapest first. */
function rowOf(
  product: Product,
  price: string | null,
  currency: string | null,
  offers: Offer[],
  watchlist: Watchlist,
) {
  const ours = price && ourComparablePrice(price, currency, watchlist.comparison ?? {});
  const gapOf = (theirs: string | null) =>
    ours && theirs ? Number(roundedQuotient(Big(ours).minus(theirs).times(100), Big(ours), 2)) : null;
  return {
    ...{ productId: product.id, sku: product.sku, name: product.name, price, currency },
    marginPercent: marginOf(price, costingOf(product, watchlist)),
    cells: offers
      .filter((offer) => offers.find(({ shop }) => shop === offer.shop) === offer)
      .map(({ shop, price, leftOut = null }) => ({
        shop,
        comparablePrice: price,
        gapPercent: gapOf(price),
        leftOut,
      })),
  };
}

export async function matrixOf(
  store: ReportStore,
  products: Product[],
  watchlist: Watchlist,
  { end }: Period,
) {
  if (end > store.now())
    return (await withPositions(store, products, watchlist)).map(({ position, ...product }): MatrixRow => {
      const offers = position.competitors.map(({ shop, comparablePrice, leftOut }) => ({
        shop,
        price: comparablePrice,
        leftOut: leftOut?.reason,
      }));
      return rowOf(product, product.price, position.currency, offers, watchlist);
    });
  const at = new Date(end.getTime() - 1);
  const rates = await loadRates(store.rates, at);
  return (await loadTimelines(store, products, { watchlist, rates }, at, at)).flatMap((timeline) =>
    momentsOf(timeline, [at.getTime()]).map(({ price, rivals }): MatrixRow => {
      const offers = rivals.toSorted((a, b) => compareAmounts(a.price, b.price));
      return rowOf(timeline.product, price, timeline.setting.currency, offers, watchlist);
    }),
  );
}

export function shopsOf(rows: MatrixRow[]): string[] {
  const counts = new Map<string, number>();
  for (const { shop } of rows.flatMap(({ cells }) => cells)) counts.set(shop, (counts.get(shop) ?? 0) + 1);
  return [...counts].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).map(([shop]) => shop);
}
