import type { DiscoveryStore } from '#features/discovery';
import type { ShopStore } from '#features/shops';
import { checkRequest, type Watch } from '#features/watches';
import type { Collections } from './collections.js';
import { fromStored, listById } from './documents.js';
import { DOUBTFUL } from './watch-search.js';

// A page that is gone says nothing more about its shop's design.
const ACTIVE = { gapMs: { $ne: null }, status: { $ne: 'gone' } } as const;
const LOST = { locating: 'lost', ...ACTIVE } as const;

export function createShopWatches({
  watches,
}: Collections): ShopStore['shopWatches'] & DiscoveryStore['shopWatches'] {
  return {
    lostCounts: () =>
      watches
        .aggregate<{ _id: string; lost: number }>([
          { $match: LOST },
          { $group: { _id: '$shop', lost: { $sum: 1 } } },
        ])
        .map(fromStored)
        .toArray(),

    sample: (shop, size, { locating } = {}) =>
      watches
        .aggregate<Watch & { _id: string }>([
          { $match: { shop, ...(locating && { locating, ...ACTIVE }) } },
          { $sample: { size: 4 * size } },
          { $group: { _id: '$pageKey', watch: { $first: '$$ROOT' } } },
          { $replaceWith: '$watch' },
          { $limit: size },
        ])
        .map(fromStored)
        .toArray(),

    competitorsOf: (watchlistId, limit) =>
      watches
        .aggregate<{ url: string }>([
          { $match: { watchlistId } },
          {
            $group: {
              _id: '$shop',
              url: { $first: '$canonicalUrl' },
              own: { $max: '$own' },
              watches: { $sum: 1 },
            },
          },
          { $match: { own: false } },
          { $sort: { watches: -1, _id: 1 } },
          { $limit: limit },
        ])
        .map(({ url }) => new URL(url).origin)
        .toArray(),

    watchlistIds: (shop) => watches.distinct('watchlistId', { shop }),

    doubtful: (shop, paging) => listById(watches, { shop, ...DOUBTFUL }, paging, 'oldest-first'),

    async recheck(shop, which, now, exceptId = '') {
      await watches.updateMany(
        { shop, _id: { $ne: exceptId }, ...(which === 'lost' ? LOST : { $or: [ACTIVE, DOUBTFUL] }) },
        { $set: checkRequest(now), $inc: { version: 1 } },
      );
    },

    tally: (shop) =>
      watches
        .aggregate<{ status: string; tier?: string; locating: Watch['locating']; watches: number }>([
          { $match: { shop } },
          {
            $group: {
              _id: { status: '$status', tier: '$latest.tier', locating: '$locating' },
              watches: { $sum: 1 },
            },
          },
          { $replaceWith: { $mergeObjects: ['$_id', { watches: '$watches' }] } },
        ])
        .toArray(),
  };
}
