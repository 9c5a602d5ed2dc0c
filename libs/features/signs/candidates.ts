import { hashOf, type Market, marketFor, marketIdOf, type Watchlist } from '#features/watches';
import { addTo, hostOf, LOCALE } from './match.js';
import type { Watched } from './store.js';
import { MIN_PAGES } from './sweep.js';

/** Where a catalogue may be, and the watches for which it would speak. */
export interface Candidate {
  id: string;
  url: string;
  market: Market | null;
  watches: Watched[];
}

const MAX_CANDIDATES = 12;

export const countPages = (watches: Watched[]) => new Set(watches.map(({ pageKey }) => pageKey)).size;

function groupsOf(watches: Watched[], keyOf: (watch: Watched) => string): Watched[][] {
  const groups = new Map<string, Watched[]>();
  for (const watch of watches) addTo(groups, keyOf(watch), watch);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function homeOf({ url }: Watched): string {
  const { origin, pathname } = new URL(url);
  return `${origin}${LOCALE.exec(pathname)?.[0] ?? ''}/`;
}

/**
 * For each market: the ranges that were added, then, if `mayProbe`, each host under the address that most of its
 * watches have. In this order, each is swept for the pages that none before it lists.
 */
export function candidatesOf(
  shop: string,
  { watches, lists }: { watches: Watched[]; lists: Map<string, Watchlist> },
  { ranges, mayProbe }: { ranges: string[]; mayProbe: boolean },
): Candidate[] {
  const markets = new Map([...lists].map(([id, list]) => [id, marketFor(list.market, shop)]));
  const marketIds = new Map([...markets].map(([id, market]) => [id, marketIdOf(market) ?? '']));
  const all = groupsOf(watches, ({ watchlistId }) => marketIds.get(watchlistId) ?? '').flatMap((group) => {
    const listId = group[0]?.watchlistId ?? '';
    const at = (url: string, watches: Watched[]) => ({
      id: `${shop}_${hashOf([url, marketIds.get(listId)])}`,
      market: markets.get(listId) ?? null,
      ...{ url, watches },
    });
    const hosts = mayProbe ? groupsOf(group, ({ url }) => hostOf(url)) : [];
    const probes = hosts.flatMap((some) => {
      const [usual] = groupsOf(some, homeOf)[0] ?? [];
      // What looks like a locale may be none, as in /dp/123.
      const homes = new Set(usual && [homeOf(usual), new URL('/', usual.url).href]);
      return [...homes].filter((home) => !ranges.includes(home)).map((home) => at(home, some));
    });
    return [...ranges.map((url) => at(url, group)), ...probes];
  });
  return all.filter((one) => countPages(one.watches) >= MIN_PAGES).slice(0, MAX_CANDIDATES);
}

/** Under cron, a page is read only once its turn has come, so only then can a sign be of use to it. */
export const isOpen = ({ dueAt }: Watched, { cron }: Pick<Watchlist, 'cron'>, now: Date) =>
  cron === null || (dueAt !== null && dueAt <= now);
