import type { z } from 'zod';
import { shopOf } from '#base/urls';
import { type Actor, holds, permit } from '#features/access';
import { type AddressGuard, type Route, refuseIfGuarded } from '#reading/fetch';
import type { WatchStore } from '../store.js';
import type { Watchlist } from '../watchlist.js';
import { hasNewSecrets, secretsOf } from './market.js';
import { masked, unmasked } from './masks.js';
import type { Market, marketRequest } from './shapes.js';

/** Says at once what every request would fail on. */
export async function refuseGuardedRoute(guard: AddressGuard, route: Route, prefix = '') {
  for (const field of ['proxy', 'renderer'] as const)
    if (route[field]) await refuseIfGuarded(guard, route[field], `${prefix}${field}`);
}

/** The market to store. Unless its shops are given, new secrets also go to those that the list watches. */
export async function marketOf(
  { store, guard }: { store: Pick<WatchStore, 'watchlists'>; guard: AddressGuard },
  actor: Actor,
  asked: z.output<typeof marketRequest> | null,
  { id, market: stored }: Pick<Watchlist, 'id' | 'market'>,
): Promise<Market | null> {
  permit(actor, 'admin');
  if (!asked) return null;
  const { shops, ...sent } = unmasked(asked, stored);
  await refuseGuardedRoute(guard, sent, 'market.');
  const watched = !shops && hasNewSecrets(sent, stored) ? await store.watchlists.watchedShops(id) : [];
  return { ...sent, shops: [...new Set([...(shops ?? stored?.shops ?? []), ...watched])] };
}

/** The shops of pages that an admin adds get the market's secrets. Call it before the pages are stored and checked. */
export async function nameShops(
  store: Pick<WatchStore, 'watchlists'>,
  actor: Actor,
  watchlistId: string,
  urls: string[],
) {
  if (holds(actor, 'admin') && urls.length > 0)
    await store.watchlists.nameShops(watchlistId, [...new Set(urls.map((url) => shopOf(url)))]);
}

/** A list's market as users see it. */
export async function shownMarket(store: Pick<WatchStore, 'watchlists'>, { id, market }: Watchlist) {
  const watched = secretsOf(market).length > 0 ? await store.watchlists.watchedShops(id) : [];
  const named = new Set(market?.shops);
  return {
    market: market && masked(market),
    shopsWithoutSecrets: watched.filter((shop) => !named.has(shop)),
  };
}
