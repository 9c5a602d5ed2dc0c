import type { Watch } from '../watch.js';

export type DueWatch = Pick<Watch, 'id' | 'pageKey' | 'shop' | 'rank' | 'dueAt'>;

/** The due watches of one page, which one fetch serves. */
export interface DuePage {
  pageKey: string;
  shop: string;
  /** The best rank and the earliest due time among its watches. */
  rank: number;
  dueAtMs: number;
  watchIds: string[];
}

/** Each shop's due pages, by rank and then by due time. */
export function duePagesByShop(watches: DueWatch[]): Map<string, DuePage[]> {
  const pages = new Map<string, DuePage>();
  for (const { id, pageKey, shop, rank, dueAt } of watches) {
    const dueAtMs = dueAt?.getTime() ?? 0;
    const page = pages.get(pageKey) ?? { pageKey, shop, rank, dueAtMs, watchIds: [] };
    page.rank = Math.min(page.rank, rank);
    page.dueAtMs = Math.min(page.dueAtMs, dueAtMs);
    page.watchIds.push(id);
    pages.set(pageKey, page);
  }

  const shops = new Map<string, DuePage[]>();
  for (const page of [...pages.values()].sort((a, b) => a.rank - b.rank || a.dueAtMs - b.dueAtMs)) {
    const line = shops.get(page.shop) ?? [];
    line.push(page);
    shops.set(page.shop, line);
  }
  return shops;
}
