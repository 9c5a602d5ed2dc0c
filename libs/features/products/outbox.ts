import { type DataOf, type Draft, type EventType, eventId, type OutboxItem } from '#features/events';
import type { Product } from './product.js';

type Own = 'productId' | 'watchlistId' | 'sku' | 'name' | 'sequence';

/** An event of a product, without what all of them say. */
export type ProductNews = {
  [Type in EventType]: { type: Type; details: Partial<Omit<DataOf<Type>, Own>>; since?: Date | undefined };
}[EventType];

/** The product with these events in its outbox. */
export function announcing<One extends Pick<Product, 'id' | 'outbox' | Exclude<Own, 'productId'>>>(
  product: One,
  news: ProductNews[],
  now: Date,
): One {
  const { id: productId, watchlistId, sku, name } = product;
  const events = news.map(({ type, details, since = now }, index) => {
    const sequence = product.sequence + index + 1;
    const data = { productId, watchlistId, sku, name, ...details, sequence };
    const id = eventId(now, productId, sequence);
    return { id, type, timestamp: now, watchlistId, watchId: null, productId, data, since } as Draft;
  });
  if (!events[0]) return product;
  const item: OutboxItem = { id: events[0].id, at: now, history: [], events };
  return { ...product, sequence: product.sequence + events.length, outbox: [...product.outbox, item] };
}
