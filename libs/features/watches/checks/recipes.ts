import { marketFor, marketIdOf, type ProfileVersion, type Recipe, recipeOf, secretsOf } from '#profiles';
import type { Listing, Store } from '#store';
import { requestUrl } from '#urls';
import { hasMoved, type Way } from '#watches';

export interface Recipes {
  way: Way;
  recipe: Recipe;
}

/** How a watch's page is to be requested and read now. */
export function currentRecipe({ watch, watchlist }: Listing, shop: ProfileVersion): Recipes {
  const { url, pageKey, rules } = watch;
  const market = marketFor(watchlist.market, watch.shop);
  return {
    way: { url: requestUrl(url), pageKey, profileVersion: shop.version, marketId: marketIdOf(market), rules },
    recipe: recipeOf(shop, market, rules),
  };
}

/** How its stored price was read. Null if that was on another page, or cannot be done again. */
export async function storedRecipe(
  store: Pick<Store, 'shops' | 'markets'>,
  { watch, watchlist }: Listing,
): Promise<Recipes | null> {
  if (!watch.basis || hasMoved(watch)) return null;
  const { way } = watch.basis;
  const [shop, market] = await Promise.all([
    store.shops.version(watch.shop, way.profileVersion),
    way.marketId === null ? null : store.markets.get(watchlist.id, way.marketId),
  ]);
  if (!shop || (way.marketId !== null && !market)) return null;
  // A shop that an admin has struck off the market gets its secrets no more, not even to compare.
  const isStruckOff = watchlist.market?.shops.includes(watch.shop) === false;
  if (isStruckOff && secretsOf(market).length > 0) return null;
  return { way, recipe: recipeOf(shop, market, way.rules) };
}
