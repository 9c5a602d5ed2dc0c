import { mapListed } from '#base/paging';
import { given } from '#base/shapes';
import { noPricing, type Pricing, type RepricingStore, STATUSES, type Status } from '#features/repricing';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { findAll, findOne, fromStored } from './documents.js';
import { ofWatchlist } from './of-watchlist.js';
import { filterOf } from './product-search.js';
import { withDefaults } from './products.js';
import { listByKey } from './search.js';

export const HAS_SUGGESTION = { 'repricing.status': { $gt: '' } };

export function createPricings({ pricings }: Collections): RepricingStore['pricings'] {
  const [{ insert, modify }, find] = [ofWatchlist<Pricing>(pricings), batchedFind(pricings)];
  return {
    of: (id) => find(id).then((found) => (found ? fromStored(found) : noPricing(id))),
    withFeed: (feedHash) => findOne(pricings, { feedHash }),
    modify: (id, change) => insert(noPricing(id)).then(() => modify(id, change)),
  };
}

export function createSuggestions({ products }: Collections): RepricingStore['suggestions'] {
  return {
    async list(
      { status, competitor, rule, direction, limitedBy, ...filter },
      paging,
      sort = { by: 'sku', descending: false },
    ) {
      const ofAdvice = Object.entries(given({ 'competitor.shop': competitor, rule, direction, limitedBy }));
      const which = {
        ...filterOf(filter),
        'repricing.status': status,
        ...Object.fromEntries(ofAdvice.map(([field, value]) => [`repricing.advice.${field}`, value])),
      };
      return mapListed(await listByKey(products, which, paging, sort), withDefaults);
    },

    async counts(watchlistId) {
      const counted = STATUSES.map(async (status) => [
        status,
        await products.countDocuments({ watchlistId, 'repricing.status': status }),
      ]);
      return Object.fromEntries(await Promise.all(counted)) as Record<Status, number>;
    },

    countDue: (watchlistId, now) =>
      products.countDocuments({ watchlistId, reviewAt: { $lte: now } }, { hint: { reviewAt: 1 } }),

    classes: (watchlistId) =>
      products.aggregate([
        { $match: filterOf({ watchlistId }) },
        { $sort: { sku: 1 } },
        {
          $project: {
            _id: 0,
            id: '$_id',
            sku: 1,
            brand: 1,
            category: 1,
            isCompared: { $gt: ['$standing.index', 0] },
          },
        },
      ]),

    families: async (watchlistId, names) =>
      (await findAll(products, { 'listing.family': { $in: names }, watchlistId })).map(withDefaults),
  };
}
