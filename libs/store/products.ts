import { mapListed } from '#base/paging';
import type { Trail } from '#features/access';
import { ruleDeedOf } from '#features/audit';
import type { DiscoveryStore } from '#features/discovery';
import { type Product, type ProductChange, productSettings, skuTaken } from '#features/products';
import type { ReportStore } from '#features/reports';
import type { WatchStore } from '#features/watches';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { changedFields, createCommit, type Write } from './commit.js';
import { findAll, idsUnder, insertNew, renameId, slicesOf } from './documents.js';
import { OF_PRICES } from './history.js';
import type { Relay } from './outbox.js';
import { createProductSums, filterOf, ON_SALE } from './product-search.js';
import { type Keyed, listByKey, NO_VALUE, searchTextOf } from './search.js';
import { forgetReports } from './violations.js';

const gapKeyOf = ({ standing }: Product) => standing.gapPercent ?? NO_VALUE.gap;

function keysOf(product: Product) {
  const { sku, name, brand, gtin, model } = product;
  const text = searchTextOf(sku, name, brand, gtin, model);
  return { text, sku, name: searchTextOf(name ?? sku).slice(0, 100), gap: gapKeyOf(product) };
}

/** A review changes little, and MongoDB then leaves most indexes alone. */
function updateOf({ before, after }: Write<Product>) {
  const keys = after.revision === before.revision ? { 'keys.gap': gapKeyOf(after) } : { keys: keysOf(after) };
  return {
    filter: { _id: before.id, version: before.version },
    update: { $set: { ...changedFields(before, after), ...keys, version: before.version + 1 } },
  };
}

/** A field that was declared after a product was stored has its default. */
export function withDefaults(product: Product): Product {
  const lacks = Object.keys(productSettings.defaults).some((field) => !(field in product));
  return lacks ? { ...productSettings.defaults, ...product } : product;
}

export type RequestReviews = WatchStore['products']['requestReviews'];

export const createRequestReviews =
  ({ products }: Collections, now: () => Date): RequestReviews =>
  async (filter) => {
    const which = 'ids' in filter ? { _id: { $in: filter.ids } } : filter;
    await products.updateMany(which, { $set: { reviewAt: now() }, $inc: { version: 1 } });
  };

export function createProducts(
  collections: Collections,
  { products: relay, watches: relayWatch }: Record<'products' | 'watches', Relay>,
  trail: Trail,
): ReportStore['products'] & DiscoveryStore['products'] & Pick<WatchStore['products'], 'codesOf'> {
  const { products, history, proposals, rangeItems } = collections;
  const find = async (filter: object, options = {}) =>
    (await findAll(products, filter, options)).map(withDefaults);
  const slices = (filter: object, size: number, options = {}) =>
    slicesOf(products.find(filter, { batchSize: 5 * size, ...options }), size, (one) =>
      withDefaults(renameId(one)),
    );
  const get = async (id: string) => (await find({ _id: id }))[0] ?? null;

  const { commit, tryCommit } = createCommit({
    collection: products,
    operationOf: (write: Write<Product>) => ({ updateOne: updateOf(write) }),
    clash: skuTaken,
    unasked: { trail, deedOf: ruleDeedOf },
    relay,
  });
  const writeOf = (before: Product, change: ProductChange) => ({ before, after: change(before) });
  const planOf = (id: string, change: ProductChange) => () =>
    get(id).then((one) => one && writeOf(one, change));

  return {
    ...createProductSums(products),
    get,
    getMany: async (ids) => (ids.length === 0 ? [] : find({ _id: { $in: ids } })),
    codesOf: batchedFind(products, { gtin: 1, model: 1, name: 1, variant: 1, size: 1, unit: 1 }),
    withSkus: (watchlistId, skus) => find({ watchlistId, sku: { $in: skus } }),

    /** A first price goes to the history beforehand, which saves a second write of each product. */
    async insert(values) {
      const isQuiet = ({ outbox }: Product) =>
        outbox.every(({ events, violations }) => events.length === 0 && !violations);
      const rows = await insertNew(
        history,
        values.flatMap((one) => (isQuiet(one) ? one.outbox.flatMap((item) => item.history) : [])),
      );
      const inserted = await insertNew<Product, Keyed>(products, values, (one) => ({
        keys: keysOf(one),
        ...(isQuiet(one) && { outbox: [] }),
      }));
      const ids = new Set(inserted.map(({ id }) => id));
      const unowned = rows.filter(({ watchId }) => !ids.has(watchId)).map(({ id }) => id);
      if (unowned.length > 0) await history.deleteMany({ _id: { $in: unowned } });
      await Promise.all(inserted.filter((one) => !isQuiet(one)).map(relay));
      return inserted;
    },

    modify: (id, change) => commit(planOf(id, change)),
    modifyLoaded: async (product, change) => commit(planOf(product.id, change), writeOf(product, change)),
    dueForReview: (at, size) => slices({ reviewAt: { $lte: at } }, size, { sort: { reviewAt: 1 } }),
    withOtherRates: (key, size) => slices({ 'standing.ratesKey': { $gt: '', $ne: key } }, size),
    saveReviewed: (before, after) => tryCommit({ before, after }, true),
    list: (filter, paging, sort = { by: 'sku', descending: false }) =>
      listByKey(products, filterOf(filter), paging, sort).then((listed) => mapListed(listed, withDefaults)),

    async snooze(filter, at) {
      const which = filterOf({ ...filter, ...(at && { undercut: true }), snoozed: !at });
      const snooze = at && {
        at,
        shop: '$standing.competitor',
        price: '$standing.cheapest',
        asked: '$standing.asked',
      };
      return (await products.updateMany(which, [{ $set: { snooze, version: { $add: ['$version', 1] } } }]))
        .matchedCount;
    },

    countOf: (watchlistId, ids) =>
      products.countDocuments({ watchlistId, ...(ids ? { _id: { $in: ids } } : ON_SALE) }),

    after: (watchlistId, ids, cursor, limit) =>
      find(
        { watchlistId, _id: { $gt: cursor ?? '', ...(ids && { $in: ids }) }, ...(!ids && ON_SALE) },
        { sort: { _id: 1 }, limit },
      ),

    async historySince(owner, since, limit, rows = 'prices') {
      // What the owner already shows must be in its history too.
      await ('sku' in owner ? relay : relayWatch)(owner);
      const newestFirst = (filter: object, most: number) =>
        findAll(
          history,
          { ...idsUnder(owner.id), misread: { $ne: true }, ...(rows === 'prices' && OF_PRICES), ...filter },
          { sort: { _id: -1 }, limit: most },
        );
      const recent = await newestFirst({ observedAt: { $gte: since } }, limit);
      const earlier = recent.length < limit ? await newestFirst({ observedAt: { $lt: since } }, 1) : [];
      return [...recent, ...earlier].reverse();
    },

    async remove(id) {
      while ((await products.deleteOne({ _id: id, outbox: { $size: 0 } })).deletedCount === 0) {
        const product = await get(id);
        if (!product) return false;
        await relay(product);
      }
      await Promise.all([
        history.deleteMany(idsUnder(id)),
        proposals.deleteMany(idsUnder(id)),
        forgetReports(collections, [id]),
        rangeItems.updateMany({ productIds: id }, { $pull: { productIds: id } }),
      ]);
      return true;
    },
  };
}
