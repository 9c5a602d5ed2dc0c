import { newId } from '#features/events';
import { editProduct, newProduct, reviewProduct } from '#features/products';
import { newWatch } from '#features/watches';
import { failedReading } from '#reading/model';
import { afterReadings } from '../libs/features/watches/examples.js';

const BATCH = 1000;

/** Stores products with their competitors as read. `describe` gives each one's fields and, by shop, its offers. */
export async function seedProducts(store, { watchlist, rates }, count, describe, onBatch?) {
  for (let start = 0; start < count; start += BATCH) {
    const now = new Date();
    const lives = Array.from({ length: BATCH }, (_, offset) => {
      const { fields, offers } = describe(start + offset);
      const name = `Norvik Kettle K${start + offset}, 1.7 l`;
      const blank = newProduct(newId(), `K${start + offset}`, watchlist.id, now);
      const product = editProduct(blank, { name, ...fields }, watchlist, now);
      const watches = Object.entries(offers).map(([shop, offer]) => {
        const request = { url: `https://shop-${shop}.example/${product.sku}`, productId: product.id };
        const answer = {
          ...failedReading('ok', null, now),
          title: `${name} | Shop ${shop}`,
          tier: 'scratch',
          ...offer,
        };
        const watch = afterReadings([answer], newWatch(newId(), request, watchlist, now), watchlist);
        // Their shops do not exist.
        return { ...watch, outbox: [], dueAt: null, wakeAt: null };
      });
      return {
        watches,
        product: { ...reviewProduct(product, watches, { watchlist, rates, now }), outbox: [] },
      };
    });
    await Promise.all([
      store.watches.add(lives.flatMap(({ watches }) => watches)),
      store.products.insert(lives.map(({ product }) => product)),
      onBatch?.(lives),
    ]);
  }
}
