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
  const rows = await store.history.during(
    [...ids, ...ids.flatMap(rivalsOf).map(({ id }) => id)],
    from,
    until,
  );
  const scene = { watchlist, rates, now: store.now() };
  return products.map((product) => ({
    product,
    watches: byProduct.get(product.id) ?? [],
    setting: settingOf(product, byProduct.get(product.id) ?? [], scene),
    own: rows.get(product.id) ?? [],
    rivals: rivalsOf(product.id).map((watch) => ({ watch, rows: rows.get(watch.id) ?? [] })),
  }));
}

/** Our price and the comparable prices that counted at some time, on today's terms. */
export interface Moment {
  price: string | null;
  rivals: { watchId: string; shop: string; price: string }[];
}

/** One for each of the times, which ascend. While nothing changes, it is the same object. */
export function momentsOf({ setting, own, rivals }: Timeline, timesMs: number[]): Moment[] {
  const [since, until] = [new Date(timesMs[0] ?? 0), new Date((timesMs.at(-1) ?? 0) + 1)];
  const changes = [
    ...own.map(({ price, currency, observedAt }) => ({
      atMs: observedAt.getTime(),
      watch: null,
      price: (currency ?? setting.currency) === setting.currency ? price : null,
    })),
    ...rivals.flatMap(({ watch, rows }) => {
      const endMs = lastSeenOf(watch, setting.watchlist, setting.now)?.getTime() ?? Infinity;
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
