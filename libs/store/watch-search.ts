import { MongoServerError } from 'mongodb';
import type { Paging } from '#base/paging';
import { given } from '#base/shapes';
import { FAILING_STATUSES, type Watch, type WatchFilter, type WatchStore } from '#features/watches';
import type { Collections } from './collections.js';
import { findAll, listById, type Plan } from './documents.js';
import { containing, listByKey, NO_VALUE, searchTextOf, wordsOf } from './search.js';
import type { Matches } from './text-copy.js';
import { BY_TEXT, type WatchTexts } from './watch-texts.js';

/** Reading a watch by its id takes MongoDB about this long. */
const MS_PER_MATCH = 0.005;
const FEW_MATCHES = 10_000;
/** As many ids as one query has room for. */
const MOST_MATCHES = 400_000;
const TIME_IS_UP = 50;
/** See `LAGGING`. */
export const LAG_INTERVALS = 2;

export function keysOf({ label, url, shop, latest, lastChange, checkedAt, createdAt, gapMs }: Watch) {
  const lagMs = (checkedAt?.getTime() ?? 0) - (latest?.observedAt ?? createdAt).getTime();
  return {
    text: searchTextOf(label, latest?.title, latest?.sku, url),
    name: searchTextOf(label ?? latest?.title ?? url).slice(0, 100),
    shop,
    // A float only orders the list; no amount is made from it.
    price: latest ? Number(latest.price) : NO_VALUE.price,
    changed: lastChange?.at.getTime() ?? 0,
    ...(gapMs !== null && lagMs > LAG_INTERVALS * gapMs && { lags: 1 }),
  };
}

/** At their last check, their last good reading was over two intervals old. No other watch is stale before it is due. */
export const LAGGING = { 'keys.lags': 1 };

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

type Sort = { by: string; descending: boolean };

const isOnlyText = ({ watchlistId, q, ...others }: WatchFilter) => Object.keys(given(others)).length === 0;

/**
 * Runs a query on the matches by their ids. If they are many, MongoDB first gets as long as that would take to do
 * without: it soon fills a page of a common word, and another filter may leave it little to search.
 */
async function among<Result>(
  matches: Matches | null,
  filter: WatchFilter,
  query: (which: object, plan: Plan) => Promise<Result>,
): Promise<Result> {
  if (!matches || matches.total > MOST_MATCHES) return query(filterOf(filter), {});
  const byIds = () =>
    query(filterOf({ ...filter, q: undefined, ids: matches.ids(matches.total) }), { hint: BY_TEXT });
  if (matches.total <= FEW_MATCHES) return byIds();
  return query(filterOf(filter), { maxTimeMS: Math.ceil(matches.total * MS_PER_MATCH) }).catch((error) =>
    error instanceof MongoServerError && error.code === TIME_IS_UP ? byIds() : Promise.reject(error),
  );
}

export function createWatchSearch(
  { watches }: Collections,
  texts: WatchTexts,
): Pick<WatchStore['watches'], 'list' | 'count'> {
  function matchesOf({ watchlistId, q, ids }: WatchFilter) {
    const words = wordsOf(q);
    return words && !ids ? texts.find(watchlistId, words) : null;
  }

  async function count(filter: WatchFilter, matches: Matches | null): Promise<number> {
    if (matches && isOnlyText(filter)) return matches.total;
    return among(matches, filter, (which, plan) => watches.countDocuments(which, plan));
  }

  async function pageOf(
    filter: WatchFilter,
    matches: Matches | null,
    paging: Paging,
    { by, descending }: Sort,
  ) {
    if (by === 'added' && matches && isOnlyText(filter)) {
      const ids = matches.ids(paging.limit + 1, paging.cursor, descending);
      const shown = ids.slice(0, paging.limit);
      const options = { hint: BY_TEXT, sort: { _id: descending ? -1 : 1 } } as const;
      return {
        items: await findAll(watches, filterOf({ ...filter, ids: shown }), options),
        next: (ids.length > shown.length && shown.at(-1)) || null,
      };
    }
    return among(matches, filter, (which, plan) =>
      by === 'added'
        ? listById(watches, which, paging, descending ? 'newest-first' : 'oldest-first', '_id', plan)
        : listByKey(watches, which, paging, { by, descending }, plan),
    );
  }

  return {
    async list(filter, paging, sort = { by: 'added', descending: false }) {
      const matches = await matchesOf(filter);
      const [page, total] = await Promise.all([
        pageOf(filter, matches, { ...paging, count: false }, sort),
        paging.count ? count(filter, matches) : null,
      ]);
      return { ...page, ...(total !== null && { total }) };
    },

    count: async (filter) => count(filter, await matchesOf(filter)),
  };
}
