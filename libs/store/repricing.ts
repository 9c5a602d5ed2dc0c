import { mapListed } from '#base/paging';
import { given } from '#base/shapes';
import type { Trail } from '#features/access';
import { ruleDeedOf } from '#features/audit';
import { skuTaken } from '#features/products';
import {
  noPricing,
  type Pricing,
  REPRICED_FIELDS,
  type Repriced,
  type RepricingStore,
  STATUSES,
  type Status,
} from '#features/repricing';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { changedFields, createCommit, type Write } from './commit.js';
import { findAll, findOne, fromStored, renameId, slicesOf } from './documents.js';
import { ofWatchlist } from './of-watchlist.js';
import type { Relay } from './outbox.js';
import { filterOf } from './product-search.js';
import { withDefaults } from './products.js';
import { listByKey } from './search.js';

export const HAS_SUGGESTION = { 'repricing.status': { $gt: '' } };

export const AWAITING = { awaitsRules: 1, watchlistId: 1 };
const REPRICED = Object.fromEntries(
  [...REPRICED_FIELDS, 'standing.quotes', 'repricing', 'awaitsRules'].map((field) => [field, 1]),
);

export async function countSuggestions(products: Collections['products'], watchlistId: string) {
  const counted = STATUSES.map(async (status) => [
    status,
    await products.countDocuments({ watchlistId, 'repricing.status': status }),
  ]);
  return Object.fromEntries(await Promise.all(counted)) as Record<Status, number>;
}

export function createPricings({ pricings }: Collections): RepricingStore['pricings'] {
  const [{ insert, modify }, find] = [ofWatchlist<Pricing>(pricings), batchedFind(pricings)];
  return {
    of: (id) => find(id).then((found) => (found ? fromStored(found) : noPricing(id))),
    unapplied: () => findAll(pricings, { isApplied: false }),
    withFeed: (feedHash) => findOne(pricings, { feedHash }),
    modify: (id, change) => insert(noPricing(id)).then(() => modify(id, change)),
  };
}

export function createSuggestions(
  { products }: Collections,
  relay: Relay,
  trail: Trail,
): RepricingStore['suggestions'] {
  const { tryCommit } = createCommit({
    collection: products,
    operationOf: ({ before, after }: Write<Repriced>) => ({
      updateOne: {
        filter: { _id: before.id, version: before.version },
        update: { $set: { ...changedFields(before, after), version: before.version + 1 } },
      },
    }),
    clash: skuTaken,
    unasked: { trail, deedOf: ruleDeedOf },
    relay,
  });
  return {
    requestAll: async (watchlistId) =>
      void (await products.updateMany(
        { watchlistId },
        { $set: { awaitsRules: true }, $inc: { version: 1 } },
      )),

    awaitingRules(now, size) {
      const filter = { awaitsRules: true, reviewAt: { $not: { $lte: now } } };
      const cursor = products.find(filter, { projection: REPRICED, batchSize: 5 * size, hint: AWAITING });
      return slicesOf(cursor, size, renameId);
    },

    save: async (before, after) => (await tryCommit({ before, after }, true)) !== null,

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
      return mapListed(
        await listByKey(products, which, paging, sort, sort.by === 'sku' ? { hint: 'suggestions' } : {}),
        withDefaults,
      );
    },

    counts: (watchlistId) => countSuggestions(products, watchlistId),

    countAll: (watchlistId) => products.countDocuments({ watchlistId }),

    async countDue(watchlistId, now) {
      const awaiting = await products.countDocuments({ watchlistId, awaitsRules: true }, { hint: AWAITING });
      return (
        awaiting ||
        products.countDocuments({ watchlistId, reviewAt: { $lte: now } }, { hint: { reviewAt: 1 } })
      );
    },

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

    withHandles: async (watchlistId, handles) =>
      (await findAll(products, { 'listings.shopify.id': { $in: handles }, watchlistId })).map(withDefaults),
  };
}
