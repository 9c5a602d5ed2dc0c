import type { Product } from '#products';
import type { Connection } from './connection.js';

export async function productWithSku(api: Connection, watchlistId: string, sku: string) {
  for await (const product of api.each<Product>(`/watchlists/${watchlistId}/products`, { q: sku }))
    if (product.sku === sku) return product;
  return undefined;
}
