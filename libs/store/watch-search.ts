import { given } from '#base/shapes';
import { FAILING_STATUSES, type Watch, type WatchFilter, type WatchStore } from '#features/watches';
import type { Collections } from './collections.js';
import { listById } from './documents.js';
import { containing, listByKey, NO_VALUE, searchTextOf } from './search.js';

export function keysOf({ label, url, shop, latest, lastChange }: Watch) {
  return {
    text: searchTextOf(label, latest?.title, latest?.sku, url),
    name: searchTextOf(label ?? latest?.title ?? url).slice(0, 100),
    shop,
    // A float only orders the list; no amount is made from it.
    price: latest ? Number(latest.price) : NO_VALUE.price,
    changed: lastChange?.at.getTime() ?? 0,
  };
}

export const DOUBTFUL = { 'review.since': { $exists: true } };

function filterOf({ ids, productIds, q, status, shop, doubtful, ...fields }: WatchFilter) {
  const statuses = status === 'failing' ? { $in: FAILING_STATUSES } : status;
  return {
    ...given({ ...fields, _id: ids && { $in: ids }, status: statuses, 'keys.shop': shop }),
    ...(doubtful !== undefined && (doubtful ? DOUBTFUL : { review: null })),
    ...(productIds && { productId: { $in: productIds } }),
    ...containing(q),
  } as object;
}

export function createWatchSearch({ watches }: Collections): Pick<WatchStore['watches'], 'list' | 'count'> {
  return {
    list: (filter, paging, { by, descending } = { by: 'added', descending: false }) =>
      by === 'added'
        ? listById(watches, filterOf(filter), paging, descending ? 'newest-first' : 'oldest-first')
        : listByKey(watches, filterOf(filter), paging, { by, descending }),

    count: (filter) => watches.countDocuments(filterOf(filter)),
  };
}
