import { given } from '#base/shapes';
import type { ProductFilter } from '#features/products';
import type { ProductSums, UndercutGroup } from '#features/reports';
import type { Collections } from './collections.js';
import { countIf } from './documents.js';
import { containing } from './search.js';

export const ON_SALE = { archived: { $ne: true } };

export function filterOf({
  id: _id,
  q,
  competitor,
  undercut,
  mapViolated,
  snoozed,
  withoutTerms,
  archived,
  withArchived,
  ...fields
}: ProductFilter) {
  return {
    ...given({ ...fields, _id, 'standing.isUndercut': undercut, 'standing.lacksTerms': withoutTerms }),
    ...(!withArchived && (archived ? { archived } : ON_SALE)),
    ...(competitor !== undefined && {
      // Within `$and`, since a cursor brings an `$or` of its own.
      $and: [{ $or: [{ 'standing.competitor': competitor }, { 'standing.undercutBy.shop': competitor }] }],
    }),
    ...(mapViolated !== undefined && { 'standing.mapViolations': mapViolated ? { $gt: 0 } : 0 }),
    ...(snoozed !== undefined && { snooze: snoozed ? { $ne: null } : null }),
    ...containing(q),
  };
}

const NO_PRODUCTS = {
  products: 0,
  compared: 0,
  undercut: 0,
  snoozed: 0,
  mapViolated: 0,
  withoutRate: 0,
  withoutTerms: 0,
  index: null,
};

export function createProductSums(products: Collections['products']): ProductSums {
  return {
    async summary(filter) {
      const sums = {
        _id: null,
        products: { $sum: 1 },
        compared: countIf({ $ne: ['$standing.index', null] }),
        undercut: countIf('$standing.isUndercut'),
        snoozed: countIf('$standing.isUndercut', '$snooze'),
        mapViolated: countIf('$standing.mapViolations'),
        withoutTerms: countIf('$standing.lacksTerms'),
        withoutRate: countIf('$standing.lacksRate'),
        index: { $avg: '$standing.index' },
      };
      const summed = products.aggregate<typeof NO_PRODUCTS>([{ $match: filterOf(filter) }, { $group: sums }]);
      return (await summed.next()) ?? NO_PRODUCTS;
    },

    idsOf: (filter) =>
      products
        .find(filterOf(filter), { projection: { _id: 1 } })
        .map(({ _id }) => _id)
        .toArray(),

    undercutGroups(filter, by, limit) {
      const isByShop = by === 'competitor';
      const gapPercent = isByShop ? '$standing.undercutBy.gapPercent' : '$standing.gapPercent';
      const sums = {
        _id: isByShop ? '$standing.undercutBy.shop' : `$${by}`,
        products: { $sum: 1 },
        snoozed: countIf('$snooze'),
        meanGapPercent: { $avg: gapPercent },
        worstGapPercent: { $max: gapPercent },
      };
      return products
        .aggregate<UndercutGroup>([
          { $match: filterOf({ ...filter, undercut: true }) },
          ...(isByShop ? [{ $unwind: '$standing.undercutBy' }] : []),
          { $group: sums },
          { $set: { key: '$_id', awake: { $subtract: ['$products', '$snoozed'] } } },
          { $sort: { awake: -1, key: 1 } },
          { $limit: limit },
        ])
        .toArray();
    },
  };
}
