import { z } from 'zod';
import { text } from '#base/shapes';
import { lowestBefore, PRIOR_MS } from '#features/products';
import { changesIn } from '../record/moves.js';
import type { ReportStore } from '../store.js';
import { productsFor } from './selection.js';

/** Where a cut of ours is in the history. Its figures are read from there, so that a correction reaches them. */
export interface CutMark {
  productId: string;
  rowId: string;
  at: Date;
}

export const cutShape = z.object({
  productId: z.string(),
  sku: z.string(),
  name: text,
  at: z.date(),
  previousPrice: z.string(),
  price: z.string(),
  currency: text,
  lowestPrice30Days: text.describe('Our lowest of the 30 days before.'),
  isComplete: z.boolean().describe('Our prices are known for all of those days.'),
});
export type Cut = z.output<typeof cutShape>;

/** `marks` are newest first. */
export async function cutsOf(store: ReportStore, marks: CutMark[]): Promise<Cut[]> {
  const [last, first] = [marks[0], marks.at(-1)];
  if (!first || !last) return [];
  const products = await productsFor(store, marks);
  const history = await store.history.during(
    [...products.keys()],
    new Date(first.at.getTime() - PRIOR_MS),
    last.at,
  );
  return marks.flatMap(({ productId, rowId, at }) => {
    const [product, rows] = [products.get(productId), history.get(productId) ?? []];
    const change = changesIn(rows).find(({ row }) => row.id === rowId);
    if (!product || !change || change.percent > 0) return [];
    const { price, currency } = change.row;
    const { lowestPrice: lowestPrice30Days, isComplete } = lowestBefore(rows, at, currency);
    const { sku, name } = product;
    return {
      productId,
      sku,
      name,
      at,
      previousPrice: change.before.price,
      price,
      currency,
      lowestPrice30Days,
      isComplete,
    };
  });
}
