import type { Collection } from 'mongodb';
import type { Collections } from './collections.js';

type Owned =
  'watches' | 'products' | 'feeds' | 'assortments' | 'discoveries' | 'events' | 'webhooks' | 'digests';

/** To which watchlists a thing belongs: none if it is not there, and several only for a shop. */
export function createOwners(collections: Collections) {
  const among = (name: Owned) => (id: string) =>
    (collections[name] as unknown as Collection<{ _id: string; watchlistId: string }>).distinct(
      'watchlistId',
      { _id: id },
    );
  return {
    watchlists: async (id: string) => [id],
    watches: among('watches'),
    products: among('products'),
    feeds: among('feeds'),
    assortments: among('assortments'),
    discoveries: among('discoveries'),
    events: among('events'),
    webhooks: among('webhooks'),
    digests: among('digests'),
    violations: async (id: string) =>
      among('products')((await collections.violations.findOne({ _id: id }))?.productId ?? ''),
    shops: (shop: string) => collections.watches.distinct('watchlistId', { shop }),
  };
}

/** The filter for what belongs to some watchlists, or with null to any. */
export const ofLists = (ids: readonly string[] | null, field = 'watchlistId') =>
  ids ? { [field]: { $in: [...ids] } } : {};
