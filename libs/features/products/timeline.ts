import { DAY_MS } from '#base/schedule';
import type { Rates } from '#features/comparison';
import type { HistoryRow } from '#features/events';
import type { WatchInBrief, Watchlist } from '#features/watches';
import { lastSeenOf } from './own-page.js';
import { comparableLineOf } from './past.js';
import type { Product } from './product.js';
import { type Setting, settingOf } from './setting.js';
import type { ProductStore } from './store.js';

export interface TimelineStore extends ProductStore {
  history: {
    /** By watch or product and oldest first: its rows of a period, after at least the one that held at its start. */
    during(ownerIds: string[], from: Date, until: Date): Promise<Map<string, HistoryRow[]>>;
  };
}

/** What is stored of a product's past. */
export interface Timeline {
  product: Product;
  watches: WatchInBrief[];
  setting: Setting;
  own: HistoryRow[];
  rivals: { watch: WatchInBrief; rows: HistoryRow[] }[];
}

/** A choice: the last imported price of a page that has never been read holds for so long. */
const IMPORTED_HOLDS_MS = 30 * DAY_MS;

/** When a product left our range. */
const endOf = ({ archived, archivedAt }: Product) => (archived ? (archivedAt?.getTime() ?? 0) : Infinity);

export async function loadTimelines(
  store: TimelineStore,
  products: Product[],
  { watchlist, rates }: { watchlist: Watchlist; rates: Rates },
  from: Date,
  until: Date,
): Promise<Timeline[]> {
  const ids = products.map(({ id }) => id);
  const byProduct = await store.watches.ofProducts(ids);
  const rivalsOf = (id: string) => (byProduct.get(id) ?? []).filter(({ own, excluded }) => !own && !excluded);
  const watchIds = (isRead: boolean) =>
    ids.flatMap(rivalsOf).flatMap(({ id, latest }) => (!!latest === isRead ? id : []));
  const all = new Map([
    ...(await store.history.during([...ids, ...watchIds(true)], from, until)),
    // Only its last row tells how long the prices of a page that was never read have held.
    ...(await store.history.during(watchIds(false), from, store.now())),
  ]);
  const rowsOf = (product: Product, id: string) =>
    (all.get(id) ?? []).filter(({ observedAt }) => observedAt.getTime() <= endOf(product));
  const scene = { watchlist, rates, now: store.now() };
  return products.map((product) => ({
    product,
    watches: byProduct.get(product.id) ?? [],
    setting: settingOf(product, byProduct.get(product.id) ?? [], scene),
    own: rowsOf(product, product.id),
    rivals: rivalsOf(product.id).map((watch) => ({ watch, rows: rowsOf(product, watch.id) })),
  }));
}

/** Our price and the comparable prices that counted at some time, on today's terms. */
export interface Moment {
  price: string | null;
  rivals: { watchId: string; shop: string; price: string }[];
}

/** One for each of the times, which ascend. While nothing changes, it is the same object. */
export function momentsOf({ product, setting, own, rivals }: Timeline, timesMs: number[]): Moment[] {
  const [since, until] = [new Date(timesMs[0] ?? 0), new Date((timesMs.at(-1) ?? 0) + 1)];
  const changes = [
    ...own.map(({ price, currency, observedAt }) => ({
      atMs: observedAt.getTime(),
      watch: null,
      price: (currency ?? setting.currency) === setting.currency ? price : null,
    })),
    { atMs: endOf(product) + 1, watch: null, price: null },
    ...rivals.flatMap(({ watch, rows }) => {
      const { seenUntil, observedAt = since } = rows.at(-1) ?? {};
      const endMs = watch.latest
        ? (lastSeenOf(watch, setting.watchlist, setting.now)?.getTime() ?? Infinity)
        : (seenUntil ?? observedAt).getTime() + IMPORTED_HOLDS_MS;
      const points = comparableLineOf(rows, watch, setting, since, until)
        .map(({ price, counts, observedAt }) => ({
          atMs: observedAt.getTime(),
          watch,
          price: counts ? price : null,
        }))
        .filter(({ atMs }) => atMs <= endMs);
      return [...points, { atMs: endMs + 1, watch, price: null }];
    }),
  ].sort((a, b) => Number(a.atMs > b.atMs) - Number(a.atMs < b.atMs));

  let [moment, next] = [{ price: null, rivals: [] } as Moment, 0];
  return timesMs.map((timeMs) => {
    for (let change = changes[next]; change && change.atMs <= timeMs; change = changes[++next]) {
      const { watch, price } = change;
      const others = moment.rivals.filter(({ watchId }) => watchId !== watch?.id);
      const seen = watch && price ? [{ watchId: watch.id, shop: watch.shop, price }] : [];
      moment = { price: watch ? moment.price : price, rivals: [...others, ...seen] };
    }
    return moment;
  });
}
