import { checkRequest, type Watch } from '#watches';
import type { Collections } from './collections.js';
import { fromStored } from './documents.js';

// A page that is gone says nothing more about its shop's design.
const ACTIVE = { gapMs: { $ne: null }, status: { $ne: 'gone' } } as const;
const LOST = { locating: 'lost', ...ACTIVE } as const;

/** The watches of a shop, across all watchlists. */
export function createShopWatches({ watches }: Collections) {
  return {
    /** Each shop's number of watches on which its locators have stopped finding the price. */
    lostCounts: () =>
      watches
        .aggregate<{ _id: string; lost: number }>([
          { $match: LOST },
          { $group: { _id: '$shop', lost: { $sum: 1 } } },
        ])
        .map(fromStored)
        .toArray(),

    /** Some watches on different pages, picked at random among those that match. */
    sample: (
      shop: string,
      size: number,
      { locating }: Partial<Pick<Watch, 'locating'>> = {},
    ): Promise<Watch[]> =>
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

    /** One address of each shop at which a watchlist has competitors. */
    competitorsOf: (watchlistId: string, limit: number) =>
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

    watchlistIds: (shop: string) => watches.distinct('watchlistId', { shop }),

    async recheckLost(shop: string, now: Date): Promise<void> {
      await watches.updateMany({ shop, ...LOST }, { $set: checkRequest(now), $inc: { version: 1 } });
    },

    /** How many watches have each combination of status, last tier and fate of the locators. */
    tally: (shop: string) =>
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
