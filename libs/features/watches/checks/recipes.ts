import { requestUrl } from '#base/urls';
import type { Recipe } from '#reading/lookup';
import type { Rules } from '#reading/rules';
import { marketFor, marketIdOf, secretsOf } from '../market/market.js';
import type { Market } from '../market/shapes.js';
import type { WatchStore } from '../store.js';
import { hasMoved, type Way } from '../verdict/way.js';
import type { WatchOnList } from '../watch.js';

export interface Recipes {
  way: Way;
  recipe: Recipe;
}

/** One version of a shop's profile, as far as a check needs it. */
export interface ShopRecipes {
  version: number;
  recipeFor(market: Market | null, rules: Rules | null): Recipe;
}

export interface Profiles {
  current(shop: string): Promise<ShopRecipes>;
  earlier(shop: string, version: number): Promise<ShopRecipes | null>;
}

/** How a watch's page is to be requested and read now. */
export function currentRecipe({ watch, watchlist }: WatchOnList, shop: ShopRecipes): Recipes {
  const { url, pageKey, rules } = watch;
  const market = marketFor(watchlist.market, watch.shop);
  return {
    way: { url: requestUrl(url), pageKey, profileVersion: shop.version, marketId: marketIdOf(market), rules },
    recipe: shop.recipeFor(market, rules),
  };
}

/** How its stored price was read. Null if that was on another page, or cannot be done again. */
export async function storedRecipe(
  { store, profiles }: { store: Pick<WatchStore, 'markets'>; profiles: Profiles },
  { watch, watchlist }: WatchOnList,
): Promise<Recipes | null> {
  if (!watch.basis || hasMoved(watch)) return null;
  const { way } = watch.basis;
  const [shop, market] = await Promise.all([
    profiles.earlier(watch.shop, way.profileVersion),
    way.marketId === null ? null : store.markets.get(watchlist.id, way.marketId),
  ]);
  if (!shop || (way.marketId !== null && !market)) return null;
  // A shop that an admin has struck off the market gets its secrets no more, not even to compare.
  const isStruckOff = watchlist.market?.shops.includes(watch.shop) === false;
  if (isStruckOff && secretsOf(market).length > 0) return null;
  return { way, recipe: shop.recipeFor(market, way.rules) };
}
