import type { z } from 'zod';
import { hasNewSecrets, type Market, masked, secretsOf, unmasked } from '#profiles';
import type { Store } from '#store';
import { shopOf } from '#urls';
import type { Watchlist } from '#watches';
import { type Role, requireRole } from '../../../../apps/api/access.js';
import type { ApiParts } from '../../../../apps/api/parts.js';
import { type marketRequest, refuseGuardedWays } from '../../shops/profile/shapes.js';

/** The market to store. Unless its shops are given, new secrets also go to those that the list watches. */
export async function marketOf(
  { store, guard }: Pick<ApiParts, 'store' | 'guard'>,
  asked: z.infer<typeof marketRequest> | null,
  { id, market: stored }: Pick<Watchlist, 'id' | 'market'>,
  role: Role,
): Promise<Market | null> {
  requireRole(role, 'admin');
  if (!asked) return null;
  const { shops, ...sent } = unmasked(asked, stored);
  await refuseGuardedWays(guard, sent, 'market.');
  const watched = !shops && hasNewSecrets(sent, stored) ? await store.watchlists.watchedShops(id) : [];
  return { ...sent, shops: [...new Set([...(shops ?? stored?.shops ?? []), ...watched])] };
}

/** The shops of pages that an admin adds get the market's secrets. Call it before the pages are stored and checked. */
export async function nameShops(store: Store, watchlistId: string, urls: string[], role: Role) {
  if (role === 'admin' && urls.length > 0)
    await store.watchlists.nameShops(watchlistId, [...new Set(urls.map((url) => shopOf(url)))]);
}

/** A list's market as the API shows it. */
export async function shownMarket(store: Store, { id, market }: Watchlist) {
  const watched = secretsOf(market).length > 0 ? await store.watchlists.watchedShops(id) : [];
  const named = new Set(market?.shops);
  return {
    market: market && masked(market),
    shopsWithoutSecrets: watched.filter((shop) => !named.has(shop)),
  };
}
