import { Refusal } from '#base/refusal';
import { type Actor, reaches } from '#features/access';
import type { ShopStore } from './store.js';

/** The shops that the actor's watchlists watch. Null if it reaches all. */
export const shopsReachedBy = async (store: Pick<ShopStore, 'watchlists'>, { watchlistIds }: Actor) =>
  watchlistIds && (await Promise.all(watchlistIds.map((id) => store.watchlists.watchedShops(id)))).flat();

/** What is said for a whole shop changes the prices of every watchlist that watches it. */
export async function permitWholeShop(
  store: Pick<ShopStore, 'shopWatches'>,
  actor: Actor,
  shop: string,
): Promise<void> {
  if (actor.watchlistIds && !(await store.shopWatches.watchlistIds(shop)).every((id) => reaches(actor, id)))
    throw new Refusal(
      'forbidden',
      `A watchlist that you do not reach watches ${shop} too, so you can decide only for single watches there.`,
    );
}
