import type { Watch } from '#watches';
import type { Collections } from './collections.js';
import { given, type Listed, listById, type Paging } from './documents.js';
import { containing, listByKey, searchTextOf } from './search.js';

export const WATCH_SORTS = ['added', 'name', 'shop', 'price', 'changed'] as const;

const FAILING = ['no-price', 'gone', 'blocked', 'disallowed', 'unreachable'];

export interface WatchFilter {
  watchlistId: string;
  ids?: string[] | undefined;
  q?: string | undefined;
  /** `failing` is any status but `ok` and `pending`. */
  status?: Watch['status'] | 'failing' | undefined;
  shop?: string | undefined;
  pageKey?: string | undefined;
  productId?: string | undefined;
  paused?: boolean | undefined;
}

export function keysOf({ label, url, shop, latest, lastChange }: Watch) {
  return {
    text: searchTextOf(label, latest?.title, latest?.sku, url),
    name: searchTextOf(label ?? latest?.title ?? url).slice(0, 100),
    shop,
    // A float only orders the list; no amount is made from it.
    price: latest ? Number(latest.price) : -1,
    changed: lastChange?.at.getTime() ?? 0,
  };
}

function filterOf({ ids, q, status, shop, ...fields }: WatchFilter) {
  const statuses = status === 'failing' ? { $in: FAILING } : status;
  return {
    ...given({ ...fields, _id: ids && { $in: ids }, status: statuses, 'keys.shop': shop }),
    ...containing(q),
  } as object;
}

export function createWatchSearch({ watches }: Collections) {
  return {
    list: (
      filter: WatchFilter,
      paging: Paging,
      { by, descending }: { by: (typeof WATCH_SORTS)[number]; descending: boolean } = {
        by: 'added',
        descending: false,
      },
    ): Promise<Listed<Watch>> =>
      by === 'added'
        ? listById(watches, filterOf(filter), paging, descending ? 'newest-first' : 'oldest-first')
        : listByKey(watches, filterOf(filter), paging, { by, descending }),

    count: (filter: WatchFilter): Promise<number> => watches.countDocuments(filterOf(filter)),
  };
}
