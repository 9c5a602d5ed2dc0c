import { z } from 'zod';
import { given } from '#base/shapes';
import { type ProductFilter, productFilter } from '#features/products';
import { periodFields } from '../period.js';
import type { ReportStore } from '../store.js';

/** What a list of things that have happened to products is narrowed by. */
export const selectionFilter = z.strictObject({
  ...periodFields,
  ...productFilter.pick({ q: true, brand: true, category: true }).shape,
});

/** The products that a filter chooses; undefined if it chooses all. */
export async function productIdsOf(store: ReportStore, { watchlistId, ...filter }: ProductFilter) {
  if (Object.keys(given(filter)).length === 0) return undefined;
  return store.products.idsOf({ ...filter, watchlistId, withArchived: filter.archived === undefined });
}

export async function productsFor(store: ReportStore, items: { productId: string }[]) {
  const products = await store.products.getMany([...new Set(items.map(({ productId }) => productId))]);
  return new Map(products.map((product) => [product.id, product]));
}
